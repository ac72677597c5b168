"""The cells that a tool covers, as runs along rows: a fill of the largest board is 512 of them."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from game.editor.page import Rows

Point = tuple[int, int]


class Run(NamedTuple):
    """The cells of row `y` from `start` up to `stop`."""

    y: int
    start: int
    stop: int


def runs_of(points: Iterable[Point]) -> list[Run]:
    return [Run(y, x, x + 1) for x, y in points]


def line(start: Point, end: Point) -> list[Point]:
    """With no diagonal step, so that a wall drawn in a hurry has no gap."""
    (x, y), across, down = start, abs(end[0] - start[0]), abs(end[1] - start[1])
    points = [start]
    while (x, y) != end:
        if (2 * abs(x - start[0]) + 1) * down < (2 * abs(y - start[1]) + 1) * across:
            x += 1 if end[0] > x else -1
        else:
            y += 1 if end[1] > y else -1
        points.append((x, y))
    return points


def box(corner: Point, opposite: Point, hollow: bool = False) -> list[Run]:
    (left, right), (top, bottom) = (sorted(pair) for pair in zip(corner, opposite, strict=True))
    runs = []
    for y in range(top, bottom + 1):
        if hollow and top < y < bottom and right - left > 1:
            runs += runs_of([(left, y), (right, y)])
        else:
            runs.append(Run(y, left, right + 1))
    return runs


def flood(rows: Rows, start: Point, symbols: Collection[str]) -> list[Run]:
    """The cells with one of these symbols that are joined to `start`."""
    marks = {ord(symbol): symbol in symbols for symbol in set("".join(rows))}
    unfilled = [bytearray(f"{row.translate(marks)}\0", "ascii") for row in rows]
    runs, waiting = [], [Run(start[1], start[0], start[0] + 1)]
    while waiting:
        y, x, limit = waiting.pop()
        row = unfilled[y]
        while (x := row.find(1, x, limit)) >= 0:
            left, x = row.rfind(0, 0, x) + 1, row.find(0, x)
            row[left:x] = bytes(x - left)
            runs.append(Run(y, left, x))
            waiting += (Run(side, left, x) for side in (y - 1, y + 1) if 0 <= side < len(rows))
    return runs
