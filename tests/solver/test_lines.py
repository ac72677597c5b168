"""The search for lines plays as the systems do, and proves only what is true."""

import random
from collections import Counter, defaultdict
from itertools import count, permutations

import pytest

from game import load
from game.play.analysis import STANDARD
from game.play.session import Session
from game.solver import general
from game.solver.budget import Budget, GaveUpError
from game.solver.lines.estimate import Estimator
from game.solver.lines.features import FeatureSearch
from game.solver.lines.matching import NEVER, cheapest
from game.solver.lines.recognise import LINES, as_board
from game.solver.lines.search import solve_board
from game.solver.lines.stages import in_stages, is_nearly_plain
from game.solver.solve import solve, winning_line
from tests.benchmarks.puzzles import FAMILIES, WRITTEN, generated, needs_lines
from tests.solver.tools import (
    LINES_FEATURES,
    brute_force,
    lines_level,
    random_lines_level,
    wins,
)


def board_of(a_level, disabled=()):
    return as_board(Session(a_level, disabled=disabled).world, Budget(60))


def check_against_brute_force(a_level, most_states):
    """Returns whether it can be won, or None if that is too much for brute force."""
    if a_level.error or not board_of(a_level):
        return None
    fewest, rows = brute_force(a_level, most_states=most_states), a_level.draft.rows
    if fewest == "unknown":
        return None
    found = [solve_board(board_of(a_level), optimal) for optimal in (None, "moves", "pushes")]
    if fewest is None:
        assert found == [None] * 3, rows
        return False
    simulation = Session(a_level).simulation
    assert all(moves and winning_line(simulation, moves) == moves for moves in found), rows
    assert len(found[1]) == fewest, rows
    pushes = sum(map(str.isupper, found[2]))
    assert brute_force(a_level, "pushes", most_states) in (pushes, "unknown"), rows
    return True


def test_each_feature_and_their_mixes_agree_with_brute_force():
    features = (*LINES_FEATURES, *[None] * 50)
    levels = (random_lines_level(seed, each) for seed, each in enumerate(features))
    results = [check_against_brute_force(a_level, 80) for a_level in levels]
    assert min(results.count(True), results.count(False)) > 15


def check_in_mid_game(seed):
    """Returns whether the position after some random moves can be won, if that was compared."""
    if (a_level := random_lines_level(seed)).error:
        return None
    session = Session(a_level)
    for letter in random.Random(seed).choices("lurd", k=12):
        session.move(letter)
    if session.world.tally.status != "playing" or not (
        board := as_board(session.world, Budget(60))
    ):
        return None
    try:
        expected = general.search(session.simulation, Budget(3000, count().__next__), "moves")
    except GaveUpError:
        return None
    moves = solve_board(board, "moves")
    assert len(moves or "") == len(expected or ""), seed
    assert not moves or winning_line(session.simulation, moves) == moves, seed
    return bool(moves)


def test_positions_in_mid_game_agree_with_the_general_search():
    results = [check_in_mid_game(seed) for seed in range(600, 680)]
    assert min(results.count(True), results.count(False)) > 10


def pushes_to_win(board, most_positions):
    """Every position with its fewest pushes, or None if it is lost. Empty if there are too many."""
    positions, parents = {(board.start.pieces, board.start.reach): board.start}, defaultdict(list)
    for key in (waiting := list(positions)):
        for push in board.pushes(positions[key], positions[key].reach):
            child = board.after(positions[key], push)
            parents[child.pieces, child.reach].append(key)
            if positions.setdefault((child.pieces, child.reach), child) is child:
                waiting.append((child.pieces, child.reach))
        if len(positions) > most_positions:
            return []
    fewest = {key: 0 for key, position in positions.items() if board.is_won(position)}
    for key in (waiting := list(fewest)):
        for parent in parents[key]:
            if parent not in fewest:
                fewest[parent] = fewest[key] + 1
                waiting.append(parent)
    return [(position, fewest.get(key)) for key, position in positions.items()]


def check_every_position(a_level, most_positions):
    """Returns for each position whether it is lost, and whether that is seen."""
    if a_level.error or not (board := board_of(a_level)):
        return []
    estimator, found = Estimator(board), []
    for position, fewest in pushes_to_win(board, most_positions):
        is_seen = estimator.estimate(position) is None
        if fewest is not None:
            assert not is_seen, a_level.draft.rows
            assert estimator.least_pushes(position) <= fewest, a_level.draft.rows
        found.append((fewest is None, is_seen))
    return found


def test_no_dead_end_is_false_and_no_bound_too_high():
    levels = (random_lines_level(seed) for seed in range(200, 350))
    counts = Counter(each for a_level in levels for each in check_every_position(a_level, 300))
    assert min(counts[False, False], counts[True, True]) > 500


def check_the_incomplete_searches(a_level):
    """Returns which of them found a win."""
    if a_level.error or not (board := board_of(a_level)) or board.is_won(board.start):
        return []
    estimator, simulation, winners = Estimator(board), Session(a_level).simulation, []
    searches = {
        "features": FeatureSearch(board, estimator, lambda *_: None).run(),
        "stages": in_stages(board, estimator, lambda *_: None),
    }
    for name, search in searches.items():
        try:
            for _ in range(300):
                next(search)
        except StopIteration as finished:
            if finished.value:
                assert winning_line(simulation, finished.value), a_level.draft.rows
                winners.append(name)
    return winners


