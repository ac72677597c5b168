"""A Sokoban position as plain cells, and as the bitboards that the searches use.

A bitboard is an int with one bit for each cell, so one shift moves every crate at once.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

from game.solver.bitboards import STEPS_BETWEEN_CHECKS, Bitboards
from game.solver.budget import Budget

# A crate is pushed from one cell to another, and the player can then walk to a third.
Move = tuple[int, int, int]
# Moves, each linked to those that were found before it.
Trail: TypeAlias = "tuple[Trail, int, int, int] | None"
Pushes = list[tuple[int, int]]

_HUGE = 4096  # With more cells than this, even a few operations on a bitboard take time.
_MOST_TO_PICK_OFF = 200  # Clearing one bit copies the whole board.


@dataclass(frozen=True)
class Puzzle:
    """Cells are `y * width + x`. It is won by the first push that leaves every goal covered."""

    width: int
    height: int
    walls: frozenset[int]
    crates: frozenset[int]
    goals: frozenset[int]
    player: int


def cells_of(bits: int) -> list[int]:
    """Highest first."""
    if bits.bit_count() > _MOST_TO_PICK_OFF:
        top = bits.bit_length() - 1
        return [top - one.start() for one in re.finditer("1", f"{bits:b}")]
    cells = []
    while bits:
        cells.append(cell := bits.bit_length() - 1)
        bits ^= 1 << cell
    return cells


def position_key(crates: int, reach: int) -> int:
    """Equal for positions that differ only by a walk."""
    return crates << 20 | reach.bit_length()


class Board(Bitboards):
    """The part of a puzzle that the player can get to, with a margin of wall all round."""

    def __init__(self, puzzle: Puzzle, budget: Budget) -> None:
        stride = puzzle.width + 1
        super().__init__(stride, budget)
        self.work = 0  # Done by the searches so far, in units of about 25 microseconds.
        self.steps = (-1, -stride, 1, stride)
        self._width = puzzle.width
        self._length = (puzzle.height + 2) * stride + 2
        self.is_huge = self._length > _HUGE
        self.player = self._index(puzzle.player)
        everywhere = self._bits(range(puzzle.width * puzzle.height))
        self.floor = self.flood(1 << self.player, everywhere & ~self._bits(puzzle.walls))
        crates, goals = self._bits(puzzle.crates), self._bits(puzzle.goals)
        self.crates = crates & self.floor
        self.goals = goals & self.floor
        self.spare = self.crates.bit_count() - self.goals.bit_count()
        self.hopeless = self.spare < 0 or bool(goals & ~self.floor & ~crates)
        self.bitboard_size = 32 + self._length // 7
        self._ring = 7 | 5 << stride | 7 << 2 * stride
        self._cuts: dict[int, bool] = {}
        self.reach = self.flood(1 << self.player, self.floor ^ self.crates)

    @cached_property
    def walls(self) -> int:
        return (1 << self._length) - 1 ^ self.floor

    @cached_property
    def outer_wall(self) -> int:
        return self.island(1, self.walls)

    def _index(self, cell: int) -> int:
        return cell + cell // self._width + self.stride + 1

    def _bits(self, cells: Iterable[int]) -> int:
        digits = bytearray(b"0" * self._length)
        for cell in cells:
            digits[self._index(cell)] = ord("1")
        return int(digits[::-1], 2)

    def near(self, cell: int, bits: int) -> int:
        """Which of the eight cells round `cell` are in `bits`, wherever it is."""
        return bits >> (cell - self.stride - 1) & self._ring

    def regions(self, free: int) -> Iterator[int]:
        while free:
            region = self.flood(free & -free, free)
            free ^= region
            yield region
            if self.is_huge:
                self.budget.check()

    def count_regions(self, free: int) -> int:
        return sum(1 for _ in self.regions(free))

    def may_cut(self, cell: int, free: int) -> bool:
        """Whether a crate on `cell` parts its free neighbours, judging by the cells around it."""
        ring = free >> (cell - self.stride - 1) & self._ring
        cuts = self._cuts.get(ring)
        if cuts is None:
            sides = self.around(2 << self.stride)
            parts = sum(1 for part in self.regions(ring) if part & sides)
            cuts = self._cuts[ring] = parts > 1
        return cuts

    def reach_after(self, reach: int, free: int, player: int, crate: int) -> int:
        """Where the player can walk now that a crate has moved to `crate`, given the old reach."""
        if self.may_cut(crate, free):
            return self.flood(1 << player, free)
        return self.flood(reach & free | 1 << player, free)

    def pushed(self, crates: int, floor: int) -> int:
        """Where one push could take any of `crates`, were each alone on `floor`."""
        stride = self.stride
        across = crates & floor << 1 & floor >> 1
        along = crates & floor << stride & floor >> stride
        return across << 1 | across >> 1 | along << stride | along >> stride

    def pulled(self, crates: int, floor: int) -> int:
        """Where one pull could take any of `crates`, were each alone on `floor`."""
        stride = self.stride
        across = (crates << 1 | crates >> 1) & floor << 1 & floor >> 1
        along = (crates << stride | crates >> stride) & floor << stride & floor >> stride
        return (across | along) & floor

    def rings(self, start: int, floor: int, *, pulling: bool) -> Iterator[int]:
        """The cells that a lone crate reaches from `start` in 0, 1, 2, ... pushes or pulls."""
        move = self.pulled if pulling else self.pushed
        ring = seen = start
        while ring:
            yield ring
            self.budget.check()
            ring = move(ring, floor) & ~seen
            seen |= ring

    def spread(self, start: int, floor: int, *, pulling: bool) -> int:
        return sum(self.rings(start, floor, pulling=pulling))

    def pushes(self, crates: int, reach: int, room: int) -> Pushes:
        """Each (old cell, new cell) of a push from `reach` that lands one of `crates` in `room`."""
        found = []
        for step in (1, self.stride):
            if forth := crates & reach << step & room >> step:
                for cell in cells_of(forth):
                    found.append((cell, cell + step))
            if back := crates & reach >> step & room << step:
                for cell in cells_of(back):
                    found.append((cell, cell - step))
        return found

    def stands(self, crates: int, room: int) -> int:
        """The cells from which a push would land one of `crates` in `room`."""
        cells = 0
        for step in (1, self.stride):
            cells |= (crates & room >> step) >> step | (crates & room << step) << step
        return cells

    def pulls(self, crates: int, reach: int, room: int) -> Pushes:
        """As `pushes`, for a player who backs away with the crate."""
        room &= reach
        found = []
        for step in (1, self.stride):
            if forth := crates & (room & reach >> step) >> step:
                for cell in cells_of(forth):
                    found.append((cell, cell + step))
            if back := crates & (room & reach << step) << step:
                for cell in cells_of(back):
                    found.append((cell, cell - step))
        return found

    def walks(self, start: int, free: int) -> Iterator[int]:
        """The cells that are 0, 1, 2, ... steps from `start`."""
        stride = self.stride
        ring = 1 << start
        while True:
            for _ in STEPS_BETWEEN_CHECKS:
                yield ring
                free ^= ring
                ring = (ring << 1 | ring >> 1 | ring << stride | ring >> stride) & free
                if not ring:
                    return
            self.budget.check()


def unwind(trail: Trail) -> list[Move]:
    """A trail's moves, oldest first."""
    moves = []
    while trail:
        moves.append(trail[1:])
        trail = trail[0]
    return moves[::-1]
