"""A* over pushes, for the fewest pushes or the fewest moves."""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import count

from game.solver.sokoban.board import Board, Move, Trail, position_key, unwind
from game.solver.sokoban.bounds import NEVER, Bound, lower_bound
from game.solver.sokoban.pruning import Pruner

# An expanded position: its crates, the player's reach, its bound and its trail.
_Position = tuple[int, int, Bound, Trail]


def shortest(board: Board, pruner: Pruner, *, count_walks: bool) -> list[Move] | None:
    """The cheapest solution, or None if there is none. A push costs 1, and so may each step."""
    # Entries are ranked by cost plus bound, then by bound. They go in with a quick estimate of
    # the bound, and go back in if the true one turns out higher.
    queue: list[tuple[int, int, int, _Position, int, int]] = []
    newest_first = count(0, -1)
    done: set[int] = set()

    def expand(position: _Position, player: int, cost: int) -> None:
        crates, reach, bound, _ = position
        if count_walks:
            options = [
                (steps, old, new)
                for steps, old, new in _walks_and_pushes(board, pruner, crates, reach, player)
                if _exact_key(crates ^ 1 << old | 1 << new, old) not in done
            ]
        else:
            options = [(1, old, new) for old, new in pruner.pushes(crates, reach)]
        for steps, old, new in options:
            left = bound.estimate(old, new)
            heappush(queue, (cost + steps + left, left, next(newest_first), position, old, new))
        board.budget.count_state(260 + 3 * board.bitboard_size + bound.size + 200 * len(options))

    bound = lower_bound(board, board.crates, board.goals)
    expand((board.crates, board.reach, bound, None), board.player, 0)
    while queue and queue[0][0] < NEVER:
        total, left, tie, parent, old, new = heappop(queue)
        crates, reach, bound, trail = parent
        crates ^= 1 << old | 1 << new
        if not board.goals & ~crates:
            return unwind((trail, old, new, old))
        board.budget.check()
        reach = board.reach_after(reach, board.floor ^ crates, old, new)
        key = _exact_key(crates, old) if count_walks else position_key(crates, reach)
        if key in done or pruner.is_lost(crates, reach, new):
            continue
        bound = bound.after(old, new)
        if bound.pushes > left:
            heappush(queue, (total - left + bound.pushes, bound.pushes, tie, parent, old, new))
        else:
            done.add(key)
            expand((crates, reach, bound, (trail, old, new, old)), old, total - left)
    return None


def _exact_key(crates: int, player: int) -> int:
    return position_key(crates, 1 << player)


def _walks_and_pushes(
    board: Board, pruner: Pruner, crates: int, reach: int, player: int
) -> Iterator[tuple[int, int, int]]:
    """Every push with the moves that it takes. Putting a corral first could lengthen the walks."""
    if not pruner.pushes(crates, reach):
        return
    room = pruner.live & ~crates
    unreached = reach & board.stands(crates, room)
    for steps, ring in enumerate(board.walks(player, reach), start=1):
        if ring & unreached:
            board.budget.check()
            for old, new in board.pushes(crates, ring, room):
                yield steps, old, new
            unreached &= ~ring
            if not unreached:
                return
