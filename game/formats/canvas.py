"""A reader for the JavaScript array of Chris Courses' canvas tutorial."""

import re
from collections.abc import Iterator
from itertools import islice

from game.formats.draft import Draft, Legend, Pack, Stack
from game.formats.errors import ParseError
from game.formats.imported import FLOOR, WALL, BoardText, check
from game.formats.limits import LEVEL_TOO_LARGE, MAX_LEVELS, MAX_SIDE, check_levels
from game.formats.symbols import symbolised

_LEGEND: Legend = {
    **dict.fromkeys("-|12345678+[]^_b", WALL),
    ".": ("pellet",),
    "p": ("power_pellet",),
    " ": FLOOR,
}
_OPEN = {"floor", "pellet", "power_pellet"}
_GHOSTS = {"ghost", "chaser", "ambusher", "flanker", "shy", "phantom"}
_GHOSTS_ADDED = 2

_COMMENT = r"//[^\n]*+|/\*(?:[^*]++|\*(?!/))*+(?:\*/)?"
_GAP = rf"\s*+(?:(?:{_COMMENT})\s*+)*+"
# Word processors curl quotes, and not always the right way round.
_QUOTES = ("'\u2018\u2019", '"\u201c\u201d', "`")
_STRING = "|".join(rf"[{quote}][^{quote}\n]*+[{quote}]" for quote in _QUOTES)
_CELL = re.compile(rf"{_COMMENT}|({_STRING}|\d++)")
_FIRST_ROW = rf"\[{_GAP}(?:\d++{_GAP},{_GAP})*+(?:{_STRING})"
_START = re.compile(rf"{_COMMENT}|{_STRING}|(?P<array>\[{_GAP})(?={_FIRST_ROW})")
_ROW = re.compile(
    rf"\[{_GAP}(?P<cells>(?:(?:{_STRING}|\d++){_GAP}(?:,{_GAP})?){{1,{MAX_SIDE + 1}}}+)"
    rf"(?P<closed>\]{_GAP}(?:,{_GAP})?)?"
)
_ARRAY_END = re.compile(rf"\]\s*+,?{_GAP}\]")


def read(text: str, name: str, extra: Legend) -> Pack:
    if text.count("[") > 2 * MAX_LEVELS:
        arrays = (start for start in _START.finditer(text) if start["array"])
        check_levels(sum(1 for _ in islice(arrays, MAX_LEVELS + 1)))
    drafts = _drafts(text, name, {**_LEGEND, **extra}) if "[" in text else ()
    return Pack("canvas", tuple(drafts))


def _drafts(text: str, name: str, legend: Legend) -> Iterator[Draft]:
    line, counted, place = 1, 0, 0
    while start := _START.search(text, place):
        place = start.end()
        if start["array"]:
            line, counted = line + text.count("\n", counted, place), place
            try:
                board, place = _array(text, place, line)
                check(board, legend)
                yield _draft(board, legend)
            except ParseError as error:
                yield Draft("", (), line=line, error=error.message(name))
                if place == counted:  # It was not read to its end.
                    end = _ARRAY_END.search(text, place)
                    place = end.end() if end else len(text)


def _array(text: str, place: int, line: int) -> tuple[BoardText, int]:
    """The rows that begin at `place`, and where their array ends."""
    found: list[str] = []
    lines: list[int] = []
    while row := _ROW.match(text, place):
        found.append(row["cells"])
        lines.append(line)
        line, place = line + row[0].count("\n"), row.end()
        if len(found) > MAX_SIDE or (not row["closed"] and len(_cells(found[-1])) > MAX_SIDE):
            raise ParseError(LEVEL_TOO_LARGE, lines[0])
        if not row["closed"]:
            break
    else:
        if text.startswith("]", place):
            return BoardText([_cells(cells) for cells in found], lines), place + 1
    if place == len(text):
        raise ParseError("the array is cut off: a ']' is missing", lines[-1])
    stray = text[place : place + 12].split("\n")[0]
    raise ParseError(f"expected a symbol in quotes or a bracket, not {stray!r}", line)


def _cells(row: str) -> list[str]:
    cells = filter(None, _CELL.findall(row))
    return [cell if cell.isdigit() else cell[1:-1].strip() or " " for cell in cells]


def _draft(board: BoardText, legend: Legend) -> Draft:
    width, height = max(map(len, board.rows)), len(board.rows)
    stacks = [legend[symbol] for row in board.rows for symbol in (*row, *" " * (width - len(row)))]
    is_open = [_OPEN.issuperset(stack) for stack in stacks]
    wrap = any(is_open[x] and is_open[x - width] for x in range(width)) or any(
        is_open[y * width] and is_open[y * width + width - 1] for y in range(height)
    )
    _add_actors(stacks, is_open, width, wrap, board.lines[0])
    rows, symbols = symbolised(stacks, width)
    settings = {"pace": "realtime", "wrap": True} if wrap else {"pace": "realtime"}
    return Draft("", tuple(rows), symbols, settings=settings, line=board.lines[0])


def _add_actors(
    stacks: list[Stack], is_open: list[bool], width: int, wrap: bool, line: int
) -> None:
    """The array has none, unless `--legend` gave it some."""
    start = next((cell for cell, stack in enumerate(stacks) if "player" in stack), None)
    if start is None:
        if not any(is_open):
            raise ParseError("the array has no open cell for the player", line)
        start = is_open.index(True)
        stacks[start] = (*stacks[start], "player")
    if all(map(_GHOSTS.isdisjoint, stacks)):
        for cell in _nearest_first(start, is_open, width, wrap)[1:][-_GHOSTS_ADDED:]:
            stacks[cell] = (*stacks[cell], "ghost")


def _nearest_first(start: int, is_open: list[bool], width: int, wrap: bool) -> list[int]:
    """Not `Grid.flood`: this order places the ghosts, and so is part of a level's saved key."""
    height = len(is_open) // width
    unseen = is_open.copy()
    unseen[start] = False
    reached = [start]
    for cell in reached:
        y, x = divmod(cell, width)
        for to_x, to_y in ((x - 1, y), (x, y - 1), (x + 1, y), (x, y + 1)):
            beside = to_y % height * width + to_x % width
            if unseen[beside] and (wrap or (0 <= to_x < width and 0 <= to_y < height)):
                unseen[beside] = False
                reached.append(beside)
    return reached
