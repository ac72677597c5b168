"""No command: open the window."""

from argparse import Namespace
from pathlib import Path

from game.cli.common import read_as
from game.ui.launch import play


def run(args: Namespace) -> int:
    return play(
        Path(args.file) if args.file else None,
        level=args.level,
        mods=args.mod,
        allow_python=args.allow_python,
        disabled=args.disable,
        seed=args.seed,
        debug=args.debug,
        bot=args.bot,
        thinking_time=args.time,
        how=read_as(args),
    )
