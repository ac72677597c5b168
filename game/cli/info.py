"""`info`: list a file's levels."""

import sys
from argparse import Namespace
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from game.cli.common import chosen_among, load_levels, print_json, read_as
from game.formats.moves import MAX_MOVES, expand_runs
from game.levels.bundle import read_any
from game.levels.level import Level
from game.levels.pack import LoadedPack
from game.levels.requirements import MissingMods
from game.play.stored_games import move_lists, stored_games
from resources.errors import InputError, ModError

_JSON_KEYS = ("number", "title", "pace", "width", "height", "counts", "error")
_MOST_REPLAYED = 30_000  # Moves and cells: about a second.
_NAMES = {"won": "solution", "unfinished": "saved game", "failed": "fails at", None: "stored"}


class _Counts(NamedTuple):
    """Of a move list. None stands for what only a replay would tell."""

    result: str | None
    moves: int
    pushes: int | None


def run(args: Namespace) -> int:
    levels = _levels(args)
    pack, stored = levels[0].pack, _stored(levels)
    if args.json:
        entries = [{key: getattr(level, key) for key in _JSON_KEYS} for level in levels]
        lists = [{"level": n, **each._asdict()} for n, games in stored.items() for each in games]
        print_json({"format": pack.format, "levels": entries, "stored": lists})
        return 0
    byline = f" by {pack.author}" if pack.author else ""
    print(f"{pack.title or args.file}{byline} ({pack.format})")
    # Not a rich table, which would take longer than reading a file of 1,000 levels.
    width = min(max(len(level.title) for level in levels), 40)
    for level in levels:
        counts = ", ".join(f"{count} {kind}" for kind, count in sorted(level.counts.items()))
        size = f"{level.width} x {level.height}"
        about = f"broken: {level.error}" if level.error else counts
        for result, moves, pushes in stored[level.number]:
            about += f"; {_NAMES[result]} {moves}/{'?' if pushes is None else pushes}"
        print(f"{level.number:>4}  {level.title:<{width}}  {level.pace:<8}  {size:<9}  {about}")
    return 0


def _stored(levels: list[Level]) -> dict[int, list[_Counts]]:
    """By level number. Replaying a whole collection takes seconds, so that goes by the capitals."""
    written: dict[int, list[_Counts]] = {level.number: [] for level in levels}
    work = 0
    for level in levels:
        for text in move_lists(level):
            with suppress(InputError):  # `verify` says what is wrong with it.
                moves = expand_runs("".join(text.split()), MAX_MOVES)
                pushes = sum(map(moves.count, "LURD")) or None
                written[level.number].append(_Counts(None, len(moves), pushes))
                work += len(moves) + level.width * level.height
    with suppress(ModError):
        if work <= _MOST_REPLAYED:
            return {
                level.number: [_Counts(g.result, g.moves, g.pushes) for g in stored_games(level)]
                for level in levels
            }
    return written


def _levels(args: Namespace) -> list[Level]:
    """A zip whose code may not run is listed as far as it can be without."""
    try:
        return load_levels(args)
    except MissingMods as error:
        if not error.bundle:
            raise
        print(f"chompoban: {error}", file=sys.stderr)
        pack, _ = read_any(error.bundle.data, args.file, read_as(args))
    bare = LoadedPack(replace(pack, requires=(), kinds={}, settings={}))
    drafts = (replace(each, error="needs --allow-python") for each in pack.drafts)
    return chosen_among([Level(bare, each, n) for n, each in enumerate(drafts, 1)], args)
