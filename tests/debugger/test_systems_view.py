"""What the list of systems says about each: its cost, its entities, and what it writes."""

import random
from itertools import count

import pytest

from game.debugger import stopwatch
from game.debugger.foresight import predictions
from game.debugger.queries import entities_of, find
from game.levels.registry import HIDDEN
from game.play.session import Session
from resources.journal import changes
from tests.boards import level
from tests.mazes import lattice
from tests.systems.test_properties import act, random_level

BOOKKEEPING = {*HIDDEN, "Ids", "Clock"}


@pytest.fixture
def timed(monkeypatch):
    """A game whose clock advances one microsecond each time that it is read."""
    monkeypatch.setattr(stopwatch, "perf_counter_ns", count(0, 1000).__next__)
    session = Session(level("P     "))
    watch = stopwatch.Stopwatch(session.simulation.schedule)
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
    processes = session.simulation.schedule.processes
    assert all(hook.__self__.name == name for _, name, hook in processes)


def test_finding_and_a_systems_entities():
    session = Session(level("P+3.G", pace="turns"))
    world = session.world
    assert find(world, ["Pushable"]) == [2, 3]
    assert find(world, ["Pushable"], ["Countdown"]) == [2]
    assert find(world, []) == [1, 2, 3, 4, 5]
    schedule = session.simulation.schedule
    systems = {each.name: entities_of(world, each, world.cells) for each in schedule.systems}
    assert systems.items() >= {"input": {1}, "countdown": {3}, "ghost_ai": {5}}.items()
    assert (systems["movement"], systems["portals"]) == ({1, 5}, set())


def test_systems_declare_every_field_that_they_change():
    draw, undeclared = random.Random(0), set()
    games = [(level(lattice(13, 13, "CAFY"), difficulty=1, lives=9), 2000)]
    games += [(random_level(draw, "turns"), 25) for _ in range(30)]
    for board, ticks in games:
        session = Session(board)
        journal, catalogue = session.world.journal, board.catalogue
        for _ in range(ticks):
            start = len(journal)
            act(session, draw)
            for system, _, component, field, *_ in changes(journal[start:]):
                declared = {each.__name__ for each in catalogue.systems[system].writes}
                # A new kind can bring any component with it.
                if field and "Kind" not in declared and component.__name__ not in declared:
                    undeclared.add((system, component.__name__))
    assert {each for each in undeclared if each[1] not in BOOKKEEPING} == set()
