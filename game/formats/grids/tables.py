"""Find the boards in a table whose cells are parted as in CSV."""

import csv
import re
from dataclasses import replace
from itertools import chain
from statistics import mode

from game.formats.draft import Legend
from game.formats.errors import ParseError
from game.formats.grids import bare
from game.formats.imported import FEWEST_ROWS, BoardText, is_text
from game.formats.limits import MAX_LITERALS, check_count
from game.formats.symbols import spare_symbols

_CELL = r'(?:"[^"\n]{0,12}"|-?\w{1,12}+(?:\.0++)?|[^\s,;])'
_ROWS = {
    **{
        mark: re.compile(rf"(?: ?{_CELL}? ?{mark}){{2}} ?{_CELL}? ?(?:{mark}|$)") for mark in ",;\t"
    },
    " ": re.compile(r" *+(?:-?\d{1,3}+|\S)(?: ++-?\d{1,3}+| \S){3,999}$"),
}
_DECIMALS = re.compile(r"\.(?<=\d\.)0++\b")
_MOST_SYMBOLS = 500


def boards(lines: list[str], extra: Legend) -> list[BoardText]:
    """None unless more lines are rows of a table than are bare rows."""
    sample = [line.rstrip(" ") for line in lines[: bare.SAMPLE] if line.strip()]
    tabled = {
        mark: [line for line in sample if mark in line and row.match(line)]
        for mark, row in _ROWS.items()
        if mark != " " or not any("$" in line for line in sample)  # There a space is floor.
    }
    mark = max(tabled, key=lambda each: len(tabled[each]))
    rows = set(tabled[mark])
    if len(tabled[mark]) < FEWEST_ROWS or len(tabled[mark]) <= sum(
        not (s in rows or is_text(s)) for s in sample
    ):
        return []
    check_count(len(lines), MAX_LITERALS, "rows in a table")
    table = [_cells(line, mark) for line in lines]
    # With one character for each cell, the boards are found as bare ones are.
    long = [cell for cell in dict.fromkeys(chain.from_iterable(table)) if len(cell) > 1]
    short = dict(zip(long[:_MOST_SYMBOLS], spare_symbols(bytes(range(128)).decode()), strict=False))
    drawn = [
        "".join(short.get(cell, cell) for cell in row) if row[1:] else "".join(row) for row in table
    ]
    legend = {short.get(symbol, symbol): kinds for symbol, kinds in extra.items()}
    found = bare.boards(drawn, range(1, len(drawn) + 1), legend)
    found = [board for board in found if any(table[line - 1][1:] for line in board.lines)]
    return [_in_cells(board, table, _shifted(board, lines, mark)) for board in found]


def _shifted(board: BoardText, lines: list[str], mark: str) -> ParseError | None:
    """Where cells may be empty, a mark too many or too few moves the rest of its row."""
    counts = {y: lines[y - 1].count(mark) + 1 for y in board.lines if lines[y - 1].strip(mark)}
    usual = mode(counts.values() or [0])
    odd = [y for y, count in counts.items() if count != usual]
    if len(odd) != 1 or mark == " " or mark * 2 not in mark + lines[odd[0] - 1]:
        return None
    return ParseError(f"this row has {counts[odd[0]]} cells and the others have {usual}", odd[0])


def _in_cells(board: BoardText, table: list[list[str]], doubt: ParseError | None) -> BoardText:
    """Where floor is not an empty cell, an empty row is no row."""
    has_empty_cells = any(" " in table[line - 1] for line in board.lines)
    lines = [line for line in board.lines if table[line - 1] or has_empty_cells]
    rows = [table[line - 1] for line in lines]
    return replace(board, rows=rows, lines=lines, doubt=doubt, blank=board.blank * has_empty_cells)


def _cells(line: str, mark: str) -> list[str]:
    """A spreadsheet pads a title, and an empty row, with empty cells."""
    line = _DECIMALS.sub("", line)
    cells = line.split(mark.strip(" ") or None)
    if line.count('"') > 1 and len(line) < csv.field_size_limit():
        cells = next(csv.reader([line], delimiter=mark, skipinitialspace=True))
    while cells and not cells[-1].strip():
        cells.pop()
    is_title = max(map(len, cells), default=0) > 2 and len(set(cells)) == len(cells)
    return [" ".join(cells)] if is_title else [cell.strip() or " " for cell in cells]
