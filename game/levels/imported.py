"""What the readers of other people's formats share."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from game.levels.draft import Draft
from game.levels.faults import Fault
from game.levels.limits import LEVEL_TOO_LARGE, MAX_SIDE
from game.levels.text import plain_line

FLOOR = ("floor",)
WALL = ("wall",)

_MOST_SYMBOLS_NAMED = 12
_TWO_LINES_TOGETHER = re.compile(r"\S[ \t]*+\n[ \t]*+\S")
_COMMENT_MARKS = "#%/;: \t"


@dataclass(frozen=True)
class Board:
    """Rows of symbols, and the line of the file that holds each."""

    rows: Sequence[Sequence[str]]
    lines: Sequence[int]
    title: str = ""


def check(board: Board, known: Iterable[str]) -> None:
    """Refuse a board that is too large, or that has a symbol outside its legend."""
    if len(board.rows) > MAX_SIDE or max(map(len, board.rows)) > MAX_SIDE:
        raise Fault(LEVEL_TOO_LARGE, board.lines[0])
    strangers = set[str]().union(*board.rows).difference(known)
    if not strangers:
        return
    y = next(y for y, row in enumerate(board.rows) if not strangers.isdisjoint(row))
    x, first = next((x, symbol) for x, symbol in enumerate(board.rows[y]) if symbol in strangers)
    others = [repr(symbol[:20]) for symbol in sorted(strangers - {first})[:_MOST_SYMBOLS_NAMED]]
    also = f" (also {', '.join(others)})" if others else ""
    raise Fault(
        f"unknown symbol {first[:20]!r} in row {y + 1}, column {x + 1}{also}; "
        f"say what it is with --legend, as in --legend {first[:20] + '=wall'!r}",
        board.lines[y],
    )


def checked_draft(draft: Draft, board: Board, name: str) -> Draft:
    """`draft` with the board's rows, and with an error if the board has a fault."""
    fits = len(board.rows) <= MAX_SIDE and max(map(len, board.rows)) <= MAX_SIDE
    rows = tuple(map("".join, board.rows)) if fits else ()
    draft = replace(draft, title=draft.title or board.title, rows=rows, line=board.lines[0])
    try:
        check(board, draft.legend)
    except Fault as fault:
        return replace(draft, error=fault.message(name))
    return draft


def single_spaced(text: str) -> str:
    """Undo the blank line that pasting from a web page can put after every line."""
    if _TWO_LINES_TOGETHER.search(text):
        return text
    return re.sub(r"\n[ \t]*+\n", "\n", text)


def bare_boards(text: str, is_row: Callable[[str], bool]) -> Iterator[Board]:
    """Each run of rows in a text, with the text line above it as its title."""
    number, title = 1, ""
    lines = single_spaced(text).split("\n")
    for are_rows, run in groupby(lines, lambda line: is_row(line.strip())):
        group = list(run)
        if are_rows:
            yield Board(group, range(number, number + len(group)), title)
        else:
            last = next((line for line in reversed(group) if line.strip()), "")
            title = plain_line(last.strip(_COMMENT_MARKS)) if re.search(r"\w", last) else ""
        number += len(group)


def is_mostly(line: str, symbols: Iterable[str]) -> bool:
    """Whether a line is a row, perhaps with a few symbols of its author's own, and not prose."""
    return 3 * sum(map(line.count, symbols)) >= 2 * len(line)
