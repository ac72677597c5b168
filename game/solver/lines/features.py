"""Feature-space search, for boards with many blocks and far to go. It never proves anything.

A move takes one block as far as it likes, or a line straight on. Positions are filed by how many
targets are left and how many parts of the floor are closed off, and each file gets its turn. Within
a file, the move comes first that has strayed least often from the advice.
"""

from collections.abc import Iterator
from heapq import heappush
from itertools import count

from game.solver.lines.board import Board
from game.solver.lines.estimate import Estimator
from game.solver.lines.matching import NEVER
from game.solver.lines.memo import Memo
from game.solver.lines.moves import Move, Moves
from game.solver.lines.packing import Packing
from game.solver.lines.position import Position, Search, Share, Trail, unwound
from game.solver.queues import RotatingQueue

_TRIES = 3  # Of the best moves for one purpose, in case they are lost or known.


class FeatureSearch:
    """A move is planned loosely, and played push by push only if it comes up. The first position in
    each file is shared.
    """

    def __init__(self, board: Board, estimator: Estimator, share: Share) -> None:
        self._board = board
        self._estimator = estimator
        self._packings: Memo[int, Packing] = Memo(
            lambda targets: Packing(board, estimator.relaxation, targets)
        )
        self._seen: set[tuple[tuple[int, ...], int]] = set()
        self._queue: RotatingQueue[tuple[int, Move, Position, Trail]] = RotatingQueue()
        self._newest_first = count(0, -1)
        self._share = share
        self._files: set[tuple[int, int]] = set()

    def run(self) -> Search:
        board = self._board
        self._expand(board.start, None, 0)
        while entry := self._queue.pop():
            strays, move, position, trail = entry
            if played := self._play(position, trail, move):
                if board.is_won(played[0]):
                    return board.spell(played[1])
                self._expand(*played, strays)
            yield
        return None

    def _expand(self, position: Position, trail: Trail, strays: int) -> None:
        board = self._board
        self._seen.add((position.pieces, position.reach))
        estimate = self._estimator.estimate(position)
        if estimate is None or estimate.left == NEVER:
            return
        packings = [self._packings[each] for each in (board.layout.goals, *estimate.plates)]
        planner = Moves(board, position, estimate, packings, self._newest_first)
        now, moves = planner.none, sorted(planner)
        advised = {move.order for move in self._advised(position, now, moves)}
        if (file := (now.left, now.parts)) not in self._files:
            self._files.add(file)
            self._share(position, trail)
        heap = self._queue.heap(file)
        for move in moves:
            heappush(heap, (strays + (move.order not in advised), move, position, trail))
        board.budget.count_state(board.position_size)
        board.work += len(moves) / 7

    def _play(self, position: Position, trail: Trail, move: Move) -> tuple[Position, Trail] | None:
        """None if the move cannot be made after all, or leads nowhere new."""
        board = self._board
        for push in unwound(move.pushes):
            if push != board.push(position, *push[:2]):
                return None
            position, trail = board.after(position, push), (trail, push)
        return None if (position.pieces, position.reach) in self._seen else (position, trail)

    def _advised(self, position: Position, now: Move, moves: list[Move]) -> Iterator[Move]:
        """The best moves that pack, join up the floor, open new ground, clear a way or gain."""
        unexplored = ~(position.reach | position.blocks)
        harmless = [move for move in moves if move.parts <= now.parts]
        for suited in (
            [move for move in harmless if move.left < now.left],
            [move for move in harmless if move.parts < now.parts],
            [move for move in harmless if move.reach & unexplored],
            [move for move in harmless if move.in_the_way < now.in_the_way],
            [move for move in harmless if move.distance < now.distance],
        ):
            for move in suited[:_TRIES]:
                played = self._play(position, None, move)
                if played and self._estimator.estimate(played[0]):
                    yield move
                    break
