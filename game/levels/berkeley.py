"""The `.lay` mazes of UC Berkeley's course CS188."""

from dataclasses import replace

from game.levels.draft import Draft, Legend, Pack
from game.levels.imported import FLOOR, WALL, Board, bare_boards, checked_draft, is_mostly

_LEGEND: Legend = {
    "%": WALL,
    " ": FLOOR,
    ".": ("pellet",),
    "o": ("power_pellet",),
    "P": ("player",),
    **dict.fromkeys("G1234", ("ghost",)),
}


def read(text: str, name: str, extra: Legend) -> Pack:
    def is_row(line: str) -> bool:
        if len(line) > 1 and line[0] == line[-1] == "%":
            return True
        return ("%" in line or ".." in line) and is_mostly(line, {*_LEGEND, *extra})

    boards = bare_boards(text, is_row) if "%" in text else ()
    return Pack(
        "berkeley",
        tuple(_draft(_squared(board), name, extra) for board in boards if _is_maze(board)),
    )


def _is_maze(board: Board) -> bool:
    """A rule of percent signs, or a box of them round a heading, is no maze."""
    cells = "".join(map(str, board.rows))
    return "%" in cells and ("P" in cells or (len(board.rows) > 2 and "." in cells))


def _squared(board: Board) -> Board:
    """The first row sets the width, and the indentation."""
    first, *_ = rows = [str(row).expandtabs().rstrip() for row in board.rows]
    width = len(first.lstrip())
    indent = len(first) - width

    def cells(row: str) -> str:
        # A row that is short without its leading spaces begins with floor.
        start = min(len(row) - len(row.lstrip()), max(indent, len(row) - width))
        return row[start : start + width]

    return replace(board, rows=[cells(row) for row in rows])


def _draft(board: Board, name: str, extra: Legend) -> Draft:
    legend = {**_LEGEND, **extra}
    players = [symbol for symbol, names in legend.items() if "player" in names]
    if not any(symbol in row for symbol in players for row in board.rows):
        legend = {**_LEGEND, "1": ("player",), **extra}
    return checked_draft(Draft("", (), legend, settings={"pace": "realtime"}), board, name)
