"""The fast path against a brute-force search that knows no pruning."""

import random
from collections import deque

import pytest

from game.solver.budget import Budget, GaveUpError
from game.solver.sokoban import bounds
from game.solver.sokoban.board import Board, Puzzle
from game.solver.sokoban.portfolio import Portfolio
from game.solver.sokoban.pruning import Pruner
from game.solver.sokoban.search import solve_puzzle, spell

STEPS = {"l": (-1, 0), "u": (0, -1), "r": (1, 0), "d": (0, 1)}


def puzzle_of(*rows):
    width = max(map(len, rows))
    text = "".join(row.ljust(width) for row in rows)

    def cells(symbols):
        return frozenset(cell for cell, symbol in enumerate(text) if symbol in symbols)

    return Puzzle(width, len(rows), cells("#"), cells("$*"), cells(".*+"), min(cells("@+")))


def neighbour(puzzle, cell, letter):
    x, y = cell % puzzle.width + STEPS[letter][0], cell // puzzle.width + STEPS[letter][1]
    inside = 0 <= x < puzzle.width and 0 <= y < puzzle.height
    return y * puzzle.width + x if inside and y * puzzle.width + x not in puzzle.walls else None


def step(puzzle, player, crates, letter):
    player = neighbour(puzzle, player, letter)
    if player in crates:
        beyond = neighbour(puzzle, player, letter)
        if beyond is None or beyond in crates:
            return None
        crates = crates - {player} | {beyond}
    return None if player is None else (player, crates)


def brute_force(puzzle, optimal):
    """The fewest moves or pushes that win, or None."""
    waiting = deque([(0, puzzle.player, puzzle.crates, False)])
    seen = set()
    while waiting:
        cost, player, crates, pushed = waiting.popleft()
        if pushed and puzzle.goals <= crates:
            return cost
        if (player, crates) in seen:
            continue
        seen.add((player, crates))
        for letter in STEPS:
            if after := step(puzzle, player, crates, letter):
                pushed = after[1] != crates
                if pushed or optimal == "moves":
                    waiting.append((cost + 1, *after, pushed))
                else:
                    waiting.appendleft((cost, *after, pushed))
    return None


def wins(puzzle, moves):
    player, crates = puzzle.player, puzzle.crates
    for letter in moves:
        before = crates
        player, crates = step(puzzle, player, crates, letter.lower())
        assert letter.isupper() == (crates != before)
    return moves[-1].isupper() and puzzle.goals <= crates


def random_puzzle(seed):
    """Open borders, spare crates and covered goals included. Pulling makes many solvable."""
    rng = random.Random(seed)
    width, height = rng.randint(4, 6), rng.randint(3, 5)
    cells = rng.sample(range(width * height), width * height)
    walls = frozenset(cells[5:][: rng.randint(1, len(cells) // 3)])
    count = rng.randint(1, 4)
    goals = frozenset(cells[: max(1, count - (rng.random() < 0.2))])
    player, crates = cells[4], frozenset(cells[:count])
    puzzle = Puzzle(width, height, walls, crates, goals, player)
    for _ in range(rng.choice((0, 60, 200, 200))):
        letter, back = rng.choice(("lr", "rl", "ud", "du"))
        ahead, behind = neighbour(puzzle, player, letter), neighbour(puzzle, player, back)
        if ahead is not None and ahead not in crates:
            if behind in crates:
                crates = crates - {behind} | {player}
            player = ahead
    if rng.random() < 0.4:
        player = rng.choice(sorted(set(cells) - walls - crates))
        walls |= {rng.choice(cells)} - crates - goals - {player}
    return Puzzle(width, height, walls, crates, goals, player)


def finish(search):
    try:
        while True:
            next(search)
    except StopIteration as finished:
        return finished.value


def check_against_brute_force(puzzle):
    fewest_moves = brute_force(puzzle, "moves")
    found = {goal: solve_puzzle(puzzle, Budget(60), goal) for goal in (None, "moves", "pushes")}
    board = Board(puzzle, Budget(60))
    if board.goals & ~board.crates and not board.hopeless:
        for index in range(len(Portfolio(board, Pruner(board)).searches())):
            search, _ = Portfolio(board, Pruner(board)).searches()[index]
            pushes = finish(search)
            found[index] = pushes and spell(board, pushes)
    if fewest_moves is None:
        assert set(found.values()) == {None}, puzzle
        return False
    assert all(moves and wins(puzzle, moves) for moves in found.values()), (puzzle, found)
    assert len(found["moves"]) == fewest_moves, puzzle
    assert sum(map(str.isupper, found["pushes"])) == brute_force(puzzle, "pushes"), puzzle
    return True


def test_every_search_agrees_with_brute_force():
    solvable = sum(check_against_brute_force(random_puzzle(seed)) for seed in range(250))
    assert 60 < solvable < 220


def test_the_bound_for_crowded_boards_agrees_too(monkeypatch):
    monkeypatch.setattr(bounds, "_MOST_CRATES_TO_MATCH", 0)
    assert sum(check_against_brute_force(random_puzzle(seed)) for seed in range(250, 330)) > 20


@pytest.mark.parametrize(
    ("rows", "moves"),
    [
        (["@$."], "R"),
        (["@$ .#*"], "RR"),
        (["@$.#$"], "R"),
        (["@$.#."], None),
        (["@$.."], None),
        (["$@$."], "R"),
        (["@* "], None),
        (["     ", "@*   "], "RurrdL"),
        (["*@$ "], "R"),
    ],
    ids=[
        "open border",
        "covered goal outside",
        "crate outside",
        "open goal outside",
        "too few crates",
        "spare crate in a corner",
        "covered but stuck",
        "covered so out and back",
        "covered so push the spare",
    ],
)
@pytest.mark.parametrize("optimal", [None, "moves", "pushes"])
def test_odd_boards(rows, moves, optimal):
    assert solve_puzzle(puzzle_of(*rows), Budget(60), optimal) == moves


def test_hundreds_of_crates():
    puzzle = puzzle_of("@", *[" $." * 15, ""] * 15)
    assert wins(puzzle, solve_puzzle(puzzle, Budget(60)))


def test_running_out_of_memory_is_no_proof():
    with pytest.raises(GaveUpError):
        solve_puzzle(puzzle_of("@$          ."), Budget(60, most_memory=2000))