def test_the_incomplete_searches_find_only_true_wins():
    levels = (random_lines_level(seed) for seed in range(400, 600))
    counts = Counter(name for a_level in levels for name in check_the_incomplete_searches(a_level))
    assert min(counts["features"], counts["stages"]) > 5


def test_the_sokoban_search_opens_each_gate_in_turn():
    rows = "P +  S#  l#  /  +  S#   # @/      = + e+ /      #   #  "
    board = board_of(lines_level(rows))
    shared = []
    search = in_stages(board, Estimator(board), lambda position, _: shared.append(position))
    with pytest.raises(StopIteration):
        while True:
            next(search)
    assert [board.shut(position.pressed).bit_count() for position in shared[:2]] == [1, 0]


@pytest.mark.parametrize(
    ("board", "options", "moves"),
    [
        ("P+++@@@", {}, "RRR"),
        ("P+++@@@", {"strength": 2}, None),
        ("P+|@@", {}, None),
        ("P+1 @@", {}, None),
        ("PS+=@", {}, "rRR"),  # The player's plate lets the crate in, and the crate the player.
        ("PS +=@", {}, None),
        ("PS=q", {}, "rrr"),
        ("PS =q", {}, None),
        ("P++O#B@@", {}, "RR"),
        ("#P+t#@+T", {}, None),
        ("Pt#@+ T", {}, "rlL"),
        ("Pa#&@", {}, "R"),
        ("P++*", {"wrap": True}, "R"),
        ("B@P+O", {}, "R"),
    ],
)
def test_small_boards(board, options, moves):
    a_level = lines_level(board, **options)
    assert check_against_brute_force(a_level, 500) == (moves is not None)
    assert solve(a_level, 60, "moves").moves == moves


@pytest.mark.parametrize(
    ("board", "options", "is_lost"),
    [
        ("     / ++  / ++  /P @@ /  @@ ", {}, False),
        ("     / ++  / ++  /P @@ /  @@ ", {"strength": 1, "player_covers_goals": False}, True),
        (" ++ @@/P     ", {}, False),
        (" +| @@/P     ", {}, True),  # Held by a crate that cannot leave the wall.
        ("     / |-  / -| @/P    ", {}, True),
        ("P +1 @@", {}, True),
        ("P + =@S", {}, True),  # The plate is behind its own gate.
        ("P   ##/ # ###/  - q /######", {}, False),
        ("P   ##/## ###/  -  q/######", {}, True),  # The player can get to neither end of it.
        ("+   #q/P S  =/    ##", {}, False),  # From the plate, a line might reach the gate.
        ("+ S #q/P    =/    ##", {}, True),
    ],
)
def test_dead_ends_are_seen_without_a_search(board, options, is_lost):
    found = board_of(lines_level(board, **options))
    assert (Estimator(found).estimate(found.start) is None) == is_lost


@pytest.mark.parametrize(
    ("board", "options"),
    [
        *((f"P++{symbol} @", {}) for symbol in "UI_.GX%fp"),
        ("P++s@", {"mods": ["sticky"], "legend": {"s": "sticky"}}),
        ("P++ @", {"win": ["goals", "no crate"]}),
        ("P++y@S", {"legend": {"y": ["gate", "crate"]}}),
        ("P++y@SO", {"legend": {"y": ["gate", "portal_blue"]}}),
        ("P++y@", {"legend": {"y": ["goal", "red_goal"]}}),
    ],
)
def test_it_switches_off_for_anything_else(board, options):
    assert board_of(lines_level("P++ @"))
    assert not board_of(lines_level(board, **options))


def test_it_switches_off_with_any_system_that_it_plays():
    for system in ("push_chain", "collision", "portals", "admission", "countdown", "gates"):
        assert not board_of(lines_level("P++ @"), disabled=[system])
    assert LINES.systems <= STANDARD.systems
    assert LINES.components <= STANDARD.components


def test_the_matching_is_the_cheapest():
    for seed in range(150):
        rng = random.Random(seed)
        rows, width = rng.randint(1, 4), rng.randint(1, 5)
        costs = [rng.choices((0, 1, 2, 5, 9, NEVER, NEVER), k=width) for _ in range(rows)]
        totals = (sum(map(list.__getitem__, costs, p)) for p in permutations(range(width), rows))
        least, chosen = min(totals, default=NEVER), cheapest(costs)
        if least >= NEVER:
            assert chosen is None
        else:
            assert len(set(chosen)) == rows
            assert sum(map(list.__getitem__, costs, chosen)) == least


def test_open_rooms_take_few_positions_whatever_the_clock():
    for a_level in load(WRITTEN)[:4]:
        ticks = count()
        answer = solve(a_level, 60)
        assert wins(a_level, answer.moves)
        assert answer.states < 3000
        assert solve(a_level, 60, clock=lambda ticks=ticks: next(ticks) / 1e5).moves == answer.moves


def test_the_benchmarks_boards_need_their_lines():
    assert all(map(needs_lines, load(WRITTEN)))
    for family in FAMILIES:
        a_level = generated(family, 1)
        assert wins(a_level, solve(a_level, 60).moves)
        assert solve(a_level.with_settings(strength=1), 60).result == "unsolvable"


def test_plain_sokobans_failure_is_no_proof_and_its_win_not_the_shortest():
    stuck, roundabout = lines_level("P++ @@"), lines_level("P++@@/     /     ")
    assert is_nearly_plain(board_of(stuck)) and is_nearly_plain(board_of(roundabout))
    assert solve(stuck, 60).moves == "RRR"
    assert solve(roundabout, 60, "moves").moves == "RR"
