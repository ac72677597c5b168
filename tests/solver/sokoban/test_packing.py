from game.solver.budget import Budget
from game.solver.sokoban import packing
from game.solver.sokoban.board import Board, cells_of
from game.solver.sokoban.direction import Direction
from game.solver.sokoban.features import Style
from game.solver.sokoban.plans import Staged
from game.solver.sokoban.pruning import Pruner
from tests.solver.sokoban.test_search import finish, puzzle_of

TWO_DEAD_ENDS = (
    "####       ####",
    "..   $ $ $    .",
    "####   @   ####",
)


def plan_for(*rows):
    board = Board(puzzle_of(*rows), Budget(60))
    forward, backward = (Direction(board, Pruner(board), pulling=each) for each in (False, True))
    return board, forward, finish(packing.parking(backward, Style()))


def test_a_dead_end_is_filled_from_the_back():
    board, forward, stages = plan_for(*TWO_DEAD_ENDS)
    _, front, back = (1 << cell for cell in cells_of(board.goals))
    for order in (stages, packing.layers(forward)):
        plan = Staged(forward, order)
        assert plan.progress(front, board.floor, 0).left == 3
        assert plan.progress(front | back | board.goals, board.floor, 0).left == 0
        assert not plan.progress(0, board.floor, 0).wanted & front


def test_a_loosened_plan_takes_separate_goals_in_any_order():
    board, forward, stages = plan_for(*TWO_DEAD_ENDS)
    other, _, back = (1 << cell for cell in cells_of(board.goals))
    assert Staged(forward, stages).progress(0, board.floor, 0).wanted.bit_count() == 1
    loose = Staged(forward, finish(packing.loosen(forward, stages)))
    assert loose.progress(0, board.floor, 0).wanted == other | back
