"""Helpers shared by the readers of other programs' formats."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from game.formats.draft import Draft
from game.formats.errors import ParseError
from game.formats.limits import LEVEL_TOO_LARGE, MAX_SCANNED_ROWS, check_levels, fits
from game.formats.text import plain_line

FLOOR = ("floor",)
WALL = ("wall",)

_MOST_SYMBOLS_NAMED = 12
_TWO_LINES_TOGETHER = re.compile(r"\S[ \t]*+\n[ \t]*+\S")
_WALLED_LINES = re.compile(rf'(?m)(?:^[ \t]*+"?[#%].*+\n){{1,{MAX_SCANNED_ROWS}}}+')
_COMMENT_MARKS = "#%/;: \t"


@dataclass(frozen=True)
class BoardText:
    """Rows of symbols, and the line of the file that holds each."""

    rows: Sequence[Sequence[str]]
    lines: Sequence[int]
    title: str = ""


def check(board: BoardText, known: Iterable[str]) -> None:
    """Refuse a board that is too large, or that has a symbol outside its legend."""
    if not fits(board.rows):
        raise ParseError(LEVEL_TOO_LARGE, board.lines[0])
    unknown = set[str]().union(*board.rows).difference(known)
    if not unknown:
        return
    y = next(y for y, row in enumerate(board.rows) if not unknown.isdisjoint(row))
    x, first = next((x, symbol) for x, symbol in enumerate(board.rows[y]) if symbol in unknown)
    others = [repr(symbol[:20]) for symbol in sorted(unknown - {first})[:_MOST_SYMBOLS_NAMED]]
    also = f" (also {', '.join(others)})" if others else ""
    raise ParseError(
        f"unknown symbol {first[:20]!r} in row {y + 1}, column {x + 1}{also}; "
        f"say what it is with --legend, as in --legend {first[:20] + '=wall'!r}",
        board.lines[y],
    )


def checked_draft(draft: Draft, board: BoardText, name: str) -> Draft:
    """`draft` with the board's rows, and with an `error` if `check` refuses them."""
    rows = tuple(map("".join, board.rows)) if fits(board.rows) else ()
    draft = replace(draft, title=draft.title or board.title, rows=rows, line=board.lines[0])
    try:
        check(board, draft.legend)
    except ParseError as error:
        return replace(draft, error=error.message(name))
    return draft


def refuse_endless_board(text: str) -> None:
    """Give up on the whole file, at once, if one board has a hopeless number of rows."""
    may_have_one = min(text.count("\n"), text.count("#") + text.count("%")) >= MAX_SCANNED_ROWS
    for run in _WALLED_LINES.finditer(text) if may_have_one else ():
        if run[0].count("\n") == MAX_SCANNED_ROWS:
            raise ParseError(LEVEL_TOO_LARGE, text.count("\n", 0, run.start()) + 1)


def single_spaced(text: str) -> str:
    """Undo the blank line that pasting from a web page can put after every line."""
    if _TWO_LINES_TOGETHER.search(text):
        return text
    return re.sub(r"\n[ \t]*+\n", "\n", text)


def bare_boards(text: str, is_row: Callable[[str], bool]) -> Iterator[BoardText]:
    """Each run of rows in a text, with the text line above it as its title."""
    number, title, boards = 1, "", 0
    lines = single_spaced(text).split("\n")
    for are_rows, run in groupby(lines, lambda line: is_row(line.strip())):
        group = list(run)
        if are_rows:
            check_levels(boards := boards + 1)
            yield BoardText(group, range(number, number + len(group)), title)
        else:
            last = next((line for line in reversed(group) if line.strip()), "")
            title = plain_line(last.strip(_COMMENT_MARKS)) if re.search(r"\w", last) else ""
        number += len(group)


def is_mostly(line: str, symbols: Iterable[str]) -> bool:
    """Whether a line is a row, perhaps with a few symbols of its author's own, and not prose."""
    return 3 * sum(map(line.count, symbols)) >= 2 * len(line)
