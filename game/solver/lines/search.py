"""Solve a board with lines: choose the search, and share the work with plain Sokoban's."""

from game.solver.answer import Optimal
from game.solver.lines.board import Board
from game.solver.lines.greedy import GreedySearch
from game.solver.lines.optimal import shortest
from game.solver.sokoban import search as sokoban
from game.solver.sokoban.board import Puzzle

# Work is in units of about 50 microseconds.
_HEAD_START = 1000
_EVEN_UNTIL = 6000
_LATER_SHARE = 20


def solve_board(board: Board, stricter: Puzzle | None, optimal: Optimal = None) -> str | None:
    """The moves of a solution, or None as a proof that there is none. May raise `GaveUpError`."""
    if optimal:
        return shortest(board, count_walks=optimal == "moves")
    own, plain = GreedySearch(board).run(), stricter and sokoban.steps(stricter, board.budget)
    done, owed = 0, -_HEAD_START
    while True:
        try:
            work = next(own)
        except StopIteration as finished:
            moves: str | None = finished.value
            return moves
        done += work
        owed += work * (1 if done < _EVEN_UNTIL else _LATER_SHARE)
        try:
            while plain and owed > 0:
                owed -= next(plain)
        except StopIteration as finished:
            if isinstance(finished.value, str):
                return finished.value
            plain = None
