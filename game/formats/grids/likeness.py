"""Tell a board from prose, a banner, or a program's table of something else."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, groupby

from game.formats.draft import Legend
from game.formats.grids.dialects import LEGENDS, dialect_of
from game.formats.imported import FEWEST_ROWS, FLOOR, WALL, BoardText, is_text, symbols_of
from game.formats.limits import MAX_SIDE
from game.formats.sokoban.board import RUN_SYMBOLS

_NO, _MAYBE, _SURE = range(3)
_PIECES = {*".@+$*pPbB"}
_PLAIN = {*LEGENDS["sokoban"], *RUN_SYMBOLS, "\t"}
_WALLED_PIECE = re.compile(r"[#W][ _.*+-]*+[$@][ _.*+$@-]*+[#W]")
_CODE = re.compile(r"[\"'`,;]|^/?\* |^//")
_NUMBER = re.compile(r"(#++) \d++ \1")
_COLOUR = re.compile(r"#[\da-fA-F]{3,8}")
_WIDEST_TUPLE = 4  # A colour, a rectangle or a direction.


def judged(boards: Iterable[BoardText], extra: Legend) -> Iterator[BoardText]:
    """Those that may be boards."""
    for board in boards:
        if score := _likeness(board, extra):
            yield board if score == _SURE else replace(board, is_doubtful=True)


def without_other_tables(boards: list[BoardText]) -> list[BoardText]:
    """A doubtful board, such as a sprite, must share symbols with the sure ones, if any."""
    sure = [board for board in boards if not board.is_doubtful]
    if len(sure) in (0, len(boards)):
        return boards
    symbols = set[str]().union(*(row for board in sure for row in board.rows)) - {*" _-"}
    return [b for b in boards if not b.is_doubtful or len(symbols & set[str]().union(*b.rows)) > 2]


def without_other_code(boards: list[BoardText], extra: Legend) -> list[BoardText]:
    """Beside a walled board, one with no row of wall must be mostly in symbols that are in use."""

    def has_wall(board: BoardText) -> bool:
        return any(len(row) > _WIDEST_TUPLE and is_edge(row) for row in board.rows)

    walled = [board for board in boards if has_wall(board) and not board.is_doubtful]
    if len(walled) in (0, len(boards)):
        return boards
    symbols = {*_PIECES, *extra}.union(*(row for board in walled for row in board.rows))

    def is_like_them(board: BoardText) -> bool:
        cells = [cell in symbols for cell in chain(*board.rows) if cell != " "]
        is_known = dialect_of(board, extra) == "canvas" or "|" in board.rows[0][1:-1]
        return 3 * sum(cells) >= 2 * len(cells) or (
            is_known and not symbols.isdisjoint(board.rows[0])
        )

    return [board for board in boards if has_wall(board) or is_like_them(board)]


def without_headings(board: BoardText, legend: Legend) -> list[BoardText]:
    """Once the symbols are known, a line such as `* * *` beyond a wall is seen to be no row."""
    if board.has_lists or len(board.rows) > MAX_SIDE or set[str]().union(*board.rows) <= {*legend}:
        return [board]
    rows, walls = [str(row).strip() for row in board.rows], symbols_of("wall", legend)
    stretch = re.compile(f"[{re.escape(walls or '#')}]{{3}}")

    def is_heading(y: int) -> bool:
        unknown = [cell for cell in rows[y] if cell not in legend]
        is_run_length = "$" in legend and set(unknown) <= {*RUN_SYMBOLS}
        is_run_length &= not rows[y][-1:].isdigit()
        is_foreign = unknown and (unknown[1:] or len(rows[y]) < FEWEST_ROWS) and not is_run_length
        return bool((is_foreign and not stretch.search(rows[y])) or _NUMBER.fullmatch(rows[y]))

    found = []
    for is_gap, group in groupby(range(len(rows)), is_heading):
        span = list(group)
        part = slice(span[0], span[-1] + 1)
        text = "\n".join(rows[part])
        if is_gap or not (stretch.search(text) or "$" in text or text.count("\n") > 2):
            continue
        cuts = [rows[y] for y in (span[0], span[-1]) if 0 < y < len(rows) - 1]
        is_shut = all(is_edge(row) and stretch.search(row) for row in cuts)
        if len(span) < FEWEST_ROWS or not is_shut:
            return [board]
        lines = board.lines[part]
        blank = board.blank * (board.blank in lines)
        found.append(replace(board, rows=board.rows[part], lines=lines, blank=blank))
    players = {*symbols_of("player", legend)}
    if found[1:] and any(players.isdisjoint(chain(*each.rows)) for each in found):
        return [board]
    return found or [board] * (not board.blank)


def is_edge(row: Sequence[str]) -> bool:
    """Whether a row is nearly all wall."""
    cells = row.strip(" -_") if isinstance(row, str) else row
    return not cells or 4 * max(map(cells.count, (cells[0], cells[-1]))) > 3 * len(cells)


def stands_bare(board: BoardText, extra: Legend) -> bool:
    """Whether lines amid code are a board, and not a banner, a comment or the code itself."""
    symbols = {*LEGENDS["sokoban"], *LEGENDS["berkeley"], *extra, *RUN_SYMBOLS, "\t"}
    rows = [str(row).strip() for row in board.rows]
    drawn = [row for row in rows if symbols.issuperset(row) and not row.startswith("* ")]
    pieces = {*".@+$P", *(symbol for symbol in extra if extra[symbol] not in (WALL, FLOOR))}
    has_piece = any(map(_WALLED_PIECE.search, rows)) or not pieces.isdisjoint("".join(drawn))
    has_code = 2 * sum(map(bool, map(_CODE.search, rows))) > len(rows) + 1
    return has_piece and bool(drawn) and not has_code and not board.is_doubtful


def _likeness(board: BoardText, extra: Legend) -> int:
    rows = board.rows[: 2 * MAX_SIDE]
    used, width = set[str]().union(*rows), max(map(len, rows))
    pieces = used & _PIECES | {s for s in used & extra.keys() if extra[s] not in (WALL, FLOOR)}
    has_wall = not used.isdisjoint(("#", "W", "%", *extra))
    is_named = used <= {*extra, " "} and len(used) > 2 and width > _WIDEST_TUPLE
    if board.has_lists and (is_named or dialect_of(board, extra) == "canvas"):
        return _SURE
    is_plain = used <= (LEGENDS["sokoban"].keys() if board.has_lists else _PLAIN)
    has_edge = board.fault and any(len(set(rows[y]) - {" "}) == 1 < len(rows[y]) for y in (0, -1))
    if has_edge and len(rows) >= FEWEST_ROWS < width:
        return _SURE  # The row that could not be read may hold all the pieces.
    if len(rows) < FEWEST_ROWS or (width < FEWEST_ROWS and not is_plain):
        is_olc = "P" in used and used & {".", "@"} and used <= {*LEGENDS["olc"], *extra}
        is_row = has_wall and (rows[0][0] in "#%" or is_plain) and len(pieces) > 1
        is_run_length = has_wall and "|" in used and pieces
        return _SURE if (is_olc or is_row or is_run_length) and not _is_prose(rows) else _NO
    has_no_need_of_walls = "P" in used or ("*" in used and used & {"@", "+"})
    if is_plain and pieces and (has_wall or has_no_need_of_walls):
        return _SURE
    if (
        len(used) < 2
        or _is_prose(rows)
        or (width <= _WIDEST_TUPLE and max(map(len, used)) > 1 and not has_wall)
    ):
        return _NO
    drawn = [*filter(None, ([cell for cell in row[:MAX_SIDE] if cell != " "] for row in rows))]
    ends, sides = drawn[0] + drawn[-1], [row[x] for row in drawn[1:-1] for x in (0, -1)]
    ((frame, _),) = Counter(ends).most_common(1)
    is_framed = frame not in ". 0" and 3 * ends.count(frame) >= 2 * len(ends)
    is_framed &= 2 * sides.count(frame) >= len(sides)
    may_be_a_glyph = width <= _WIDEST_TUPLE + board.has_lists or (
        board.has_lists and sides[::2] != sides[1::2]
    )
    is_varied = len(used - {*" _-"}) > 1 + may_be_a_glyph
    if is_named or (is_framed and is_varied) or (has_wall and used & {"@", "$"}):
        return _SURE
    is_square = len(set(map(len, rows))) == 1 and _WIDEST_TUPLE < width >= 3 * len(used) / len(rows)
    return _MAYBE if is_framed or is_square else _NO


def _is_prose(rows: Sequence[Sequence[str]]) -> bool:
    varied = [row for row in rows if len(set(row) - {" "}) > 1]
    texts = (row for row in varied if isinstance(row, str) and not _WALLED_PIECE.search(row))
    return 2 * sum(bool(is_text(row.lstrip(";")) or _COLOUR.fullmatch(row)) for row in texts) > len(
        varied
    )
