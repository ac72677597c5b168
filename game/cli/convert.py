"""`convert`: write any readable file as a native pack, a zip with its mods, or a `.sok`."""

import os
import sys
from argparse import Namespace
from contextlib import closing, nullcontext, suppress
from pathlib import Path

from game.cli.common import load_levels
from game.formats.toml.writing import dump_pack
from game.levels.bundling import means_zip, zipped
from game.levels.export import dump_recording, native_pack
from game.levels.level import Level
from game.levels.pictures import left_behind
from game.play.recording import saved_game
from game.play.stored_games import finished, without_saved_games
from game.saves.atomic import write_atomically
from resources.errors import InputError, LevelError


def run(args: Namespace) -> int:
    levels = load_levels(args)
    if all(level.error for level in levels):
        raise LevelError(levels[0].error)
    with suppress(OSError):
        if os.path.samefile(args.file, args.out):  # noqa: PTH121
            raise InputError(f"{args.out}: --out names the file being read; choose another name")
    if Path(args.out).suffix.lower() == ".sok":
        return _write_sokoban(levels, args)
    if args.my_solutions:
        raise InputError(f"{args.out}: --my-solutions writes a Sokoban collection; name a .sok")
    # A broken level that could be read keeps its place, so that it can be mended.
    kept = [without_saved_games(level) for level in levels if level.draft.error is None]
    loaded_pack, is_zip = kept[0].loaded_pack, means_zip(args.out)
    if saved_game(kept[0]):
        pack = native_pack(kept, requires=kept[0].pack.requires)
        text = dump_recording(pack, kept[0].pack.recording or {})
    else:
        pack = native_pack(kept, [mod.name for mod in loaded_pack.mods] if is_zip else None)
        text = dump_pack(pack)
    if is_zip:
        data, advice = zipped(text.encode(), loaded_pack, args.out)
    else:
        data = text.encode()
        advice = left_behind([pack, *pack["level"]], loaded_pack, Path(args.out).parent)
    write_atomically(args.out, data)
    for level in levels:
        if level.error:
            fate = "is left out" if level.draft.error else "is written as it is, and won't play"
            print(f"chompoban: level {level.number} {fate}: {level.error}", file=sys.stderr)
    if advice:
        print(f"chompoban: {advice}", file=sys.stderr)
    print(f"Wrote {len(kept)} level{'s' * (len(kept) != 1)} to {args.out}")
    return 0


def _write_sokoban(levels: list[Level], args: Namespace) -> int:
    from game.play.solution_files import Export
    from game.saves.progress import Progress

    if args.my_solutions and os.path.lexists(args.out):
        raise InputError(f"{args.out}: the file exists, and is kept; choose another name")
    with closing(Progress()) if args.my_solutions else nullcontext() as progress:
        export = Export(levels, progress)
        for notice in progress.take_notices() if progress else ():
            print(f"chompoban: {notice}", file=sys.stderr)
        finished(export.steps())
    write_atomically(args.out, export.text)
    for omission in export.omissions():
        print(f"chompoban: {omission}", file=sys.stderr)
    print(f"Wrote {export.contents()} to {args.out}")
    return 0
