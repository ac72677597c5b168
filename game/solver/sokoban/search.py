"""Solve a plain Sokoban puzzle: choose the searches, share the time, and spell out the moves."""

from collections.abc import Generator, Iterator

from game.solver.answer import Optimal
from game.solver.budget import Budget
from game.solver.sokoban.board import Board, Move, Puzzle, cells_of
from game.solver.sokoban.macros import route
from game.solver.sokoban.optimal import shortest
from game.solver.sokoban.portfolio import Portfolio
from game.solver.sokoban.pruning import Pruner


def solve_puzzle(puzzle: Puzzle, budget: Budget, optimal: Optimal = None) -> str | None:
    """The moves of a solution, or None as a proof that there is none. May raise `GaveUpError`."""
    search = steps(puzzle, budget, optimal)
    try:
        while True:
            next(search)
    except StopIteration as finished:
        moves: str | None = finished.value
        return moves


def steps(
    puzzle: Puzzle, budget: Budget, optimal: Optimal = None
) -> Generator[int, None, str | None]:
    """`solve_puzzle` in slices, each yielding its work in units of about 50 microseconds.

    An optimal search is one slice.
    """
    board = Board(puzzle, budget)
    if board.hopeless:
        return None
    pruner = Pruner(board)
    if board.crates & ~pruner.live or pruner.is_frozen_off_goal(board.crates):
        return None
    if optimal:
        pushes = shortest(board, pruner, count_walks=optimal == "moves")
    else:
        pushes = yield from Portfolio(board, pruner).run()
    return None if pushes is None else spell(board, pushes)


def _single_pushes(board: Board, solution: list[Move]) -> Iterator[tuple[int, int]]:
    crates, reach = board.crates, board.reach
    for old, new, end in solution:
        pushes, reach = route(board, crates, reach, old, new, end)
        for old, new in pushes:
            yield old, new
            crates ^= 1 << old | 1 << new
            if not board.goals & ~crates:
                return


def spell(board: Board, solution: list[Move]) -> str:
    """The solution in letters, its pushes joined by the shortest walks."""
    letters = dict(zip(board.steps, "lurd", strict=True))
    floor = f"{board.floor:b}"[::-1] + "0" * board.stride
    crates = set(cells_of(board.crates))
    player = board.player
    moves = []
    for old, new in _single_pushes(board, solution):
        stand = 2 * old - new
        onward = {stand: 0}  # For each cell, the step that leads towards `stand`.
        ring = [stand]
        while player not in onward:
            board.budget.check()
            cells, ring = ring, []
            for cell in cells:
                for step in board.steps:
                    before = cell - step
                    if floor[before] == "1" and before not in onward and before not in crates:
                        onward[before] = step
                        ring.append(before)
        while player != stand:
            moves.append(letters[onward[player]])
            player += onward[player]
        moves.append(letters[new - old].upper())
        crates ^= {old, new}
        player = old
    return "".join(moves)
