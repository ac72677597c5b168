import pytest

from game.debugger.provenance import Origin, Provenance
from game.debugger.rerun import Rerun
from game.play.interventions import Edit
from game.play.recording import record_timeline
from game.play.session import Session
from resources.journal import CELL
from tests.boards import level
from tests.debugger.meddling import meddled_game


def test_each_field_names_its_last_author_and_tick():
    session = Session(level("P 3   "))
    block = Provenance(session, 2)
    for letter in "rrlw":
        session.move(letter)
    session.intervene(Edit(2, "Glides", {}))
    block.refresh()
    assert block.origin("Countdown", "moves") == Origin("countdown", 2)
    assert block.origin("Position", CELL) == Origin("movement", 2)
    assert block.origin("Glides") == Origin("debugger", 4)
    assert block.origin("Mass", "weight") is None
    session.seek(1)
    block.refresh()
    assert (block.origin("Countdown", "moves"), block.came_or_went()) == (None, set())


def test_a_destroyed_entity_and_a_resource_have_theirs():
    session = Session(level("P ..", pace="turns"))
    session.move("r")
    session.move("r")
    assert Provenance(session, 2).origin("Pellet") == Origin("pellet_pickup", 2)
    assert Provenance(session, None).origin("Tally", "score") == Origin("pellet_pickup", 2)


@pytest.mark.parametrize("waits", [0, 5, 6, 7])
def test_a_change_in_an_unfinished_tick_belongs_to_that_tick(short_spans, waits):
    session = Session(level("P  @"))
    for letter in "w" * waits:
        session.move(letter)
    session.step_system("r")
    assert Provenance(session, 1).origin("Velocity", "direction") == Origin("input", waits + 1)


@pytest.mark.parametrize(("pace", "games", "ticks"), [("turns", 15, 40), ("realtime", 4, 100)])
def test_checkpoints_give_what_the_whole_journal_would(short_spans, pace, games, ticks):
    for seed in range(games):
        session, _ = meddled_game(seed, pace, ticks)
        session.seek(0)
        followers = {entity: Provenance(session, entity) for entity in (None, *session.world.cells)}
        last = {}
        for tick, journal in enumerate(Rerun(session.level, record_timeline(session)).ticks()):
            for change in journal:
                owner = change.entity, change.component.__name__
                if change.field is None:
                    last = {key: origin for key, origin in last.items() if key[:2] != owner}
                last[*owner, change.field] = Origin(change.system, tick)
            fresh = {entity: Provenance(session, entity) for entity in followers}
            for (entity, component, field), origin in last.items():
                if entity in followers:
                    followers[entity].refresh()
                    assert followers[entity].origin(component, field) == origin, (seed, tick)
                    assert fresh[entity].origin(component, field) == origin, (seed, tick)
            session.advance()
