"""Find the boards in plain text: rows of symbols, or of cells parted as in CSV."""

import csv
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from game.formats import margins
from game.formats.imported import (
    FEWEST_ROWS,
    BoardText,
    has_words,
    single_spaced,
    without_forum_tags,
)
from game.formats.limits import MAX_SIDE, check_levels
from game.formats.text import plain_line

_COMMENT_MARKS = "#%/;: \t"
# A number, a size or a rule, as in "; 12", "7 5" and "-----".
_LABEL = re.compile(r"(?:[#%]|[#%;/:]++ *+)?\d{1,3}(?:[.:)]|[ ,x]++\d{1,3})?|([-=~_*])\1++")
_CELL = r' ?(?:"[^"\n]{0,3}"|-?\d{1,4}|[^\s,;])? ?'
_SEPARATED = {
    **{mark: re.compile(rf"{_CELL}(?:{mark}{_CELL}){{2,20}}(?:{mark}|$)") for mark in ",;\t"},
    " ": re.compile(r"\w{1,3}(?: +-?\d{1,3}){3,20}(?: |$)"),
}
_SAMPLE = 2000  # The lines that tell what a file's walls and separators are.


def boards(text: str, walls: Collection[str] = (), first_line: int = 1) -> list[BoardText]:
    """Each run of rows, with the text line above it as its title."""
    lines = single_spaced(without_forum_tags(text)).split("\n")
    sample = [line for line in map(str.strip, lines[:_SAMPLE]) if line]
    if separator := _separator(sample):
        return list(_tables(lines, separator, first_line))
    frames = Counter(line[0] for line in sample if line[0] == line[-1] and not _is_text(line))
    framing = [symbol for symbol, _ in frames.most_common(1)]
    finder = _Rows({*(symbol for symbol in walls if len(symbol) == 1), *framing} or {"#", "%"})
    return finder.rejoined(_runs(lines, finder.marks(lines), lines, first_line))


def dedented(board: BoardText) -> BoardText:
    """Without the blank space that an editor puts before and after its rows."""
    if board.has_lists:
        return board
    rows = [str(row).expandtabs().rstrip() for row in board.rows]
    if len(set(map(len, board.rows))) == 1:  # Blanks that fill a row out are its own.
        width = max(map(len, rows))
        rows = [row.ljust(width) for row in rows]
    indent = len(margins.indentation(rows))
    return replace(board, rows=[row[indent:] for row in rows])


def _is_text(line: str) -> bool:
    return not line or _LABEL.fullmatch(line) is not None or has_words(line)


def _runs(
    rows: Sequence[Sequence[str]], marks: Iterable[bool], texts: Sequence[str], first_line: int
) -> Iterator[BoardText]:
    start, title, count = 0, "", 0
    for are_rows, run in groupby(marks):
        stop = start + sum(1 for _ in run)
        if are_rows:
            check_levels(count := count + 1)
            yield BoardText(rows[start:stop], range(first_line + start, first_line + stop), title)
        else:
            last = next((line for line in reversed(texts[start:stop]) if line.strip()), "")
            title = plain_line(last.strip(_COMMENT_MARKS)) if re.search(r"\w", last) else ""
        start = stop


class _Rows:
    """Tells rows from the text around them, by their walls and their neighbours."""

    def __init__(self, walls: Collection[str]) -> None:
        self._walls = walls

    def marks(self, lines: Sequence[str]) -> Iterator[bool]:
        """For each line, whether it is a row."""
        padded = ["", *map(str.rstrip, lines), ""]
        plain = map(self._plain_row, padded, padded[1:], padded[2:])
        above, row = "", next(plain)
        for line in padded[1:-1]:
            below = next(plain, "")
            is_row = bool(row or (line and self._is_damaged_row(above, line, below)))
            yield is_row
            above, row = line if is_row else "", below

    def _plain_row(self, above: str, line: str, below: str) -> str:
        """The line if it is a row by its own look, or else nothing."""
        bare = line.lstrip()
        if len(bare) < 2:
            return ""
        is_walled = bare[0] in self._walls or bare[-1] in self._walls
        is_row = is_walled or len(line) in (len(above), len(below)) or self._count(bare) > 1
        return line if is_row and not _is_text(bare) else ""

    def _is_damaged_row(self, above: str, line: str, below: str) -> bool:
        """A line that a board needs, being open on that side, or a row with a remark beside it."""
        rows = [row for row in (above, below) if row]
        start = (line[: len(row)] for row in rows if len(line) > len(row))
        if any(part[-1] in self._walls and self._is_edge(part) for part in start):
            return True
        if all(map(self._is_edge, rows)):
            return False
        return self._count(line) > 1 or (len(rows) == 2 and len(line) > 1)

    def rejoined(self, pieces: Iterable[BoardText]) -> list[BoardText]:
        """A row of floor alone looks like a blank line, but the board is not closed yet."""
        found: list[BoardText] = []
        for piece in pieces:
            above = found[-1] if found else piece
            is_next = piece.lines[0] == above.lines[-1] + 2 and not piece.title
            if is_next and len(above.rows) <= MAX_SIDE and self._are_halves(above, piece):
                lines = range(above.lines[0], piece.lines[-1] + 1)
                found[-1] = replace(above, rows=[*above.rows, "", *piece.rows], lines=lines)
            else:
                found.append(piece)
        return found

    def _are_halves(self, above: BoardText, below: BoardText) -> bool:
        ends = (above.rows[-1], below.rows[0])
        is_open = [not self._is_edge(str(row)) for row in ends]
        is_short = [len(board.rows) < FEWEST_ROWS for board in (below, above)]
        is_cut = all(is_open) and self._is_edge(str(above.rows[0]))
        return is_cut or any(a and b for a, b in zip(is_open, is_short, strict=True))

    def _is_edge(self, row: str) -> bool:
        """All walls, but for a tunnel or a slip of the hand."""
        row = row.strip()
        return len(row) - self._count(row) <= 1 + len(row) // 8

    def _count(self, line: str) -> int:
        return sum(map(line.count, self._walls))


def _separator(sample: Sequence[str]) -> str | None:
    """What parts the cells, if more lines are tables than are bare rows."""
    rows = [line for line in sample if not _is_text(line)]
    counts = {
        mark: sum(mark in line and pattern.match(line) is not None for line in rows)
        for mark, pattern in _SEPARATED.items()
    }
    best = max(counts, key=counts.__getitem__)
    return best if 2 * counts[best] > len(rows) else None


def _tables(lines: Sequence[str], separator: str, first_line: int) -> Iterator[BoardText]:
    """A spreadsheet pads a title and an empty row with empty cells."""
    rows = [_cells(line, separator) for line in lines]
    texts = [" ".join(row) for row in rows]
    filled = [len(row) - row.count(" ") for row in rows]
    marks = (
        count > 0 and len(row) >= FEWEST_ROWS and not has_words(text)
        for row, text, count in zip(rows, texts, filled, strict=True)
    )
    marked = [False, *marks, False]
    is_inner = (
        marked[y + 1] or (marked[y] and marked[y + 2] and 2 * count > len(rows[y]) > 2)
        for y, count in enumerate(filled)
    )
    return _runs(rows, is_inner, texts, first_line)


def _cells(line: str, separator: str) -> list[str]:
    if separator == " ":
        return line.split()
    cells = line.split(separator)
    if line.count('"') > 1 and len(line) < csv.field_size_limit():
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    while cells and not cells[-1]:
        cells.pop()
    return [cell.strip() or " " for cell in cells]
