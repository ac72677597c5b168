"""Helpers shared by the readers of other programs' formats."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain

from game.formats.draft import Draft, Legend
from game.formats.errors import ParseError
from game.formats.limits import LEVEL_TOO_LARGE, MAX_SCANNED_ROWS, fits

FLOOR = ("floor",)
WALL = ("wall",)
FEWEST_ROWS = 3
CURLY_QUOTES = "\u2018\u2019\u201a\u201c\u201d\u201e"

_MOST_SYMBOLS_NAMED = 12
_WALLED_LINES = re.compile(rf'(?m)(?:^[ \t]*+"?[#%].*+\n){{1,{MAX_SCANNED_ROWS}}}+')
# A number, a size, a rule, a comment or some moves, as in "#12", "7 5", "-----" and "rrUl".
_LABEL = re.compile(
    r"(?:#|[#%/:]++ ++)?\d{1,3}(?:[.:)]|[ ,x]++\d{1,3})?|([-=~_])\1++|;.*|#{1,6} \w++"
    r"|(?i:(?=.*[lurd])[lurd\d()]++)"
)
_WORD = re.compile(r"(?<![^\s\"'(\[/])[^\W\d_]{2,}+(?![#%$*+|])")
_LONGEST_SEARCHED = 200


@dataclass(frozen=True)
class BoardText:
    """Rows of symbols, each a text or a list of cells, and the line of the file that holds each."""

    rows: Sequence[Sequence[str]]
    lines: Sequence[int]
    title: str = ""
    fault: ParseError | None = None  # Why it could not be read to its end.
    doubt: ParseError | None = None  # Why it may not be what its author meant.
    blank: int = 0  # The line of a blank one among the rows.
    is_quoted: bool = False  # Blank space at the ends of its rows is then its own.
    in_comment: bool = False
    is_doubtful: bool = False  # It may be a picture, or a table of something else.

    @property
    def has_lists(self) -> bool:
        return bool(self.rows) and not isinstance(self.rows[0], str)


def checked_draft(draft: Draft, board: BoardText, name: str) -> Draft:
    """`draft` with the board's rows, and an `error` if it is too large or has unknown symbols."""
    rows: tuple[str, ...] = ()
    unknown: tuple[str, ...] = ()
    fault = board.fault or (
        None if fits(board.rows) else ParseError(LEVEL_TOO_LARGE, board.lines[0])
    )
    if not fault:
        rows = tuple(
            row if isinstance(row, str) else "".join(cell[0] for cell in row) for row in board.rows
        )
        if not set[str]().union(*board.rows) <= draft.legend.keys():
            used = Counter(chain.from_iterable(board.rows)).most_common()
            unknown = tuple(symbol for symbol, _ in used if symbol not in draft.legend)
            fault = _unknown_symbol(board, unknown, draft.legend)
    error = fault.message(name) if fault else None
    return replace(draft, rows=rows, line=board.lines[0], unknown=unknown, error=error)


def _unknown_symbol(board: BoardText, unknown: Sequence[str], legend: Legend) -> ParseError:
    cells = ((y, x, cell) for y, row in enumerate(board.rows) for x, cell in enumerate(row))
    y, x, first = next(cell for cell in cells if cell[2] not in legend)
    row, symbol, place = board.rows[y], first[:20], f"in row {y + 1}, column {x + 1}"
    if first[0] in CURLY_QUOTES:
        return ParseError(f"a curly quote, {first[0]}, {place}: type a plain one", board.lines[y])
    if isinstance(row, str) and has_words(row):
        cause = f"stray text {row[x:][:40]!r} {place}: give it a line of its own"
        return ParseError(f"{cause}, or say what its symbols are with --legend", board.lines[y])
    others = [repr(each[:20]) for each in unknown if each != first][:_MOST_SYMBOLS_NAMED]
    also = f" (also {', '.join(others)})" if others else ""
    twin = next((each for each in legend if each.lower() == first.lower()), None)
    case = f"letter case matters, and {twin!r} is {'+'.join(legend[twin])}; " if twin else ""
    return ParseError(
        f"unknown symbol {symbol!r} {place}{also}; {case}say what it is with "
        f"--legend {f'{symbol}=KIND'!r}, where KIND is wall, floor, player, crate or the like",
        board.lines[y],
    )


def symbols_of(kind: str, legend: Legend) -> str:
    return "".join(symbol for symbol, names in legend.items() if kind in names and not symbol[1:])


def is_text(line: str) -> bool:
    """Whether a line looks like a title or a note, or is blank."""
    line = line[:_LONGEST_SEARCHED].strip()
    return not line or _LABEL.fullmatch(line) is not None or has_words(line)


def has_words(line: str) -> bool:
    """Whether a line has prose in it. Letters that stand for cells repeat, or touch a wall."""
    line = line[:_LONGEST_SEARCHED].strip()
    if line[:1].isupper() and line[0] == line[-1]:
        return False
    return any(map(_is_word, _WORD.findall(line)))


def _is_word(letters: str) -> bool:
    if not letters.isascii():
        return len(set(letters)) > 1
    distinct = len(set(letters.lower()))
    is_spelled = letters[1:].islower() or (letters.isupper() and distinct > 3)
    return is_spelled and distinct >= 3 and 2 * distinct > min(len(letters), 10)


def refuse_endless_board(text: str) -> None:
    """Give up on the whole file, at once, if one board has a hopeless number of rows."""
    may_have_one = min(text.count("\n"), text.count("#") + text.count("%")) >= MAX_SCANNED_ROWS
    for run in _WALLED_LINES.finditer(text) if may_have_one else ():
        if run[0].count("\n") == MAX_SCANNED_ROWS:
            raise ParseError(LEVEL_TOO_LARGE, text.count("\n", 0, run.start()) + 1)
