"""Deadlocks learnt during a search: groups of crates that are lost even alone on the board."""

from collections import defaultdict
from collections.abc import Generator, Iterable
from heapq import heappop, heappush

from game.solver.sokoban.board import cells_of, position_key
from game.solver.sokoban.direction import Direction
from game.solver.sokoban.macros import Layout

_MOST_POSITIONS = 1000  # A group that takes longer to judge gets the benefit of the doubt.
_MOST_POSITIONS_TO_SHRINK = 30
_STEPS_PER_SIGHTING = 2

_Group = tuple[int, int]  # Some crates, and where the player could walk were there no others.
_Trial = Generator[None, None, bool]  # Takes a step at a time. Returns whether a group is lost.


class Patterns:
    """Tries the crates round each corral by a search of their own, and keeps those that fail.

    Each sighting of a group pays for a little of its trial, so the effort goes where the main
    search spends its time.
    """

    def __init__(self, direction: Direction) -> None:
        self.direction = direction
        self._board = direction.board
        self.learnt: list[_Group] = []
        self._by_cell: dict[int, list[_Group]] = defaultdict(list)
        self._verdicts: dict[int, bool] = {}
        self._trials: dict[int, _Trial] = {}
        self._kernels: dict[int, _Group] = {}

    def is_completed(self, crates: int, reach: int, moved: int) -> bool:
        """Whether the crate that came to `moved` is part of a known deadlock."""
        return _holds_any(crates, reach, self._by_cell[moved])

    def is_matched(self, crates: int, reach: int, known: int) -> bool:
        """Whether a position holds a deadlock other than the first `known`."""
        return _holds_any(crates, reach, self.learnt[known:])

    def study(self, crates: int, reach: int, corrals: list[int]) -> bool:
        """Take each corral's trial some steps on. True if the position is now known to be lost."""
        board = self._board
        if board.spare:
            return False
        for corral in corrals:
            fence = board.around(corral) & crates
            fence |= board.around(fence) & crates
            if fence & ~self.direction.targets and self._try(fence, reach):
                return True
        return False

    def _try(self, crates: int, reach: int) -> bool:
        board = self._board
        reach = board.flood(reach, board.floor ^ crates)
        key = position_key(crates, reach)
        if key not in self._verdicts:
            if key not in self._trials:
                self._trials[key] = self._learn(crates, reach)
                board.budget.check(1000)
            try:
                for _ in range(_STEPS_PER_SIGHTING):
                    next(self._trials[key])
            except StopIteration as finished:
                del self._trials[key]
                self._verdicts[key] = finished.value
        return self._verdicts.get(key, False)

    def _learn(self, crates: int, reach: int) -> _Trial:
        """If the group is lost, keep as few of its crates as are still lost."""
        board = self._board
        if not (yield from self._is_lost(crates, reach, _MOST_POSITIONS)):
            return False
        self._verdicts[position_key(crates, reach)] = True
        crates, reach = self._kernel(crates, reach)
        for cell in cells_of(crates):
            if crates >> cell & 1:
                fewer = crates ^ 1 << cell
                wider = board.flood(reach, board.floor ^ fewer)
                for _ in self._is_lost(fewer, wider, _MOST_POSITIONS_TO_SHRINK):
                    pass
                if self._verdicts.get(position_key(*(kernel := self._kernel(fewer, wider)))):
                    crates, reach = kernel
        if not self.is_matched(crates, reach, 0):
            self.learnt.append(pattern := (crates, reach))
            for cell in cells_of(crates):
                self._by_cell[cell].append(pattern)
        return True

    def _kernel(self, crates: int, reach: int) -> _Group:
        """What is left once every crate that can get to a target has been taken away."""
        board, direction = self._board, self.direction
        live, targets, pulling = direction.live, direction.targets, direction.pulling
        keys = []
        while (key := position_key(crates, reach)) not in self._kernels:
            keys.append(key)
            gone = 0
            if movable := cells_of(direction.movable(crates, reach)):
                board.work += 2
                layout = Layout(board, crates)
                for cell in movable:
                    span = layout.range_of(1 << cell, reach, live, pulling=pulling, until=targets)
                    if span.cells & targets:
                        gone |= 1 << cell
            board.budget.check(200 + 3 * board.bitboard_size)
            if not gone:
                self._kernels[key] = crates, reach
                break
            crates ^= gone
            reach = board.flood(reach, board.floor ^ crates)
        kernel = self._kernels[key]
        self._kernels.update(dict.fromkeys(keys, kernel))
        return kernel

    def _is_lost(self, crates: int, reach: int, limit: int) -> _Trial:
        """Search for a way to get these crates to targets. Taking one away can only help."""
        board, direction, verdicts = self._board, self.direction, self._verdicts
        waiting = [(0, 0, crates, reach, 0)]
        parents: dict[int, int] = {}
        while waiting:
            _, _, crates, reach, parent = heappop(waiting)
            crates, reach = self._kernel(crates, reach)
            key = position_key(crates, reach)
            if key in parents or verdicts.get(key):
                continue
            if key in verdicts or not crates & ~direction.targets:
                while parent:
                    verdicts[parent] = False
                    parent = parents[parent]
                return False
            if len(parents) > limit:
                return False
            parents[key] = parent
            moves = direction.moves(crates, reach, is_whole=False)
            board.budget.check(len(moves) * (150 + 2 * board.bitboard_size))
            for old, new in moves:
                after = crates ^ 1 << old | 1 << new
                if not direction.is_stuck(after):
                    walk = direction.reach_after(after, reach, old, new)
                    if not self.is_completed(after, walk, new):
                        heappush(waiting, (after.bit_count(), -walk.bit_count(), after, walk, key))
            board.work += 2 + len(moves) // 2
            yield
        verdicts.update(dict.fromkeys(parents, True))
        return True


def _holds_any(crates: int, reach: int, patterns: Iterable[_Group]) -> bool:
    for group, zone in patterns:  # noqa: SIM110, as `any` takes twice as long.
        if group & crates == group and zone & reach:
            return True
    return False
