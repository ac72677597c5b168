"""A reader for the `.lay` mazes of UC Berkeley's course CS188."""

from collections.abc import Iterable
from dataclasses import replace

from game.formats.draft import Draft, Legend, Pack
from game.formats.imported import FLOOR, WALL, BoardText, bare_boards, checked_draft, is_mostly
from game.formats.limits import MAX_SIDE

_LEGEND: Legend = {
    "%": WALL,
    " ": FLOOR,
    ".": ("pellet",),
    "o": ("power_pellet",),
    "P": ("player",),
    **dict.fromkeys("G1234", ("ghost",)),
}


def read(text: str, name: str, extra: Legend) -> Pack:
    symbols = {*_LEGEND, *extra}

    def is_row(line: str) -> bool:
        if "%" in line:
            return line[0] == line[-1] == "%" or is_mostly(line, symbols)
        return bool(line) and symbols.issuperset(line) and not line.rstrip(".").isdigit()

    boards = _rejoined(bare_boards(text, is_row)) if "%" in text else []
    mazes = map(_squared, filter(_is_maze, boards))
    return Pack("berkeley", tuple(_draft(maze, name, extra) for maze in mazes))


def _rejoined(pieces: Iterable[BoardText]) -> list[BoardText]:
    """A row of floor alone looks like a blank line, but the maze above it is not closed yet."""
    boards: list[BoardText] = []
    for piece in pieces:
        above = boards[-1] if boards else piece
        is_next = piece.lines[0] == above.lines[-1] + 2 and not piece.title
        if is_next and set(above.rows[-1]) & set(".oPG") and len(above.rows) <= MAX_SIDE:
            lines = range(above.lines[0], piece.lines[-1] + 1)
            boards[-1] = BoardText([*above.rows, "", *piece.rows], lines, above.title)
        else:
            boards.append(piece)
    return boards


def _is_maze(board: BoardText) -> bool:
    """A rule of percent signs, or a box of them round a heading, is no maze."""
    cells = set[str]().union(*board.rows)
    if "%" not in cells or len(board.rows) < 3:
        return cells >= {"%", "P"}
    return not cells.isdisjoint("P.1")


def _squared(board: BoardText) -> BoardText:
    """The first row sets the width, and the indentation."""
    first, *_ = rows = [str(row).expandtabs().rstrip() for row in board.rows]
    width = len(first.lstrip())
    indent = len(first) - width

    def cells(row: str) -> str:
        # A row that is short without its leading spaces begins with floor.
        start = min(len(row) - len(row.lstrip()), max(indent, len(row) - width))
        return row[start : start + width]

    return replace(board, rows=[cells(row) for row in rows])


def _draft(board: BoardText, name: str, extra: Legend) -> Draft:
    legend = {**_LEGEND, **extra}
    players = [symbol for symbol, names in legend.items() if "player" in names]
    if not any(symbol in row for symbol in players for row in board.rows):
        legend = {**_LEGEND, "1": ("player",), **extra}
    return checked_draft(Draft("", (), legend, settings={"pace": "realtime"}), board, name)
