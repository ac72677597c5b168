"""Feature-space search (FESS), for boards with many crates and far to go.

A move takes one crate as far as it likes. Positions are filed by their features (goals filled in
packing order, and how many parts the floor is cut into), and each file gets its turn. Within a
file, the move comes first that has strayed least often from what the advisers suggest.
"""

from collections.abc import Iterator
from heapq import heappush
from itertools import count
from typing import NamedTuple

from game.solver.queues import RotatingQueue
from game.solver.sokoban.board import Board, Trail, cells_of, position_key
from game.solver.sokoban.bounds import distances
from game.solver.sokoban.packing import packing_order
from game.solver.sokoban.pruning import Pruner
from game.solver.sokoban.two_ended import Search, TwoEnded


class _Features(NamedTuple):
    """Less is better, and earlier fields matter more."""

    unpacked: int
    parts: int
    in_the_way: int  # Crates that stand between another crate and every goal.
    distance: int


class _Position(NamedTuple):
    """A node of the search tree."""

    features: _Features
    crates: int
    reach: int
    moved: int
    trail: Trail


class _Shadows(dict[int, int]):
    """For a cell, the cells whose every way to a goal leads through it."""

    def __init__(self, board: Board, live: int) -> None:
        self._board = board
        self._live = live

    def __missing__(self, cell: int) -> int:
        board, crate = self._board, 1 << cell
        shadow = 0
        if not crate & board.goals:
            clear = board.spread(board.goals, board.floor ^ crate, pulling=True)
            shadow = self._live & ~(clear | crate)
            board.budget.check(board.bitboard_size)
        self[cell] = shadow
        return shadow


class FeatureSearch:
    """Feature-space search, only for a board with an open goal."""

    def __init__(self, board: Board, pruner: Pruner, ends: TwoEnded) -> None:
        self._board = board
        self._pruner = pruner
        self._ends = ends
        self._seen: set[int] = set()
        self._order = packing_order(board)
        self._distance = distances(board, board.goals)
        self._shadows = _Shadows(board, pruner.live)

    def run(self) -> Search:
        board, pruner = self._board, self._pruner
        queue: RotatingQueue[tuple[int, _Features, int, _Position]] = RotatingQueue()
        newest_first = count(-1, -1)
        parts = board.count_regions(board.floor ^ board.crates)
        features = _Features(self._unpacked(board.crates), parts, 0, 0)
        start = _Position(features, board.crates, board.reach, board.player, None)
        heappush(queue.heap(None), (0, features, 0, start))
        while entry := queue.pop():
            yield 2
            strayed, features, _, here = entry
            _, crates, reach, moved, trail = here
            key = position_key(crates, reach)
            if key in self._seen:
                continue
            self._seen.add(key)
            if solution := self._ends.finish(key, crates, trail):
                return solution
            if pruner.is_lost(crates, reach, moved) or pruner.is_goal_cut_off(crates):
                continue
            origins = {old for old, _ in pruner.pushes(crates, reach)}
            moves = [move for origin in origins for move in self._moves(here, origin)]
            advised = _advised(here, moves)
            heap = queue.heap((features.unpacked, features.parts))
            for move in moves:
                rank = strayed + (id(move) not in advised)
                heappush(heap, (rank, move.features, next(newest_first), move))
            board.budget.count_state(board.bitboard_size)
            yield len(moves) // 3 + len(origins)
        return None

    def _unpacked(self, crates: int) -> int:
        """How many goals are left, not counting as filled any that was filled out of turn."""
        left = self._board.goals.bit_count()
        for group in self._order:
            filled = group & crates
            left -= filled.bit_count()
            if filled != group:
                break
        return left

    def _moves(self, here: _Position, origin: int) -> Iterator[_Position]:
        """Every new position that comes of pushing only the crate on `origin`."""
        board, pruner, shadows = self._board, self._pruner, self._shadows
        others = here.crates ^ 1 << origin
        floor = board.floor ^ others
        room = pruner.live_squares(here.crates) & floor
        whole = board.flood(here.reach, floor)
        # What the other crates contribute to the features is the same wherever this one goes.
        other_parts = board.count_regions(floor ^ whole)
        unpacked = self._unpacked(others)
        in_the_way = sum(1 for cell in cells_of(others) if shadows[cell] & others)
        distance = here.features.distance - self._distance.get(origin, 0)
        visited = {position_key(origin, here.reach)}
        waiting = [(origin, here.reach, here.trail)]
        for cell, reach, trail in waiting:
            board.budget.check(460 + 2 * board.bitboard_size)
            for step in board.steps:
                new = cell + step
                if not (room >> new & 1 and reach >> cell - step & 1):
                    continue
                crate = 1 << new
                walk, parts = whole ^ crate, other_parts + 1
                if board.may_cut(new, floor):
                    walk = board.flood(1 << cell, walk)
                    parts += board.count_regions(whole ^ crate ^ walk)
                key = position_key(new, walk)
                if key in visited:
                    continue
                visited.add(key)
                crates = others | crate
                if board.around(crate) & others and pruner.is_frozen_off_goal(crates):
                    continue
                pushed = (trail, cell, new)
                waiting.append((new, walk, pushed))
                if position_key(crates, walk) not in self._seen:
                    features = _Features(
                        self._unpacked(crates) if crate & board.goals else unpacked,
                        parts,
                        in_the_way + bool(shadows[new] & others),
                        distance + self._distance.get(new, 0),
                    )
                    yield _Position(features, crates, walk, new, pushed)


def _advised(here: _Position, moves: list[_Position]) -> set[int]:
    """The ids of the best moves that pack, join up the floor, open new ground and clear a way."""
    now = here.features
    unexplored = ~(here.reach | here.crates)
    harmless = [move for move in moves if move.features.parts <= now.parts]
    suggestions = (
        [move for move in harmless if move.features.unpacked < now.unpacked],
        [move for move in harmless if move.features.parts < now.parts],
        [move for move in harmless if move.reach & unexplored],
        [move for move in harmless if move.features.in_the_way < now.in_the_way],
    )
    return {id(min(some, key=lambda move: move.features)) for some in suggestions if some}
