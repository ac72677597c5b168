"""The reader for grids: which runs of rows are boards, and the levels that they make."""

from collections import Counter
from collections.abc import Sequence

from game.formats.draft import Legend, Pack
from game.formats.grids import bare, literals
from game.formats.grids.dialects import EITHER, LEGENDS, Symbols
from game.formats.grids.drafts import drafter
from game.formats.imported import FEWEST_ROWS, BoardText, has_words
from game.formats.limits import MAX_SIDE

_SIGNS_OF_CODE = "\"'`[{(\u2018\u2019\u201c\u201d"
_WIDEST_COLOUR = 4


def in_code(text: str, extra: Legend) -> list[BoardText]:
    found = literals.boards(text, extra) if any(map(text.__contains__, _SIGNS_OF_CODE)) else []
    return [board for board in found if _is_board(board, extra)]


def in_text(text: str, extra: Legend) -> list[BoardText]:
    found = bare.boards(text, [symbol for symbol, kinds in extra.items() if "wall" in kinds])
    return [board for board in map(bare.dedented, found) if _is_board(board, extra)]


def pack_of(boards: Sequence[BoardText], dialect: str, name: str, extra: Legend) -> Pack:
    """The boards as levels, without a program's other tables, such as its sprites."""
    dialect = "olc" if dialect == EITHER else dialect
    legend = {**LEGENDS[dialect], **extra}
    signs = {symbol for symbol, kinds in legend.items() if "wall" in kinds or "player" in kinds}
    boards = [
        board
        for board in boards
        if (board.has_lists or dialect != "canvas") and (dialect == "olc" or not board.in_comment)
    ]
    has_signs = [not all(map(signs.isdisjoint, board.rows)) for board in boards]
    if len(boards) > 1 and any(has_signs):
        forms = [(b.has_lists, b.has_lists and Symbols(b, extra).is_numeric()) for b in boards]
        wanted = {form for form, has_sign in zip(forms, has_signs, strict=True) if has_sign}
        if dialect != "grid":
            wanted.discard((True, True))
        boards = [
            board
            for board, form, has_sign in zip(boards, forms, has_signs, strict=True)
            if (form in wanted or not wanted) and (has_sign or _is_framed(board))
        ]
    return Pack(dialect, tuple(map(drafter(dialect, name, extra), boards)))


def _is_framed(board: BoardText) -> bool:
    """Whether every row starts with what may be a wall, and not with a picture's background."""
    starts = {next((cell for cell in row if cell != " "), " ") for row in board.rows}
    return len(starts) == 1 and starts.isdisjoint(".0")


def _is_board(board: BoardText, extra: Legend) -> bool:
    """Whether these rows are a board, and not prose, a banner or a table of something else."""
    symbols = Symbols(board, extra)
    used, width = symbols.used, max(map(len, board.rows))
    is_named = used.keys() <= {*extra, " "}
    if min(len(board.rows), width) < FEWEST_ROWS:
        return _is_small_board(board, symbols) or (board.has_lists and is_named and width > 2)
    if board.has_lists:
        is_colours = width <= _WIDEST_COLOUR and max(map(len, used)) > 1 and not is_named
        repeats = 1 < len(used) <= used.total() / 2
        return not is_colours and (repeats or symbols.dialect() != "grid")
    rows = [str(row[:MAX_SIDE]) for row in board.rows[:MAX_SIDE]]
    varied = [row for row in rows if len(set(row) - {" "}) > 1]
    if not varied or 2 * sum(map(_is_prose, varied)) > len(varied):
        return False
    ends = (Counter(row.replace(" ", "")) for row in (rows[0], rows[-1]))
    has_edge = any(2 * max(end.values(), default=0) > max(end.total(), 4) for end in ends)
    is_square = len(set(map(len, rows))) == 1 and 3 * len(used) <= used.total()
    return has_edge or is_square or symbols.is_sound(_dialect(symbols))


def _is_small_board(board: BoardText, symbols: Symbols) -> bool:
    """Too little to tell by its shape, so its symbols must make sense."""
    dialect = _dialect(symbols)
    if board.has_lists:
        return dialect == "canvas"
    has_player = symbols.count(dialect, "player") > 0
    if dialect == "berkeley":
        return has_player
    return has_player and symbols.is_known(dialect) and len(symbols.used.keys() - {"#", " "}) > 1


def _dialect(symbols: Symbols) -> str:
    dialect = symbols.dialect()
    return "olc" if dialect == EITHER else dialect


def _is_prose(row: str) -> bool:
    """A row with a remark beside it is not."""
    start = row.split()[0]
    is_row = len(set(start)) > 2 and start[0] == start[-1] in "#%" and not has_words(start[1:-1])
    return has_words(row) and not is_row
