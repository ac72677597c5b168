"""Solve a board with lines: choose the searches, and share the work among them."""

from game.solver.answer import Optimal
from game.solver.lines.board import Board
from game.solver.lines.estimate import Estimator
from game.solver.lines.features import FeatureSearch
from game.solver.lines.greedy import GreedySearch
from game.solver.lines.optimal import shortest
from game.solver.lines.stages import in_stages, is_nearly_plain

# In the units of `Board.work`.
_TURN = 20
_HEAD_START = 500  # The greedy search alone is enough for most boards.
_EVEN_UNTIL = 4000
_LATER_SHARE = 60  # On a nearly plain board, the Sokoban search's for each of the others'.


def solve_board(board: Board, optimal: Optimal = None) -> str | None:
    """The moves of a solution, or None as a proof that there is none. May raise `GaveUpError`.

    The searches take turns by work done, not by the clock, so every machine finds the same one.
    """
    if optimal:
        return shortest(board, count_walks=optimal == "moves")
    if board.is_won(board.start) and not board.is_push_due:
        return board.spell(None)
    estimator = Estimator(board)
    greedy = GreedySearch(board, estimator)
    complete = greedy.run()
    features = FeatureSearch(board, estimator, greedy.expand).run()
    stages = in_stages(board, estimator, greedy.expand)
    spent = {complete: 0.0, features: _HEAD_START, stages: _HEAD_START}
    later_share = _LATER_SHARE if is_nearly_plain(board) else 1
    while True:
        search, board.work = min(spent, key=spent.__getitem__), 0
        try:
            while board.work < _TURN:
                next(search)
        except StopIteration as finished:
            moves: str | None = finished.value
            if moves is not None or search is complete:
                return moves
            del spent[search]
        else:
            is_favoured = search is stages and spent[search] > _EVEN_UNTIL
            spent[search] += board.work / (later_share if is_favoured else 1)
