"""How far a position has come, by an order in which the targets are to be filled."""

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


class Staged:
    """A plan whose stages, given last first, each fill some cells. One may empty a cell too."""

    def __init__(self, direction: Direction, stages: list[Stage]) -> None:
        self._stages = []
        left = basin = 0
        for before, after, reach in stages:
            wanted = after & ~before
            left += wanted.bit_count()
            if not before & ~after:
                basin |= direction.basin(wanted, before, reach)
            self._stages.append((before, reach, wanted, left, basin & ~direction.targets))

    def progress(self, crates: int, reach: int, sinks: int) -> Progress:
        for stage in self._stages:
            if stage[0] & crates == stage[0] and stage[1] & reach:
                break
        before, _, wanted, left, basin = stage
        filled = wanted & crates
        return Progress(left - filled.bit_count(), wanted ^ filled, before | filled, basin)


class Draining:
    """An easier puzzle: a target with no crate at first is a sink, which swallows one."""

    def __init__(self, direction: Direction) -> None:
        self._lasting = direction.targets & direction.starts
        self._elsewhere = ~direction.starts

    def progress(self, crates: int, reach: int, sinks: int) -> Progress:
        empty = self._lasting & ~crates
        left = 2 * (sinks & ~crates).bit_count() + empty.bit_count()
        return Progress(left, sinks | empty, self._lasting & crates, self._elsewhere)
