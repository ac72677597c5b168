"""The board: its walls, and which entities are in which cell."""

from collections.abc import Callable, Iterator
from itertools import compress, count

from components.values import DIRECTIONS, Direction

OFF_BOARD = -1


class Grid:
    """A cell is the number `y * width + x`. Only the `World` changes `occupants`."""

    def __init__(self, width: int, height: int, wrap: bool) -> None:
        self.width = width
        self.height = height
        self.walls = bytearray(width * height)
        # In order of id, so that rules see the same order after an undo.
        self.occupants: list[tuple[int, ...]] = [()] * (width * height)
        # For each of the level's patterns, the cells and kinds that a refill lays.
        self.patterns: list[list[tuple[int, str]]] = []
        self.next = _neighbour_tables(width, height, wrap)
        self._wall_points: frozenset[tuple[int, int]] | None = None

    def wall_points(self) -> frozenset[tuple[int, int]]:
        """The `(x, y)` of every wall."""
        if self._wall_points is None:
            self._wall_points = frozenset(map(self.xy, compress(count(), self.walls)))
        return self._wall_points

    def cell(self, x: int, y: int) -> int:
        return y * self.width + x

    def xy(self, cell: int) -> tuple[int, int]:
        return cell % self.width, cell // self.width

    def contains(self, x: int, y: int) -> bool:
        return 0 <= x < self.width and 0 <= y < self.height

    def move(self, entity: int, origin: int | None, target: int | None) -> None:
        """Note that an entity has changed cells. None stands for nowhere."""
        occupants = self.occupants
        if origin is not None:
            here = occupants[origin]
            if len(here) == 1:
                occupants[origin] = ()
            else:
                place = here.index(entity)
                occupants[origin] = here[:place] + here[place + 1 :]
        if target is not None:
            there = occupants[target]
            occupants[target] = tuple(sorted((*there, entity))) if there else (entity,)

    def neighbours(self, cell: int) -> list[int]:
        return [side for way in DIRECTIONS if (side := self.next[way][cell]) != OFF_BOARD]

    def distance(self, first: int, second: int) -> int:
        """Steps from one cell to the other on an empty board that does not wrap."""
        width = self.width
        return abs(first % width - second % width) + abs(first // width - second // width)

    def flood(self, start: int, is_open: Callable[[int], bool] | None = None) -> Iterator[int]:
        """The cells that no wall parts from `start`, nearest first."""
        found, seen = [start], {start}
        for cell in found:
            yield cell
            for side in self.neighbours(cell):
                if side not in seen and not self.walls[side] and (not is_open or is_open(side)):
                    seen.add(side)
                    found.append(side)


def _neighbour_tables(width: int, height: int, wrap: bool) -> dict[Direction, list[int]]:
    cells = list(range(width * height))
    left, right = cells[-1:] + cells[:-1], cells[1:] + cells[:1]
    left[::width] = cells[width - 1 :: width] if wrap else [OFF_BOARD] * height
    right[width - 1 :: width] = cells[::width] if wrap else [OFF_BOARD] * height
    up = (cells[-width:] if wrap else [OFF_BOARD] * width) + cells[:-width]
    down = cells[width:] + (cells[:width] if wrap else [OFF_BOARD] * width)
    return {"left": left, "up": up, "right": right, "down": down}
