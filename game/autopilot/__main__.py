"""`python -m game.autopilot [FILE...]`"""

import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path

from game.autopilot.remake import remake
from game.cli import BAD_INPUT, INTERRUPTED
from game.formats.text import plain
from game.levels.level import Level
from game.levels.load import shipped_files
from game.play.recording import Recording
from resources.errors import InputError


def main(argv: Sequence[str] | None = None) -> int:
    parser = ArgumentParser(
        prog="python -m game.autopilot",
        description="Remake the stored recording of every real-time level, in place.",
    )
    parser.add_argument("files", nargs="*", type=Path, help="packs (default: all shipped ones)")
    try:
        done = [remake(path, _report) for path in parser.parse_args(argv).files or shipped_files()]
    except InputError as error:
        print(f"chompoban: {plain(str(error))}", file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    return 0 if all(done) else 1


def _report(level: Level, win: Recording | None) -> None:
    if win is None:
        verdict = "NOT WON within par without losing a life"
    else:
        verdict = f"won in {win.ticks} ticks with seed {win.seed}"
    print(f"{level.source.name}, level {level.number} {level.title!r}: {verdict}", flush=True)


if __name__ == "__main__":
    sys.exit(main())
