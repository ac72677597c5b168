"""A* over pushes, for the fewest pushes or the fewest moves."""

from heapq import heappop, heappush
from itertools import count

from game.solver.lines.board import Board
from game.solver.lines.estimate import Estimator
from game.solver.lines.position import Position, Push, Trail
from game.solver.sokoban.board import cells_of


def shortest(board: Board, *, count_walks: bool) -> str | None:
    """The cheapest solution, or None if there is none. A push costs 1, and so may each step."""
    estimator = Estimator(board)
    # By cost plus bound, then the costliest. An entry with no push is a win.
    queue: list[tuple[int, int, int, Position, Trail, Push | None]] = []
    newest_first = count(0, -1)
    costs: dict[tuple[tuple[int, ...], int], int] = {}
    bounds: dict[tuple[tuple[int, ...], int], int | None] = {}

    def expand(position: Position, trail: Trail, cost: int) -> None:
        layout = position.pieces, position.reach
        if layout not in bounds:
            bounds[layout] = estimator.least_pushes(position)
        if (bound := bounds[layout]) is None:
            return
        is_won = board.is_won(position) and not (board.is_push_due and trail is None)
        pushes = board.pushes(position, position.reach)
        walks = _walks(board, position, {push[0] for push in pushes}) if count_walks else {}
        if is_won:
            last = position.uncovered.bit_length() - 1
            paid = cost + (_walks(board, position, {last})[last] if count_walks and last > 0 else 0)
            heappush(queue, (paid, -paid, next(newest_first), position, trail, None))
        for push in pushes:
            paid = cost + walks.get(push[0], 0) + 1
            rank = paid + max(bound - 1, 0)
            heappush(queue, (rank, -paid, next(newest_first), position, trail, push))
        board.budget.count_state(board.position_size + 420 * len(pushes))

    expand(board.start, None, 0)
    while queue:
        board.budget.check()
        _, saved, _, position, trail, push = heappop(queue)
        if push is None:
            return board.spell(trail)
        position = board.after(position, push)
        key = position.pieces, position.player if count_walks else position.reach
        if costs.get(key, 1 - saved) > -saved:
            costs[key] = -saved
            expand(position, (trail, push), -saved)
    return None


def _walks(board: Board, position: Position, cells: set[int]) -> dict[int, int]:
    """The steps to each of some cells that the player can reach."""
    found, wanted = {}, sum(1 << cell for cell in cells)
    for steps, ring in enumerate(board.walks(position)):
        if hits := ring & wanted:
            found.update(dict.fromkeys(cells_of(hits), steps))
            wanted ^= hits
        if not wanted:
            break
    return found
