"""One crate's range, found all at once, against moving it a push or a pull at a time."""

import random

import pytest

from game.solver.budget import Budget
from game.solver.sokoban.board import Board, Puzzle, cells_of
from game.solver.sokoban.macros import Layout


def random_board(seed):
    rng = random.Random(seed)
    cells = rng.sample(range(63), 63)
    crates, walls = frozenset(cells[1:7]), frozenset(cells[7 : rng.randint(7, 24)])
    return Board(Puzzle(9, 7, walls, crates, crates, cells[0]), Budget(60))


def one_at_a_time(board, cell, pulling):
    """Each (cell of the crate, cell of the player) that some move of it ends on."""
    floor = board.floor ^ board.crates | 1 << cell
    moves = board.pulls if pulling else board.pushes
    waiting, found = [(cell, board.reach)], set()
    for cell, reach in waiting:
        for old, new in moves(1 << cell, reach, floor):
            player = 2 * new - old if pulling else old
            if (new, player) not in found:
                found.add((new, player))
                waiting.append((new, board.flood(1 << player, floor ^ 1 << new)))
    return found


def positions(board, floor, pairs):
    return {(new, board.flood(1 << player, floor ^ 1 << new)) for new, player in pairs}


@pytest.mark.parametrize("pulling", [False, True])
def test_a_range_holds_what_single_moves_reach(pulling):
    compared = 0
    for seed in range(60):
        board = random_board(seed)
        layout = Layout(board, board.crates)
        for cell in cells_of(board.crates):
            span = layout.range_of(1 << cell, board.reach, board.floor, pulling=pulling)
            floor = board.floor ^ board.crates | 1 << cell
            arrivals = [
                (new, new + step)
                for step, cells in zip(board.steps, span.arrivals, strict=True)
                for new in cells_of(cells)
            ]
            claimed = positions(board, floor, arrivals)
            expected = positions(board, floor, one_at_a_time(board, cell, pulling))
            start = {(cell, board.reach)}
            assert claimed - start == expected - start
            parts = len(list(board.regions(floor)))
            for new in cells_of(span.cells):
                cuts = len(list(board.regions(floor ^ 1 << new))) > parts
                assert cuts == bool(span.cuts >> new & 1)
            compared += len(claimed)
    assert compared > 2000
