"""`python -m game.autopilot`: remake the stored recordings of real-time levels."""

from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path

from game.autopilot.remake import keeps_a_win, remake
from game.cli import exit_status
from game.cli.paths import paths_matching
from game.levels.level import Level
from game.levels.load import RUSH_FILE, shipped_files
from game.play.recording import Recording


def main(argv: Sequence[str] | None = None) -> int:
    return exit_status(lambda: _remake_all(argv))


def _remake_all(argv: Sequence[str] | None) -> int:
    parser = ArgumentParser(
        prog="python -m game.autopilot",
        description="Remake the stored recording of every real-time level, in place.",
    )
    parser.add_argument("files", nargs="*", help="packs (default: all shipped ones)")
    files = list(map(Path, paths_matching(parser.parse_args(argv).files)))
    won = [remake(path, _report) for path in files or [*shipped_files(), RUSH_FILE]]
    return 0 if all(won) else 1


def _report(level: Level, win: Recording | None) -> None:
    if win is None and keeps_a_win(level):
        verdict = "beyond the autopilot, but its recording still wins and is kept"
    elif win is None:
        verdict = "NOT WON within par without losing a life"
    else:
        verdict = f"won in {win.ticks} ticks with seed {win.seed}"
    print(f"{level.source.name}, level {level.number} {level.title!r}: {verdict}", flush=True)
