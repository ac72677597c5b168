"""How far a position has come, by an order in which the targets are to be filled."""

from functools import reduce
from operator import or_
from typing import NamedTuple, Protocol

from game.solver.sokoban.direction import Direction


class Progress(NamedTuple):
    """A position, as a plan sees it."""

    left: int  # Steps still to do.
    wanted: int  # Where a crate should go next.
    settled: int  # Crates that are where the plan has them.
    basin: int  # Where the others can wait without being shut out.


class Plan(Protocol):
    """What a feature search works towards."""

    def progress(self, crates: int, reach: int, sinks: int) -> Progress: ...


class Stage(NamedTuple):
    """The crates that are in place before and after a part of a plan, and where the player is."""

    before: int
    after: int
    reach: int
    source: int = 0  # Where its one crate comes from, if that is known.
    harmless: int = 0  # Later stages' cells that may be filled before this one's.


class Staged:
    """A plan whose stages each fill some cells. One may empty a cell too."""

    def __init__(self, direction: Direction, stages: list[Stage]) -> None:
        self._stages = stages[::-1]
        self._basins = []
        basin = 0
        for before, after, reach, _, _ in self._stages:
            if not before & ~after:
                basin |= direction.basin(after & ~before, before, reach)
            self._basins.append(basin & ~direction.targets)
        self._board = direction.board
        self._cells = reduce(or_, (stage.after for stage in stages))
        self._known: dict[tuple[int, int], Progress] = {}

    def progress(self, crates: int, reach: int, sinks: int) -> Progress:
        index = 0
        for before, _, side, _, _ in self._stages:
            if before & crates == before and side & reach:
                break
            index += 1
        key = (index, crates & self._cells)
        if key not in self._known:
            self._known[key] = self._from_stage(*key)
            self._board.budget.check(200 + 3 * self._board.bitboard_size)
        return self._known[key]

    def _from_stage(self, index: int, crates: int) -> Progress:
        left, wanted, settled, allowed = 0, 0, self._stages[index].before, -1
        for before, after, _, _, harmless in self._stages[index::-1]:
            cells = after & ~before
            filled = cells & crates & allowed
            settled |= filled
            if cells != filled:
                left += (cells ^ filled).bit_count()
                wanted |= cells & allowed & ~crates
                allowed &= harmless
        return Progress(left, wanted, settled, self._basins[index])


class Draining:
    """An easier puzzle: a target with no crate at first is a sink, which swallows one."""

    def __init__(self, direction: Direction) -> None:
        self._lasting = direction.targets & direction.starts
        self._elsewhere = ~direction.starts

    def progress(self, crates: int, reach: int, sinks: int) -> Progress:
        empty = self._lasting & ~crates
        left = 2 * (sinks & ~crates).bit_count() + empty.bit_count()
        return Progress(left, sinks | empty, self._lasting & crates, self._elsewhere)
