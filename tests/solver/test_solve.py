import json
import random
from dataclasses import dataclass
from itertools import count

import pytest

from game import LevelError, load, loads
from game.mod import Goal, Player, Position, System, Velocity
from game.play.session import Session
from game.solver import general
from game.solver.budget import Budget
from game.solver.plain import as_puzzle
from game.solver.solve import solve, solve_position
from tests.boards import level
from tests.solver.tools import ENDLESS, brute_force, random_level, turn_based, untouched, wins


def is_plain(board, disabled=(), **options):
    world = Session(turn_based(board, **options), disabled=disabled).world
    return as_puzzle(world) is not None


def check_against_brute_force(a_level, timed=False):
    fewest = brute_force(a_level, most_states=150, timed=timed)
    if fewest == "unknown":
        return fewest
    session = Session(a_level)
    before = untouched(session)
    quick, shortest = (solve_position(session, 60, optimal) for optimal in (None, "moves"))
    assert untouched(session) == before
    if fewest is None:
        assert quick.result == shortest.result == "unsolvable", a_level.draft.rows
        return "unsolvable"
    assert wins(a_level, quick.moves)
    assert wins(a_level, shortest.moves)
    assert len(shortest.moves) == fewest, a_level.draft.rows
    if not timed and (pushes := brute_force(a_level, "pushes", most_states=150)) != "unknown":
        assert solve(a_level, 60, "pushes").pushes == pushes, a_level.draft.rows
    return "solved"


def test_boards_of_every_kind_agree_with_brute_force():
    results = [check_against_brute_force(random_level(seed)) for seed in range(45)]
    assert min(results.count("solved"), results.count("unsolvable")) > 8


def test_boards_with_ghosts_agree_with_brute_force():
    results = [
        check_against_brute_force(random_level(seed, ghosts), timed=ghosts in ("Co", "G"))
        for seed, ghosts in enumerate(("C", "A", "M", "Co", "G", "F") * 3)
    ]
    assert min(results.count("solved"), results.count("unsolvable")) > 1


def test_the_fast_path_agrees_with_the_general_search():
    solved = 0
    for seed in range(50):
        rng = random.Random(seed)
        cells = list(rng.choice(("P@+##", "P@@++#", "P@++#", "P*+", "P*@+i")).ljust(20))
        rng.shuffle(cells)
        board = "/".join("".join(cells[row : row + 5]) for row in range(0, 20, 5))
        options = {"strength": 1, "kinds": '[kind.pillar]\nsymbol = "i"\nSolid = {}'}
        assert is_plain(board, **options)
        session = Session(turn_based(board, **options))
        moves = general.search(session.simulation, Budget(60), "moves")
        assert len(solve_position(session, 60, "moves").moves or "") == len(moves or ""), board
        solved += moves is not None
    assert 10 < solved < 45


@pytest.mark.parametrize(
    ("board", "options", "plain"),
    [
        ("P++@", {"strength": 1}, True),
        ("PHH@", {"strength": 3}, True),
        ("P+ @", {}, True),
        ("PR+@", {"strength": 1, "disabled": ["ghost_ai"]}, True),
        ("P++@", {"strength": 1, "mods": ["sticky"]}, True),
        ("P++@", {}, False),
        ("P+H@", {"strength": 1}, False),
        ("P+ @", {"wrap": True}, False),
        ("P+ @", {"player_covers_goals": True}, False),
        ("P+ @", {"disabled": ["collision"]}, False),
        ("Ps @", {"mods": ["sticky"], "legend": {"s": "sticky"}}, False),
        *((f"P{symbol} @", {}, False) for symbol in "-3UI_.GXr"),
    ],
)
def test_the_fast_path_is_only_for_plain_sokoban(board, options, plain):
    assert is_plain(board, **options) == plain


@pytest.mark.parametrize(
    ("board", "options", "moves"),
    [
        ("P++@@", {}, "RR"),
        ("P++@@", {"strength": 1}, None),
        (" @PU", {}, "LL"),
        ("P+O#B@", {}, "R"),
        ("PKD./####", {}, "Rrr"),
        ("P+ @", {"win": []}, None),
        ("P*  ", {}, None),
        ("P*+ ", {}, None),
        ("P**@", {"player_covers_goals": True}, "R"),
        ("Ps@/ s@", {"mods": ["sticky"], "legend": {"s": "sticky"}}, "R"),
    ],
)
def test_small_boards(board, options, moves):
    answer = solve(turn_based(board, **options), 60, "moves")
    assert (answer.result, answer.moves) == ("solved" if moves else "unsolvable", moves)


@pytest.mark.parametrize(
    ("board", "components", "moves"),
    [
        ("Px.", "Solid = {}\nFruit = { until = 2 }", "wwrr"),
        ("Px.", "Block = {}\nFruit = { until = 2 }", "wwrr"),
        (" @#/Px#/ +#/  #", 'Pellet = {}\nAdmits = { directions = ["right"] }', "rlddrUU"),
    ],
)
def test_an_obstacle_that_runs_out_or_is_eaten_gets_no_false_proof(board, components, moves):
    a_level = turn_based(board, kinds=f'[kind.fleeting]\nsymbol = "x"\n{components}')
    assert solve(a_level, 60, "moves").moves == moves


