import random

import pytest

from game.play.analysis import Analysis
from game.play.session import Session
from game.solver.deadlock.estimator import Estimator
from game.solver.deadlock.reachability import Reachability
from game.solver.deadlock.watch import ReachWatch
from game.solver.solve import solve_position
from tests.boards import level
from tests.solver.tools import random_level


def watched(board, **options):
    session = Session(level(board, pace="realtime", **options))
    return session, ReachWatch(session)


def settle(watch):
    return [watch.update() for _ in range(200)][-1]


def hold(session, watch, direction, ticks):
    session.steer(direction)
    for _ in range(ticks):
        session.tick()
        settle(watch)
    return settle(watch)


@pytest.mark.parametrize(
    ("board", "cell"),
    [
        ("P.#.", 3),
        ("P|.", 2),
        ("P0.", 2),
        ("PX.", 2),
        ("PD.", 2),
        (".)P", 0),
        ("P+ @/   @", 7),
        ("P  +/ @  ", 5),
        ("P1 @", 3),
        ("PR r/ + @/   r", 11),
    ],
)
def test_out_of_reach(board, cell):
    assert settle(watched(board)[1]).cell == cell


@pytest.mark.parametrize(
    "board",
    ["P+.", "P+X.", "PKD.", "PS=.", "PO#B.", "PT#t.", "P++ @", " @PU", "P2 @", "P+ v/###@"],
)
def test_within_reach(board):
    assert settle(watched(board)[1]) is None


def test_it_keeps_quiet_about_rules_that_it_does_not_know():
    assert settle(watched("Pb#.", mods=["bomb"], legend={"b": "bomb"})[1]) is None
    session, watch = watched("P#.")
    assert settle(watch)
    session.set_system("collision", False)
    assert settle(watch) is None


def test_a_life_in_hand_is_a_way_back():
    for lives, stranded in ((1, True), (2, False)):
        session, watch = watched(".P)    #G", lives=lives)
        assert bool(hold(session, watch, "right", 40)) == stranded


def test_a_fatal_push_is_noticed_and_can_be_taken_back():
    session, watch = watched("@  P+ /      ")
    assert settle(watch) is None
    stranded = hold(session, watch, "right", 15)
    assert stranded.reason == "A goal can no longer be covered"
    session.seek(stranded.last_winnable)
    assert (session.world.tally.pushes, settle(watch)) == (0, None)
    assert session.world.tick > 0


def test_going_back_is_to_before_the_slide_began():
    session, watch = watched("PI  @ /      ")
    session.seek(hold(session, watch, "right", 90).last_winnable)
    assert session.world.tally.pushes == 0


def obstacle_in(world):
    estimator = Estimator(Analysis(world))
    list(estimator.prepare())
    return estimator.obstacle


def check_never_wrong(seed, monkeypatch):
    """Whether an obstacle was found. If so, a search that ignores it must find no win."""
    session = Session(random_level(seed))
    for letter in random.Random(seed).choices("lurd", k=seed % 12):
        session.move(letter)
    if session.world.tally.status != "playing" or obstacle_in(session.world) is None:
        return False
    with monkeypatch.context() as patch:
        patch.setattr(Reachability, "_is_sound", lambda _: False)
        assert solve_position(session, 30).result == "unsolvable", seed
    return True


def test_it_is_never_wrong(monkeypatch):
    assert sum(check_never_wrong(seed, monkeypatch) for seed in range(120)) > 15


def test_no_real_time_game_is_won_after_the_warning():
    outcomes = set()
    for seed in range(40):
        session = Session(random_level(seed, extra="G" * (seed % 4 == 0), pace="realtime"))
        watch, rng, warned = ReachWatch(session), random.Random(seed), False
        for tick in range(900):
            if tick % 15 == 0:
                session.steer(rng.choice(("left", "up", "right", "down")))
            session.tick()
            warned |= watch.update() is not None
        outcomes.add((warned, session.world.tally.status == "won"))
    assert outcomes == {(False, False), (False, True), (True, False)}


@pytest.mark.parametrize(
    ("hatches", "takes", "is_proved"),
    [("ghost", "Block", True), ("crate", "Block", False), ("ghost", "Ghost", False)],
)
def test_a_nest_hides_no_dead_end_unless_what_it_hatches_could_help(hatches, takes, is_proved):
    kinds = f"""
    [kind.nest]
    symbol = "N"
    Timer = {{ turns = 2 }}
    Spawns = {{ kind = "{hatches}", when = "timer", most = 1 }}
    [kind.spot]
    symbol = "q"
    Goal = {{ takes = ["{takes}"] }}
    """
    a_level = level("q N P+", kinds=kinds, pace="turns")
    assert Estimator(Analysis(Session(a_level).world)).is_sound == is_proved
    result = solve_position(Session(a_level), 20).result
    assert result == ("unsolvable" if is_proved else "solved")
