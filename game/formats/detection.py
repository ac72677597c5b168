"""Format detection for texts with no signature: each reader is tried, and the best result wins."""

from game.formats import berkeley, canvas, olc
from game.formats.draft import Draft, Legend, Pack
from game.formats.errors import ParseError
from game.formats.sokoban import collection as sokoban


def read_unmarked(text: str, name: str, legend: Legend) -> Pack | None:
    as_sokoban = sokoban.read(text, name, legend)
    if any(_is_playable(draft) and _count(draft, "crate") for draft in as_sokoban.drafts):
        return as_sokoban
    for read in () if as_sokoban.drafts else (canvas.read, berkeley.read):
        if (pack := read(text, name, legend)).drafts:
            return pack
    as_olc = olc.read(text, name, legend)
    if as_sokoban.drafts and as_olc.drafts:
        return _likelier(as_sokoban, as_olc)
    if as_sokoban.drafts or as_olc.drafts:
        return as_sokoban if as_sokoban.drafts else as_olc
    return None


def _likelier(*packs: Pack) -> Pack:
    """Sokoban text and a bare olc board share most symbols, but seldom both make sense."""
    first, second = (max(map(_sense, pack.drafts)) for pack in packs)
    if first != second:
        return packs[first < second]
    if not any(draft.rows for pack in packs for draft in pack.drafts):
        return packs[0]  # Too large either way.
    one, other = (pack.format for pack in packs)
    raise ParseError(
        f"this could be either the {one} or the {other} format: "
        f"choose with --format {one} or --format {other}"
    )


def _sense(draft: Draft) -> tuple[bool, bool, bool]:
    has_one_player = _count(draft, "player") == 1
    return _is_playable(draft), has_one_player, not has_one_player and not draft.error


def _is_playable(draft: Draft) -> bool:
    return not draft.error and _count(draft, "player") == 1


def _count(draft: Draft, kind: str) -> int:
    cells = "".join(draft.rows)
    return sum(cells.count(symbol) for symbol, names in draft.legend.items() if kind in names)