def test_switched_off_systems_count():
    spent = turn_based("P1 @")
    assert solve(spent, 60).result == "unsolvable"
    assert solve(spent, 60, disabled=["countdown"]).moves == "RR"
    assert solve(turn_based("P+@"), 60, disabled=["win_check"]).result == "unsolvable"


def test_a_game_that_is_over():
    session = Session(turn_based("P+@"))
    session.move("r")
    assert solve_position(session, 60).moves == ""
    session = Session(turn_based(".PC"))
    session.move("w")
    assert solve_position(session, 60).result == "unsolvable"


class Daylight:
    def is_dark(self, world):
        return world.tick % 7


SKIES = {"here": Daylight()}


def test_a_mod_that_reads_the_clock_gets_no_false_proof():
    class Shutter(System):
        """Lets things onto a goal only on every seventh tick."""

        name = "shutter"

        def veto(self, plan, step):
            is_dark = SKIES["here"].is_dark(self.world)
            return "shut" if self.world.at(step.target, Goal) and is_dark else None

    shuttered = turn_based("P+@", mods=[lambda registry: registry.system(Shutter)])
    assert solve(shuttered, 60).moves == solve(shuttered, 60, "moves").moves == "wwwwwwR"


def test_a_mod_that_reads_the_facing_gets_no_false_proof():
    @dataclass(frozen=True)
    class Bashful:
        """Vanishes once the player stands in the second column and faces left."""

    class Glance(System):
        """Removes what is glanced at."""

        name = "glance"

        def process(self):
            world = self.world
            ((player, _),) = world.each(Player)
            if (world.get(player, Position).x, world.get(player, Velocity).direction) == (
                1,
                "left",
            ):
                for entity, _ in world.each(Bashful):
                    world.destroy(entity)

    def register(registry):
        registry.component(Bashful)
        registry.system(Glance)
        registry.kind("shutter", symbol="q", Solid={}, Bashful={})

    assert solve(turn_based("P  q.", mods=[register]), 60, "moves").moves == "rrlrrr"


def test_a_solution_that_does_not_replay_is_not_reported():
    calls = count()

    class Forgetful(System):
        """Keeps state outside the world, which no mod should."""

        name = "forgetful"

        def veto(self, plan, step):
            return "no" if step.cause == "push" and next(calls) else None

    a_level = turn_based("P+@", mods=[lambda registry: registry.system(Forgetful)])
    assert solve(a_level, 60).result == "gave_up"


def test_wandering_ghosts_get_no_false_proof():
    for seed in range(6):
        a_level = turn_based("P# #./  G  /## ##", seed=seed)
        fewest = brute_force(a_level, timed=True)
        assert len(solve(a_level, 60, "moves").moves or "") == (fewest or 0)
        assert (solve(a_level, 60).result == "solved") == (fewest is not None)


@pytest.mark.parametrize("board", [ENDLESS, ENDLESS.replace("H", "+")], ids=["general", "fast"])
def test_running_out_of_time_or_memory_is_giving_up(board):
    a_level = turn_based(board, strength=1 + ("H" in board))
    ticks, reports = count(), []
    answer = solve(a_level, 3, "moves", clock=lambda: next(ticks) / 2000, progress=reports.append)
    assert (answer.result, answer.moves) == ("gave_up", None)
    assert 2.9 < answer.seconds < 3.01
    assert 0 < reports[-1] <= answer.states
    assert solve(a_level, 600, "moves", most_memory=500_000).result == "gave_up"


def test_real_time_and_broken_levels_are_refused():
    with pytest.raises(LevelError, match="real time"):
        solve(level("P."), 1)
    with pytest.raises(LevelError, match="no player"):
        solve(level("+@"), 1)


def test_sokoban_text_takes_the_fast_path():
    (a_level,) = loads("######\n#@$$.#\n#  . #\n######")
    world = Session(a_level).world
    assert as_puzzle(world) is not None


def test_optimal_answers_match_the_published_records(corpus):
    levels = load(corpus / "sokoban" / "Microban.txt")
    records = json.loads((corpus / "microban-best.json").read_text(encoding="utf-8"))
    for a_level, best in zip(levels[:33], records, strict=False):
        assert len(solve(a_level, 60, "moves").moves) == best["fewest_moves"]
        assert solve(a_level, 60, "pushes").pushes == best["fewest_pushes"]


def test_the_general_search_heads_for_plates():
    rows = (
        "S        S",
        "          ",
        "  + +P+ + ",
        "          ",
        "S        S",
        "####=#####",
        "_   .     ",
    )
    answer = solve(turn_based("/".join(rows)), 60)
    assert answer.result == "solved"
    assert answer.states < 1000
