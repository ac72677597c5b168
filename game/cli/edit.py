"""`edit`: open the editor."""

from argparse import Namespace
from pathlib import Path

from game.cli.common import read_as
from game.ui.launch import edit


def run(args: Namespace) -> int:
    path = Path(args.file) if args.file else None
    return edit(
        path,
        level=args.level,
        mods=args.mod,
        how=read_as(args),
        allow_python=args.allow_python,
    )
