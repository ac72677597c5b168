"""What never changes on a board, as bitboards, and where one step leads."""

from dataclasses import dataclass
from typing import NamedTuple

NOWHERE = -1
WAYS = range(4)  # Left, up, right and down.


class Sort(NamedTuple):
    """All that the rules ask about the player or a block. Cells are bitboards."""

    ways: tuple[int, ...]
    weight: int
    enters: tuple[int, ...]  # For each way, the cells that admit it, walls or not.
    portals: int  # Those that take it.
    covers: int
    presses: int


class Channel(NamedTuple):
    """Gates, and the plates that open them."""

    plates: int
    gates: int


class Exit(NamedTuple):
    """Where a portal leads."""

    partner: int
    is_beyond: bool


@dataclass(frozen=True)
class Layout:
    """A cell is the number of its bit. There is a margin all round, so that no shift wraps."""

    stride: int
    length: int
    inside: int
    floor: int
    goals: int
    channels: tuple[Channel, ...]
    exits: dict[int, Exit]
    wraps: dict[tuple[int, int], int]  # By cell and way, where a step over the edge comes in.
    sorts: tuple[Sort, ...]  # The player's is first.
    strength: float

    @property
    def steps(self) -> tuple[int, ...]:
        return -1, -self.stride, 1, self.stride

    def grid_cell(self, cell: int) -> int:
        y, x = divmod(cell - self.stride - 1, self.stride)
        return y * (self.stride - 1) + x

    def path(self, sort: Sort, cell: int, way: int, covered: int) -> list[int]:
        """The portals that a step goes into, and then where it ends or `NOWHERE`.

        A portal with a block on it is `covered`, and takes nothing.
        """
        step, portals = self.steps[way], sort.portals & ~covered
        path = [cell := self.wraps.get((cell, way), cell + step)]
        while portals >> cell & 1:
            partner, is_beyond = self.exits[cell]
            if not is_beyond:
                return [*path, partner]
            cell = self.wraps.get((partner, way), partner + step)
            if cell in path:
                return [*path, NOWHERE]
            path.append(cell)
        return path

    def target(self, sort: Sort, cell: int, way: int, covered: int) -> int:
        """Where a step ends, blocks and gates apart, or `NOWHERE` if it is refused."""
        path = self.path(sort, cell, way, covered)
        if path[-1] == NOWHERE or not self.floor >> path[-1] & 1:
            return NOWHERE
        return path[-1] if all(sort.enters[way] >> each & 1 for each in path) else NOWHERE

    def bends(self) -> list[tuple[int, int]]:
        """Each cell and way from which a step may not end in the next cell."""
        before = ((portal - self.steps[way], way) for portal in self.exits for way in WAYS)
        return [*self.wraps, *((cell, way) for cell, way in before if self.inside >> cell & 1)]


def shifted(bits: int, step: int) -> int:
    return bits << step if step > 0 else bits >> -step
