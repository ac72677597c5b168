"""Format detection for texts with no signature: each reader is tried, and the best result wins."""

from game.formats import berkeley, canvas, olc
from game.formats.draft import Draft, Legend, Pack
from game.formats.errors import ParseError
from game.formats.sokoban import collection as sokoban


def read_unmarked(text: str, name: str, legend: Legend) -> Pack | None:
    as_sokoban = sokoban.read(text, name, legend)
    if any(_is_playable(draft) and _count(draft, "crate") for draft in as_sokoban.drafts):
        return as_sokoban
    if not as_sokoban.drafts:
        packs = (read(text, name, legend) for read in (canvas.read, berkeley.read, olc.read))
        return next((pack for pack in packs if pack.drafts), None)
    as_olc = olc.read(text, name, legend)
    return _likelier(as_sokoban, as_olc) if as_olc.drafts else as_sokoban


def _likelier(as_sokoban: Pack, as_olc: Pack) -> Pack:
    """Sokoban text and a bare olc board share most symbols, but seldom both make sense."""
    first, second = (max(map(_sense, pack.drafts)) for pack in (as_sokoban, as_olc))
    if first != second:
        return as_sokoban if first > second else as_olc
    if not any(draft.rows for draft in as_sokoban.drafts + as_olc.drafts):
        return as_sokoban  # Too large either way.
    raise ParseError(
        "this could be either the sokoban or the olc format: "
        "choose with --format sokoban or --format olc"
    )


def _sense(draft: Draft) -> tuple[bool, bool, bool]:
    has_one_player = _count(draft, "player") == 1
    return _is_playable(draft), has_one_player, not has_one_player and not draft.error


def _is_playable(draft: Draft) -> bool:
    return not draft.error and _count(draft, "player") == 1


def _count(draft: Draft, kind: str) -> int:
    cells = "".join(draft.rows)
    return sum(cells.count(symbol) for symbol, names in draft.legend.items() if kind in names)
