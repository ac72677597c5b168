"""Solve a plain Sokoban puzzle: choose the searches, share the time, and spell out the moves."""

from collections.abc import Generator

from game.solver.answer import Optimal
from game.solver.budget import Budget
from game.solver.sokoban.board import Board, Pushes, Puzzle, cells_of
from game.solver.sokoban.features import FeatureSearch
from game.solver.sokoban.optimal import shortest
from game.solver.sokoban.pruning import Pruner
from game.solver.sokoban.two_ended import Search, TwoEnded

# Work per crate that the two-ended search does alone, so that easy boards need no packing order.
_HEAD_START = 600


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
        pushes = yield from _first_to_finish(board, pruner)
    return None if pushes is None else spell(board, pushes)


def _first_to_finish(board: Board, pruner: Pruner) -> Search:
    """Take turns by work done, not by the clock, so that every machine finds the same solution."""
    ends = TwoEnded(board, pruner)

    def by_features() -> Search:
        return (yield from FeatureSearch(board, pruner, ends).run())

    searches = [ends.forward()]
    if board.goals & ~board.crates:
        searches.append(by_features())
        if not board.spare:
            searches.append(ends.backward())
    spent = [0, _HEAD_START * board.crates.bit_count(), 0][: len(searches)]
    try:
        while True:
            board.budget.check()
            turn = spent.index(min(spent))
            work = next(searches[turn])
            spent[turn] += work
            yield work
    except StopIteration as finished:
        solution: Pushes | None = finished.value
        return solution


def spell(board: Board, pushes: Pushes) -> str:
    """The pushes as moves, joined by the shortest walks."""
    letters = dict(zip(board.steps, "lurd", strict=True))
    floor = f"{board.floor:b}"[::-1] + "0" * board.stride
    crates = set(cells_of(board.crates))
    player = board.player
    moves = []
    for old, new in pushes:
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
