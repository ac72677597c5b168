"""`info`: list a file's levels."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from game.cli.common import chosen_among, load_levels, print_json, read_as
from game.formats.moves import MAX_MOVES, expand_runs
from game.levels.bundle import read_any
from game.levels.level import Level
from game.levels.pack import LoadedPack
from game.levels.requirements import MissingMods
from game.levels.sokoban_export import saved_games
from game.play.stored_games import move_lists
from resources.errors import InputError

_JSON_KEYS = ("number", "title", "pace", "width", "height", "counts", "error")


def run(args: Namespace) -> int:
    levels = _levels(args)
    pack = levels[0].pack
    if args.json:
        entries = [{key: getattr(level, key) for key in _JSON_KEYS} for level in levels]
        stored = [each for level in levels for each in _stored(level)]
        print_json({"format": pack.format, "levels": entries, "stored": stored})
        return 0
    byline = f" by {pack.author}" if pack.author else ""
    print(f"{pack.title or args.file}{byline} ({pack.format})")
    # Not a rich table, which would take longer than reading a file of 1,000 levels.
    width = min(max(len(level.title) for level in levels), 40)
    for level in levels:
        counts = ", ".join(f"{count} {kind}" for kind, count in sorted(level.counts.items()))
        size = f"{level.width} x {level.height}"
        about = f"broken: {level.error}" if level.error else counts
        for each in _stored(level):
            about += "; {type} {moves}/{pushes}".format(**each).replace("/None", " moves")
        print(f"{level.number:>4}  {level.title:<{width}}  {level.pace:<8}  {size:<9}  {about}")
    return 0


def _stored(level: Level) -> Iterator[dict[str, Any]]:
    """As written, with capitals for the pushes. Replaying a whole collection takes seconds."""
    saved = saved_games(level)
    for text in move_lists(level):
        with suppress(InputError):  # `verify` says what is wrong with it.
            moves = expand_runs("".join(text.split()), MAX_MOVES)
            pushes = sum(map(moves.count, "LURD")) or None
            kind = "saved game" if text in saved else "solution"
            yield {"level": level.number, "type": kind, "moves": len(moves), "pushes": pushes}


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
