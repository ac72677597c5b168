"""Resize and crop a board."""

from collections.abc import Collection
from typing import NamedTuple

from game.editor.page import Rows
from game.formats.limits import MAX_SIDE
from resources.errors import InputError


class Growth(NamedTuple):
    """How many cells each side moves outward. Less than 0 cuts cells off."""

    left: int = 0
    top: int = 0
    right: int = 0
    bottom: int = 0


def resized(rows: Rows, growth: Growth, floor: str, walls: Collection[str] = ()) -> Rows:
    """A side that is all `walls` moves with its edge, so that a closed room stays closed."""
    width = len(rows[0]) + growth.left + growth.right
    height = len(rows) + growth.top + growth.bottom
    if not (1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE):
        raise InputError(f"A side is from 1 to {MAX_SIDE} cells long")
    rows = _both_ends(rows, growth.top, growth.bottom, floor, walls)
    if growth.left or growth.right:
        rows = _turned(_both_ends(_turned(rows), growth.left, growth.right, floor, walls))
    return rows


def crop(rows: Rows, floors: Collection[str]) -> Growth:
    """What cuts off the bare floor around everything else."""
    bare = "".join(floors)
    used = [y for y, row in enumerate(rows) if row.strip(bare)]
    if not used:
        return Growth()
    left = max(len(row.lstrip(bare)) for row in rows) - len(rows[0])
    right = max(len(row.rstrip(bare)) for row in rows) - len(rows[0])
    return Growth(left, -used[0], right, used[-1] + 1 - len(rows))


def _both_ends(rows: Rows, first: int, last: int, floor: str, walls: Collection[str]) -> Rows:
    if first > last:  # Grow before cutting, or nothing might be left in between.
        return _both_ends(rows[::-1], last, first, floor, walls)[::-1]
    return _at_end(_at_end(rows, last, floor, walls)[::-1], first, floor, walls)[::-1]


def _at_end(rows: Rows, count: int, floor: str, walls: Collection[str]) -> Rows:
    is_walled = min(len(rows), len(rows) + count) > 1 and all(each in walls for each in rows[-1])
    inner, wall = (rows[:-1], rows[-1:]) if is_walled else (rows, ())
    if count <= 0:
        return (*inner[: len(inner) + count], *wall)
    added = [floor] * len(rows[0])
    for side in (0, -1):
        if len(added) > 2 and all(row[side] in walls for row in rows):
            added[side] = rows[-1][side]
    return (*inner, *["".join(added)] * count, *wall)


def _turned(rows: Rows) -> Rows:
    return tuple(map("".join, zip(*rows, strict=True)))
