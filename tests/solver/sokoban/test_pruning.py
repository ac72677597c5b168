from game import load
from game.formats.moves import expand_moves
from game.play.session import Session
from game.solver.budget import Budget
from game.solver.plain import as_puzzle
from game.solver.sokoban.board import Board
from game.solver.sokoban.bounds import lower_bound
from game.solver.sokoban.pruning import Pruner
from tests.solver.sokoban.test_search import puzzle_of


def pruner_of(*rows):
    board = Board(puzzle_of(*rows), Budget(60))
    return board, Pruner(board)


def test_a_square_of_crates_is_frozen():
    board, pruner = pruner_of("@     ", " $$ ..", " $$ ..", "      ")
    assert pruner.frozen(board.crates) == board.crates
    assert pruner.is_frozen_off_goal(board.crates)


def test_a_corral_that_must_be_opened_comes_first():
    board, pruner = pruner_of("####     ", ". $@  $ .", "####     ")
    assert len(board.pushes(board.crates, board.reach, pruner.live)) > 1
    assert pruner.pushes(board.crates, board.reach) == [(board.player - 1, board.player - 2)]


def test_the_matching_gives_each_crate_its_own_goal():
    board, _ = pruner_of("@$ $.  .")
    assert lower_bound(board, board.crates, board.goals).pushes == 7


def test_no_position_of_a_published_solution_is_pruned(corpus):
    checked = 0
    levels = load(corpus / "sokoban" / "Original_and_Extra_with_solutions.sok")
    for level in [level for level in levels if level.draft.solutions][::4]:
        world = Session(level).world
        board = Board(as_puzzle(world), Budget(600))
        pruner, steps = Pruner(board), dict(zip("lurd", board.steps, strict=True))
        player, crates = board.player, board.crates
        positions = []
        for letter in "".join(expand_moves(level.draft.solutions[0])).lower():
            player += steps[letter]
            if crates >> player & 1:
                crates ^= 1 << player | 1 << player + steps[letter]
                positions.append((crates, player, player + steps[letter]))
        assert crates == board.goals
        for crates, player, moved in positions[:-1]:
            reach = board.flood(1 << player, board.floor ^ crates)
            assert not pruner.is_lost(crates, reach, moved)
            assert not pruner.is_short_of_crates(crates)
            assert pruner.pushes(crates, reach)
        checked += len(positions)
    assert checked > 1000
