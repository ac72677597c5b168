"""Format detection for texts with no signature, from the symbols on their boards."""

from game.formats.draft import Draft, Legend, Pack
from game.formats.errors import ParseError
from game.formats.grids import reader as grids
from game.formats.grids.dialects import EITHER, Symbols, dialect_of
from game.formats.imported import BoardText
from game.formats.sokoban import collection as sokoban


def read_unmarked(text: str, name: str, legend: Legend, dialect: str | None = None) -> Pack:
    """The levels in a text, if any. `dialect` overrules what their symbols suggest."""
    in_code = grids.in_code(text, legend)
    collection = Pack("sokoban", ())
    if dialect in (None, "sokoban"):
        collection = sokoban.read(text, name, legend)
    sound = (draft for draft in collection.drafts if _is_sokoban(draft, legend))
    # A collection's notes may quote a board, and a program's long strings look like a collection.
    if any(count > len(in_code) for count, _ in enumerate(sound, 1)):
        return collection
    boards = in_code or grids.in_text(text, legend)
    dialect = dialect or (dialect_of(boards, legend) if boards else "sokoban")
    is_bare = not in_code and not any(board.has_lists for board in boards)
    if is_bare and dialect == EITHER:
        raise ParseError(
            "this could be either the sokoban or the olc format: choose with --format sokoban "
            "or --format olc, or say what its symbols are with --legend"
        )
    if is_bare and dialect == "sokoban" and collection.drafts:
        return collection
    return grids.pack_of(boards, dialect, name, legend)


def _is_sokoban(draft: Draft, legend: Legend) -> bool:
    if draft.error:
        return False
    symbols = Symbols(BoardText(draft.rows, ()), legend)
    has_crate = symbols.count("sokoban", "crate") > 0
    return has_crate and symbols.is_sound("sokoban") and symbols.dialect() == "sokoban"
