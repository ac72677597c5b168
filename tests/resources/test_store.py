"""esper holds the only copy of every component, and the indexes follow it."""

import esper
import pytest

from components import Countdown, Ghost, Mass, Pellet, Position, Pushable, Solid, Velocity
from game.play.session import Session
from systems.engine.system import System
from tests.boards import level, picture, turns


def meddling(act):
    """A mod that calls esper itself, before anything moves in the first tick."""

    class Meddler(System):
        name = "meddler"
        before = ("input",)

        def process(self):
            if self.world.tick == 1:
                act(self.world)

    return [lambda registry: registry.system(Meddler)]


def test_queries_give_espers_own_objects_in_order_of_id():
    world = Session(level("G+P+G", pace="turns")).world
    rows = world.each(Position, Velocity)
    assert [entity for entity, _ in rows] == [1, 3, 5]
    with world:
        for entity, (position, velocity) in rows:
            assert position is esper.component_for_entity(entity, Position)
            assert velocity is world.get(entity, Velocity) is esper.try_component(entity, Velocity)


def test_a_query_follows_each_of_its_components_and_outlasts_the_others():
    world = Session(level("G+P", pace="turns")).world
    ghosts = world.each(Ghost, Position)
    assert world.each(Ghost, Mass) == []
    world.add(1, Mass(3))
    assert world.each(Ghost, Mass) == [(1, (Ghost(), Mass(3)))]
    assert world.each(Ghost, Position) is ghosts
    world.remove(1, Ghost)
    assert world.each(Ghost, Mass) == world.each(Ghost, Position) == []
    assert (world.count(Ghost), world.count(Mass)) == (0, 2)


def test_a_component_in_hand_is_live():
    session = Session(level("P3  "))
    position, countdown = (session.world.get(2, each) for each in (Position, Countdown))
    session.move("r")
    assert (position.x, countdown.moves) == (2, 2)
    session.seek(0)
    assert (position.x, countdown.moves) == (1, 3)


@pytest.mark.parametrize(
    ("board", "act", "after"),
    [
        ("P+ ", lambda world: esper.remove_component(2, Pushable), "P+"),
        ("P+ ", lambda world: esper.add_component(2, Countdown(0)), "P+"),
        ("P+ ", lambda world: esper.delete_entity(2, immediate=True), " P"),
        ("PD ", lambda world: esper.remove_component(2, Solid), " P"),
        ("P  ", lambda world: esper.add_component(1, Position(1, 0)), "  P"),
    ],
)
def test_the_rules_see_what_is_changed_through_esper(board, act, after):
    assert picture(turns(board, "r", mods=meddling(act))) == after


def test_a_pellet_that_is_removed_through_esper_need_not_be_eaten():
    game = turns("P. .", "r", mods=meddling(lambda world: esper.remove_component(3, Pellet)))
    assert game.state()["status"] == "won"


def test_undo_survives_a_component_that_was_removed_behind_its_back():
    session = Session(level("P3  "))
    session.move("r")
    with session.world:
        esper.remove_component(2, Countdown)
    session.seek(0)
    assert (session.world.cell_of(2), session.world.get(2, Countdown)) == (1, None)


def test_the_world_notes_who_reads_the_clock_even_in_a_veto():
    class Late(System):
        name = "late"

        def veto(self, plan, step):
            return "too early" if self.world.now < 0 else None

    session = Session(level("P G", pace="turns", mods=[lambda registry: registry.system(Late)]))
    readers = session.world.readers
    assert "late" not in readers.clock
    session.move("w")
    assert "late" in readers.clock
    assert (readers.random, "late" in readers.tally) == ({"ghost_ai"}, False)
