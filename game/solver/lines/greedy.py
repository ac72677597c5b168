"""Best-first search over pushes, for any solution.

Three queues hold the same pushes and take turns, so that each gets past the others' blind spots:
by the estimate, by how seldom the way there has strayed from it, and by novelty.
"""

from collections import defaultdict
from collections.abc import Generator
from heapq import heappush
from itertools import count, cycle
from typing import Any

from game.solver.lines.board import Board, Memo, Position, Trail
from game.solver.lines.estimate import Estimator
from game.solver.queues import RotatingQueue

_GREED = 6  # How much more the pushes left count than those made.
_MOST_LOSS = 3  # A block that is pushed out of its goal's reach may find another.


class GreedySearch:
    """Most pushes never come up, so the position after one is worked out only when it does."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._estimator = Estimator(board)
        self._queues: list[RotatingQueue[tuple[Any, ...]]] = [RotatingQueue() for _ in range(3)]
        self._newest_first = count(0, -1)
        # For each amount left to do: where the player has been, and what each piece has met.
        self._walked: dict[int, int] = defaultdict(int)
        self._met: dict[int, dict[int, int]] = defaultdict(dict)

    def run(self) -> Generator[int, None, str | None]:
        """Yields its work. Returns the moves of a solution, or None if there is none."""
        board, start = self._board, self._board.start
        if not board.is_push_due and board.is_won(start):
            return board.spell(None)
        seen = set() if board.is_push_due else {(start.pieces, start.reach)}
        self._expand(start, None, 0, 0)
        for queue in cycle(self._queues):
            while True:
                if (entry := queue.pop()) is None:
                    return None
                if not (waiting := entry[-1]):
                    continue
                position, trail, push, depth, strays = waiting
                waiting.clear()  # For the other queues.
                board.budget.check()
                board.work += 1
                position = board.after(position, push)
                if (key := (position.pieces, position.reach)) not in seen:
                    break
            seen.add(key)
            if board.is_won(position):
                return board.spell((trail, push))
            self._expand(position, (trail, push), depth, strays)
            yield board.work
            board.work = 0
        return None

    def _expand(self, position: Position, trail: Trail, depth: int, strays: int) -> None:
        board = self._board
        if (estimate := self._estimator.estimate(position)) is None:
            return
        left, distance, errands = estimate
        tables: dict[int, list[Memo[int, int]]] = {}
        for piece, table in errands:
            tables.setdefault(piece, []).append(table)
        pushes = board.pushes(position, position.reach)
        board.budget.count_state(board.position_size + 600 * len(pushes))
        board.work += 4 + len(pushes) // 2
        closed, parts = board.open_floor & ~(position.blocks | position.reach | position.shut), 0
        while closed:
            closed ^= board.flood(closed & -closed, closed)
            parts += 1
        last = trail[1][3][0][1] if trail else 0
        is_new_ground = position.reach & ~self._walked[left]
        self._walked[left] |= position.reach
        met = self._met[left]
        greedy, steady, novel = self._queues
        heaps = greedy.heap(left), steady.heap((left, parts)), novel.heap(0)
        for push in pushes:
            change = 0
            for old, new in push[3]:
                for table in tables.get(old, ()):
                    change += min(table[new] - table[old], _MOST_LOSS)
            guess = distance + change
            strayed = strays + (change >= 0 and push[3][0][0] != last)
            company = met.get(new, 0)
            staleness = 0 if is_new_ground or not company else 1 + (not position.blocks & ~company)
            met[new] = company | position.blocks
            order, waiting = next(self._newest_first), [position, trail, push, depth + 1, strayed]
            heappush(heaps[0], (_GREED * guess + depth, order, waiting))
            heappush(heaps[1], (strayed, guess, order, waiting))
            heappush(heaps[2], (staleness, left, guess, order, waiting))
