"""`convert`: write any readable file as a native pack, or as a zip with all that it needs."""

import os
import sys
from argparse import Namespace
from contextlib import suppress
from pathlib import Path

from game.cli.common import load_levels
from game.formats.toml.writing import dump_pack
from game.levels.bundling import means_zip, zipped
from game.levels.export import dump_recording, native_pack
from game.levels.pictures import left_behind
from game.play.recording import saved_game
from game.saves.atomic import write_atomically
from resources.errors import InputError, LevelError


def run(args: Namespace) -> int:
    levels = load_levels(args)
    if all(level.error for level in levels):
        raise LevelError(levels[0].error)
    with suppress(OSError):
        if os.path.samefile(args.file, args.out):  # noqa: PTH121
            raise InputError(f"{args.out}: --out names the file being read; choose another name")
    # A broken level that could be read keeps its place, so that it can be mended.
    kept = [level for level in levels if level.draft.error is None]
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
