"""What the list of systems says about each: its cost, its entities, and what it writes."""

from itertools import count

import pytest

from game.debugger import stopwatch
from game.debugger.foresight import predictions
from game.debugger.queries import entities_of, find
from game.play.session import Session
from tests.boards import level


@pytest.fixture
def timed(monkeypatch):
    """A game whose clock advances one microsecond each time that it is read."""
    monkeypatch.setattr(stopwatch, "perf_counter_ns", count(0, 1000).__next__)
    session = Session(level("P     "))
    watch = stopwatch.Stopwatch(session.simulation.scheduler)
    watch.run(True)
    return session, watch


def test_a_system_pays_for_its_own_hooks_by_the_tick(timed):
    session, watch = timed
    for letter in "rrr":
        session.move(letter)
        predictions(session, 1)
    costs = watch.read()
    assert (costs["input"], costs["collision"]) == (1, 1)
    assert watch.read() == costs, "With no new tick, the last reading stands"
    session.move("w")
    assert "collision" not in watch.read()


def test_a_stopped_stopwatch_leaves_the_systems_own_hooks(timed):
    session, watch = timed
    watch.run(False)
    processes = session.simulation.scheduler.processes
    assert all(hook.__self__.name == name for _, name, hook in processes)


def test_finding_and_a_systems_entities():
    session = Session(level("P+3.G", pace="turns"))
    world = session.world
    assert find(world, ["Pushable"]) == [2, 3]
    assert find(world, ["Pushable"], ["Countdown"]) == [2]
    assert find(world, []) == [1, 2, 3, 4, 5]
    schedule = session.simulation.scheduler
    systems = {each.name: entities_of(world, each, world.cells) for each in schedule.systems}
    assert systems.items() >= {"input": {1}, "countdown": {3}, "ghost_ai": {5}}.items()
    assert (systems["movement"], systems["portals"]) == ({1, 5}, set())
