"""Learnt deadlocks, against every position of small boards."""

import random

import pytest

from game.solver.budget import Budget
from game.solver.sokoban.board import Board, Puzzle, cells_of
from game.solver.sokoban.direction import Direction
from game.solver.sokoban.patterns import Patterns
from game.solver.sokoban.pruning import Pruner
from tests.solver.sokoban.test_search import puzzle_of


def study(patterns, crates, reach):
    board = patterns.direction.board
    corrals = list(board.regions(board.floor ^ crates ^ reach))
    return any(patterns.study(crates, reach, corrals) for _ in range(20))


def patterns_of(puzzle, pulling=False):
    board = Board(puzzle, Budget(60))
    return board, Patterns(Direction(board, Pruner(board), pulling=pulling))


def all_positions(board, crates, reaches, pulling):
    waiting = [(crates, reach) for reach in reaches]
    found = set(waiting)
    for crates, reach in waiting:
        free = board.floor ^ crates
        for old, new in (board.pulls if pulling else board.pushes)(crates, reach, free):
            moved = 1 << old | 1 << new
            player = 2 * new - old if pulling else old
            after = (crates ^ moved, board.flood(1 << player, free ^ moved))
            if after not in found:
                found.add(after)
                waiting.append(after)
    return found


@pytest.mark.parametrize("pulling", [False, True])
def test_no_position_that_can_be_won_is_called_lost(pulling):
    learnt = checked = 0
    for seed in range(20):
        rng = random.Random(seed)
        cells = rng.sample(range(30), 30)
        inner = [cell for cell in cells if 0 < cell % 6 < 5 and 0 < cell // 6 < 4][:4]
        walls = frozenset([cell for cell in cells[1:] if cell not in inner][:7])
        if cells[0] in inner:
            continue
        puzzle = Puzzle(6, 5, walls, frozenset(inner), frozenset(inner), cells[0])
        board, patterns = patterns_of(puzzle, pulling)
        if not board.goals:
            continue
        ends = list(board.regions(board.floor ^ board.goals))
        for _ in range(20):
            live = cells_of(patterns.direction.live)
            crates = sum(1 << cell for cell in rng.sample(live, board.crates.bit_count()))
            for reach in board.regions(board.floor ^ crates):
                study(patterns, crates, reach)
        for crates, reach in sorted(all_positions(board, board.goals, ends, not pulling))[::11]:
            assert not study(patterns, crates, reach), seed
            assert not patterns.is_matched(crates, reach, 0), seed
            assert not patterns.direction.is_lost(crates, reach, cells_of(crates)[0]), seed
            checked += 1
        learnt += len(patterns.learnt)
    assert learnt > 30
    assert checked > 100


def test_a_pattern_keeps_only_the_crates_that_matter():
    board, patterns = patterns_of(puzzle_of("#####        ", "  $ $ @ $ ...", "#####        "))
    assert study(patterns, board.crates, board.reach)
    assert [group.bit_count() for group, _ in patterns.learnt] == [1]
