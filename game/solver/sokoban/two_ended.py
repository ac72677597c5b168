"""Greedy search that pushes from the start and pulls from the goals until the two meet."""

from collections.abc import Generator
from heapq import heappush
from itertools import count

from game.solver.queues import RotatingQueue
from game.solver.sokoban.board import Board, Pushes, Trail, position_key, unwind
from game.solver.sokoban.bounds import NEVER, Bound, lower_bound
from game.solver.sokoban.pruning import Pruner

# Yields the work done since it last did; returns a solution, or None once there can be none.
Search = Generator[int, None, Pushes | None]

# An expanded position: its crates, the player's reach, its bound, its trail and that one's length.
_Position = tuple[int, int, Bound, Trail, int]

_GREED = 6  # How much more the pushes left count than those made.


class _Frontier:
    """Moves waiting to be tried, filed by how many crates are home. Most never are, so they are
    ranked by a quick estimate, and the position after them is worked out only when they come up.
    """

    def __init__(self, board: Board, targets: int) -> None:
        self._board = board
        self._targets = targets
        self._queue: RotatingQueue[tuple[int, int, _Position, int, int]] = RotatingQueue()
        self._newest_first = count(0, -1)
        self.pop = self._queue.pop

    def add(self, position: _Position, moves: Pushes) -> None:
        crates, _, bound, _, depth = position
        board = self._board
        board.budget.count_state(260 + 3 * board.bitboard_size + bound.size + 190 * len(moves))
        if bound.pushes < NEVER:
            heap = self._queue.heap((crates & self._targets).bit_count())
            for old, new in moves:
                rank = _GREED * bound.estimate(old, new) + depth
                heappush(heap, (rank, next(self._newest_first), position, old, new))


class TwoEnded:
    """Bidirectional search. Either end, once exhausted, proves that there is no solution."""

    def __init__(self, board: Board, pruner: Pruner) -> None:
        self._board = board
        self._pruner = pruner
        self._pushed: dict[int, Trail] = {}
        self._pulled: dict[int, Trail] = {}
        if board.goals & ~board.crates:  # Otherwise a push is due, and coming back here wins.
            self._pushed[position_key(board.crates, board.reach)] = None

    def finish(self, key: int, crates: int, trail: Trail) -> Pushes | None:
        """The whole solution, if the position after `trail` is won or known from the far end."""
        if not self._board.goals & ~crates:
            return unwind(trail)
        if key in self._pulled:
            return _join(trail, self._pulled[key])
        return None

    def forward(self) -> Search:
        board, pruner, seen = self._board, self._pruner, self._pushed
        crates, reach = board.crates, board.reach
        frontier = _Frontier(board, board.goals)
        bound = lower_bound(board, crates, board.goals)
        frontier.add((crates, reach, bound, None, 0), pruner.pushes(crates, reach))
        while entry := frontier.pop():
            board.budget.check()
            _, _, (crates, reach, bound, trail, depth), old, new = entry
            crates ^= 1 << old | 1 << new
            reach = board.reach_after(reach, board.floor ^ crates, old, new)
            key = position_key(crates, reach)
            if key in seen:
                continue
            seen[key] = trail = (trail, old, new)
            if solution := self.finish(key, crates, trail):
                return solution
            if pruner.is_lost(crates, reach, new):
                board.budget.check(150 + board.bitboard_size)
            else:
                position = (crates, reach, bound.after(old, new), trail, depth + 1)
                frontier.add(position, pruner.pushes(crates, reach))
                yield 2
        return None

    def backward(self) -> Search:
        """Only for a board with no spare crate, and with an open goal."""
        board, seen = self._board, self._pulled
        live = board.spread(board.crates, board.floor, pulling=False)
        frontier = _Frontier(board, board.crates)
        crates = board.goals
        bound = lower_bound(board, crates, board.crates, pulling=True)
        for reach in board.regions(board.floor ^ crates):
            seen[position_key(crates, reach)] = None
            frontier.add((crates, reach, bound, None, 0), board.pulls(crates, reach, live))
            yield 1
        while entry := frontier.pop():
            board.budget.check()
            _, _, (crates, reach, bound, trail, depth), old, new = entry
            crates ^= 1 << old | 1 << new
            reach = board.reach_after(reach, board.floor ^ crates, 2 * new - old, new)
            key = position_key(crates, reach)
            if key in seen:
                continue
            seen[key] = trail = (trail, old, new)
            if key in self._pushed:
                return _join(self._pushed[key], trail)
            position = (crates, reach, bound.after(old, new), trail, depth + 1)
            frontier.add(position, board.pulls(crates, reach, live))
            yield 2
        return None


def _join(pushed: Trail, pulled: Trail) -> Pushes:
    return unwind(pushed) + [(new, old) for old, new in reversed(unwind(pulled))]
