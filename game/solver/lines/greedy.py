"""Best-first search over pushes. It is complete, so it can prove that there is no solution.

Two queues hold the same pushes and take turns. One goes by the estimate. The other goes by novelty,
which gets it over the plateaus where blocks have only to be moved out of the way.
"""

from collections import defaultdict
from heapq import heappush
from itertools import count, cycle
from typing import Any

from game.solver.lines.board import Board
from game.solver.lines.estimate import Estimator, change
from game.solver.lines.position import Position, Search, Trail
from game.solver.queues import RotatingQueue

_GREED = 6  # How much more the pushes left count than those made.


class GreedySearch:
    """Most pushes never come up, so the position after one is worked out only when it does."""

    def __init__(self, board: Board, estimator: Estimator) -> None:
        self._board = board
        self._estimator = estimator
        self._queues: list[RotatingQueue[tuple[Any, ...]]] = [RotatingQueue(), RotatingQueue()]
        self._newest_first = count(0, -1)
        self._seen: set[tuple[tuple[int, ...], int]] = set()
        # For each amount left to do: where the player has been, and what each piece has met.
        self._walked: dict[int, int] = defaultdict(int)
        self._met: dict[int, dict[int, int]] = defaultdict(dict)

    def run(self) -> Search:
        board = self._board
        self.expand(board.start, None)
        for queue in cycle(self._queues):
            if (entry := queue.pop()) is None:
                break
            if waiting := entry[-1]:
                position, trail, push, depth = waiting
                waiting.clear()  # For the other queue.
                position = board.after(position, push)
                if board.is_won(position):
                    return board.spell((trail, push))
                self.expand(position, (trail, push), depth)
                yield
        return None

    def expand(self, position: Position, trail: Trail, depth: int = 0) -> None:
        """Queue the pushes from a position, which another search may have found."""
        board = self._board
        if (key := (position.pieces, position.reach)) in self._seen:
            return
        self._seen.add(key)
        if (estimate := self._estimator.estimate(position)) is None:
            board.budget.check(board.position_size)
            return
        left, distance, tables, _ = estimate
        pushes = board.pushes(position, position.reach)
        board.budget.count_state(board.position_size + 520 * len(pushes))
        board.work += 0.5 + len(pushes) / 12
        is_new_ground = position.reach & ~self._walked[left]
        self._walked[left] |= position.reach
        met = self._met[left]
        nearest, newest = self._queues[0].heap(left), self._queues[1].heap(None)
        for push in pushes:
            guess, head = distance + change(tables, push[3]), push[3][-1][1]
            # 0 for a block in a new cell, 1 for a new pair of cells, and otherwise 2.
            company = met.get(head, 0)
            staleness = 0 if is_new_ground or not company else 1 + (not position.blocks & ~company)
            met[head] = company | position.blocks
            order, waiting = next(self._newest_first), [position, trail, push, depth + 1]
            heappush(nearest, (_GREED * guess + depth, order, waiting))
            heappush(newest, (staleness, left, guess, order, waiting))
