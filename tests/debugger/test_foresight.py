import random
from dataclasses import astuple

import pytest

from components import Ghost, Player
from game.debugger.foresight import choices, forecast, predictions
from game.mod import System
from game.play.previews import target_of
from game.play.session import Session
from tests.boards import level
from tests.mazes import lattice
from tests.systems.test_properties import act, exact_state


def first(session, component):
    return session.world.each(component)[0][0]


def test_each_side_is_free_a_push_or_refused():
    session = Session(level("##  /-P+ / -  /    "))
    sides = predictions(session, first(session, Player))
    assert (sides["right"].refusal, sides["right"].brings) == (None, (3,))
    assert astuple(sides["up"].refusal)[:2] == (
        "collision",
        "a wall is in the way",
    )
    assert astuple(sides["down"].refusal)[:2] == ("push_chain", "this block cannot move down")
    assert sides["left"].refusal.reason == "the board ends here"


@pytest.mark.parametrize(
    ("board", "ways"),
    [("P# ##/  G  /##+##", ["left", "up"]), ("P####/##G  /#####", ["right"])],
    ids=["junction", "dead end"],
)
def test_a_ghosts_choices(board, ways):
    session = Session(level(board))
    assert choices(session, first(session, Ghost)) == ways


def test_targets():
    session = Session(level("      Po/########/CAG     ", pace="turns"))
    ghosts = [ghost for ghost, _ in session.world.each(Ghost)]
    assert [target_of(session.world, ghost) for ghost in ghosts] == [(6, 0), (2, 0), None]
    session.move("r")
    assert target_of(session.world, ghosts[0]) is None, "A scared ghost aims at nothing"


@pytest.mark.parametrize("pace", ["turns", "realtime"])
def test_a_forecast_changes_nothing_and_comes_true(pace):
    maze = level(lattice(16, 13, "CAFYG"), pace=pace, lives=99)
    session, draw = Session(maze, 3, ["contact"]), random.Random(3)
    world, feed = session.world, session.watch()
    for _ in range(6):
        for _ in range(40):
            act(session, draw)
        session.steer(None if world.turns else draw.choice(["left", "up", "right", "down"]))
        feed.take()
        before = exact_state(world), world.refusal, session.length, session.controls
        paths = forecast(session)
        assert (exact_state(world), world.refusal, session.length, session.controls) == before
        assert not feed.take().entities
        assert all(paths.values())
        for tick, ghost, cell in sorted(
            (step.tick, ghost, step.cell) for ghost, path in paths.items() for step in path
        ):
            while world.tick < tick:
                assert session.tick()
            assert world.cells[ghost] == cell


def test_a_forecast_ends_where_the_player_is_caught():
    session = Session(level("P  C", pace="turns"))
    assert [step.cell for step in forecast(session)[2]] == [2, 1, 0]
    assert session.world.tally.status == "playing"


def test_a_mod_that_would_raise_does_not_stop_the_present():
    class Faulty(System):
        name = "faulty"

        def veto(self, plan, step):
            return None if step.target != 1 else str(1 / 0)

    session = Session(level("P   G", [lambda registry: registry.system(Faulty)], pace="turns"))
    assert "ZeroDivisionError" in predictions(session, 1)["right"].refusal.reason
    assert [step.cell for step in forecast(session)[2]] == [3, 2]
    assert session.world.tick == 0
