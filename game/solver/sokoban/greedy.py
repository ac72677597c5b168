"""Greedy search over single pushes or pulls, guided by the matching bound."""

from collections.abc import Iterator
from heapq import heappush
from itertools import count

from game.solver.queues import RotatingQueue
from game.solver.sokoban.board import Trail, position_key
from game.solver.sokoban.bounds import NEVER, Bound, lower_bound
from game.solver.sokoban.direction import Direction
from game.solver.sokoban.patterns import Patterns

# An expanded position: its crates, the player's reach, its bound, its trail and that one's length.
_Position = tuple[int, int, Bound, Trail, int]
# Rank, tie-break, position, the crate's old and new cell, the rank at first, file.
_Entry = tuple[int, int, _Position, int, int, int, int]

_GREED = 6  # How much more the pushes left count than those made.
_POSITIONS_PER_STUDY = 16


def positions(direction: Direction, repeated: int = 0) -> Iterator[tuple[int, int, Trail]]:
    """The crates, reach and trail of each new position. Running out of them is a proof.

    Moves wait in files, by how many crates are home. Most are never tried, so they are ranked by a
    quick estimate, and the position after them is worked out only when they come up. A move drops
    back by `repeated` for each doubling of the tries of its like. Then it also learns deadlocks.
    """
    board, targets, pulling = direction.board, direction.targets, direction.pulling
    queue: RotatingQueue[_Entry] = RotatingQueue()
    newest_first = count(0, -1)
    seen: set[int] = set()
    patterns = Patterns(direction)
    tries: dict[tuple[int, int, int, int], int] = {}

    def expand(position: _Position) -> None:
        crates, reach, bound, _, depth = position
        moves = direction.moves(crates, reach) if bound.pushes < NEVER else []
        board.budget.count_state(260 + 3 * board.bitboard_size + bound.size + 210 * len(moves))
        board.work += (1 if pulling else 3) + crates.bit_count() // 16
        heap = queue.heap(file := (crates & targets).bit_count())
        for old, new in moves:
            rank = _GREED * bound.estimate(old, new) + depth
            heappush(heap, (rank, next(newest_first), position, old, new, rank, file))

    crates = direction.starts
    bound = lower_bound(board, crates, targets, pulling=pulling)
    for reach in direction.first_reaches():
        if targets & ~crates:  # Otherwise a push is due, and coming back here wins.
            seen.add(position_key(crates, reach))
            yield crates, reach, None
        expand((crates, reach, bound, None, 0))
    while entry := queue.pop():
        board.budget.check()
        rank, _, position, old, new, first_rank, file = entry
        crates, reach, bound, trail, depth = position
        crates ^= 1 << old | 1 << new
        if repeated:
            like = (file, old, new, board.near(new, crates))
            tried = tries.get(like, 0)
            if (due := first_rank + repeated * tried.bit_length()) > rank:
                heappush(queue.heap(file), (due, next(newest_first), *entry[2:]))
                continue
            tries[like] = tried + 1
        reach = direction.reach_after(crates, reach, old, new)
        key = position_key(crates, reach)
        if key in seen:
            continue
        seen.add(key)
        board.budget.check(150 + board.bitboard_size)
        board.work += 1
        if repeated and not len(seen) % _POSITIONS_PER_STUDY:
            patterns.study(crates, reach, list(board.regions(board.floor ^ crates ^ reach)))
        if not (patterns.is_completed(crates, reach, new) or direction.is_lost(crates, reach, new)):
            trail = (trail, new, old, new) if pulling else (trail, old, new, old)
            yield crates, reach, trail
            expand((crates, reach, bound.after(old, new), trail, depth + 1))
