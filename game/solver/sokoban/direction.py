"""The puzzle seen from one end: pushing crates to the goals, or pulling them back to the start."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property

from game.solver.sokoban.board import Board, Pushes, cells_of
from game.solver.sokoban.bounds import distances
from game.solver.sokoban.macros import Layout
from game.solver.sokoban.pruning import Pruner


class Direction:
    """Where the crates start, where they must go, and what they can do on the way.

    Pulling is only for a board with no spare crate.
    """

    def __init__(self, board: Board, pruner: Pruner, *, pulling: bool) -> None:
        self.board = board
        self.pulling = pulling
        self._pruner = pruner
        self.starts = board.goals if pulling else board.crates
        self.targets = board.crates if pulling else board.goals
        self.live = (
            board.spread(board.crates, board.floor, pulling=False) if pulling else pruner.live
        )
        # For each cell, those where another crate would keep one here from every target.
        self.blockers: dict[int, int] = defaultdict(int)

    @cached_property
    def rings(self) -> list[int]:
        """The live cells by their distance to a target. Where only a spare crate can go is last."""
        rings = []
        for ring in self.board.rings(self.targets, self.board.floor, pulling=not self.pulling):
            rings.append(ring)
            self.board.budget.check(self.board.bitboard_size)
        return [*rings, self.live & ~sum(rings)]

    @cached_property
    def distance(self) -> dict[int, int]:
        found = distances(self.board, self.targets, pulling=self.pulling)
        return defaultdict(lambda: len(self.rings) - 1, found)

    @cached_property
    def depth(self) -> dict[int, int]:
        """How far each cell is from where any crate that has to move starts."""
        found = distances(self.board, self.starts & ~self.targets, pulling=not self.pulling)
        return defaultdict(int, found)

    def survey(self) -> Iterator[None]:
        """Fill in `blockers`, a cell at a time."""
        board, targets = self.board, self.targets & ~self.starts
        usual = self.basin(targets, 0, board.floor) & self.live & ~targets
        for cell in cells_of(self.live & ~targets):
            crate = 1 << cell
            for other in cells_of(usual & ~(self.basin(targets, crate, board.floor) | crate)):
                board.budget.check(0 if other in self.blockers else 100 + board.bitboard_size)
                self.blockers[other] |= crate
            board.work += 1
            yield

    def basin(self, cells: int, crates: int, reach: int) -> int:
        """From where a crate can pass `crates` to `cells`, leaving the player in `reach`."""
        layout, floor = Layout(self.board, crates), self.board.floor
        return layout.range_of(cells, reach & ~crates, floor, pulling=not self.pulling).cells

    def first_reaches(self) -> Iterable[int]:
        """Where the player may be at the start. Nothing says where a solution leaves them."""
        board = self.board
        return board.regions(board.floor ^ board.goals) if self.pulling else [board.reach]

    def movable(self, crates: int, reach: int) -> int:
        room, found = self.live & ~crates, 0
        for step in (1, self.board.stride):
            if self.pulling:
                ways = room & reach
                found |= (ways & reach >> step) >> step | (ways & reach << step) << step
            else:
                found |= reach << step & room >> step | reach >> step & room << step
        return found & crates

    def moves(self, crates: int, reach: int, *, is_whole: bool = True) -> Pushes:
        """The single pushes or pulls that are worth trying, for all the crates or a few alone."""
        if self.pulling:
            return self.board.pulls(crates, reach, self.live)
        return self._pruner.pushes(crates, reach, is_whole=is_whole)

    def reach_after(self, crates: int, reach: int, old: int, new: int) -> int:
        """Where the player can walk after the single push or pull that led to `crates`."""
        player = 2 * new - old if self.pulling else old
        return self.board.reach_after(reach, self.board.floor ^ crates, player, new)

    def room(self, crates: int) -> int:
        """Where a crate may go."""
        return self.live if self.pulling else self._pruner.live_squares(crates)

    def is_stuck(self, crates: int) -> bool:
        """Whether some of these crates can never get to a target, whatever others there are."""
        if not self.pulling:
            return bool(self._pruner.is_frozen_off_goal(crates) or crates & ~self.room(crates))
        floor, stride = self.board.floor, self.board.stride
        while True:
            free = floor ^ crates
            across, along = free & free >> 1, free & free >> stride
            loose = crates & (across >> 1 | across << 2 | along >> stride | along << 2 * stride)
            if not loose:
                return bool(crates & ~self.targets)
            crates ^= loose

    def is_lost(self, crates: int, reach: int, moved: int) -> bool:
        """As `is_stuck`, with the tests that need the whole position."""
        if self.pulling:
            return self.is_stuck(crates)
        return self._pruner.is_lost(crates, reach, moved) or self._pruner.is_short_of_crates(crates)
