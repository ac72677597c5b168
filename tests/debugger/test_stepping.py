"""A tick call by call, and standing inside a move."""

import random

import pytest

from components import Countdown
from game.debugger import tick_log
from game.debugger.stepping import Stepper
from game.play.interventions import Delete, Spawn
from game.play.session import Session
from resources.errors import InputError
from tests.boards import level
from tests.debugger.meddling import meddled_game
from tests.systems.test_properties import exact_state


def played(board, moves, **options):
    session = Session(level(board, pace="turns", **options))
    for letter in moves:
        session.move(letter)
    return session


def story(session, idle=False):
    return [
        line
        for entry in Stepper(session).log.entries
        if idle or not entry.is_idle
        for line in (" ".join(filter(None, (entry.phase, entry.system, entry.words))), *entry.notes)
    ]


def test_a_push_is_told_hook_by_hook():
    assert story(played("P1 @", "r"), idle=True)[3:-2] == [
        "process movement",
        "plan movement player 1 right",
        "route player 1 heads for 1, 0",
        "expand push_chain player 1 brings countdown 2",
        "route countdown 2 heads for 2, 0",
        "expand push_chain countdown 2",
        "veto push_chain player 1",
        "veto collision player 1",
        "veto countdown player 1",
        "veto push_chain countdown 2",
        "veto collision countdown 2",
        "veto countdown countdown 2",
        "verdict allowed",
        "process movement goes on",
        "Tally pushes 0 -> 1",
        "commit movement",
        "player 1: Position 0, 0 -> 1, 0",
        "countdown 2: Position 1, 0 -> 2, 0",
        "react countdown",
        "countdown 2: Countdown moves 1 -> 0",
        "event spent (countdown 2, at 2, 0)",
    ]


def test_an_optional_mover_that_is_refused_is_left_behind_in_a_second_plan():
    cart = '[kind.pullable]\nextends = "pullable"\nCountdown = { moves = 0 }'
    assert story(played("UP @", "r", kinds=cart))[6:] == [
        "expand pull player 2 brings pullable 1 if it can",
        "route pullable 1 heads for 1, 0",
        "veto countdown pullable 1 is refused",
        "verdict countdown refuses: this block has no moves left",
        "again movement player 2 right, without pullable 1",
        "route player 2 heads for 2, 0",
        "verdict allowed",
        "commit movement",
        "player 2: Position 1, 0 -> 2, 0",
    ]


def test_a_portal_that_will_not_be_pushed_is_gone_through_in_a_second_plan():
    portal = '[kind.portal_orange]\nextends = "portal_orange"\nPushable = {}'
    assert story(played("PO#B @", "r", kinds=portal))[9:] == [
        "verdict collision refuses: a wall is in the way",
        "again movement player 1 right, by the other route",
        "route player 1 heads for 1, 0",
        "route portals player 1 goes to 4, 0",
        "verdict allowed",
        "commit movement",
        "player 1: Position 0, 0 -> 4, 0",
    ]


def test_slides_and_ghosts_moves_are_told_too():
    lines = story(played("P__ @#C  #", "r"))
    assert [line for line in lines if line.startswith("plan")] == [
        "plan movement player 1 right",
        *["plan sliding player 1 right"] * 2,
        *(f"plan ghost_ai chaser 5 {way}" for way in ("left", "up", "down")),
        "plan movement chaser 5 right",
    ]
    assert lines[-2:] == ["commit movement", "chaser 5: Position 6, 0 -> 7, 0"]


def test_a_plan_leads_to_the_line_that_asked_for_it():
    plans = [e.place for e in Stepper(played("P_ @", "r")).log.entries if e.phase == "plan"]
    assert [(each.name, ".plan(" in each.code) for each in plans] == [
        ("MovementSystem._take", True),
        ("SlidingSystem._slide_in_order", True),
    ]


def test_a_plan_that_is_only_asked_about_is_idle():
    session = played("P#  C  #", "w")
    assert "verdict allowed, but only asked" in story(session, idle=True)
    assert "plan ghost_ai chaser 2 left" not in story(session)


def test_each_change_and_event_is_listed_under_the_hook_that_made_it():
    assert story(played("Po #C #", "r"))[9:19] == [
        "react pellet_pickup",
        "PelletCount eaten 0 -> 1",
        "power_pellet 2: destroyed",
        "Tally score 0 -> 50",
        "event power_pellet (power_pellet 2, at 1, 0, value 50)",
        "hear fright power_pellet",
        "chaser 3: Reversing added",
        "Fright until 0 -> 11",
        "chaser 3: Scared added (until 11)",
        "event fright (value 10)",
    ]


def test_the_plan_grows_and_then_the_world_changes_hook_by_hook():
    session = played("P+2 @", "r")
    stepper, world, seen = Stepper(session), session.world, []
    for number, entry in enumerate(stepper.log.entries):
        stepper.go_to(number)
        assert stepper.cursor == number
        if entry.sketch:
            now = len(entry.sketch.steps), world.cells[1], world.get(3, Countdown).moves
            seen += [now] * (now not in seen)
    assert seen == [(1, 0, 2), (2, 0, 2), (3, 0, 2), (3, 1, 2), (3, 1, 1)]


def test_a_refused_turn_can_be_stepped_through_and_leaves_no_trace():
    session = played("P+# @", "r")
    before, stepper = exact_state(session.world), Stepper(session)
    stepper.go_to(len(stepper.log.entries) - 1)
    assert (stepper.log.is_accepted, session.next_system) == (False, "movement")
    session.finish_tick()
    assert (exact_state(session.world), session.length) == (before, 0)


def test_a_long_tick_is_cut_down_but_loses_no_change(monkeypatch):
    whole = Stepper(played("P++++2 @", "r")).log
    monkeypatch.setattr(tick_log, "MOST_ENTRIES", 8)
    short = Stepper(played("P++++2 @", "r")).log
    assert len(short.entries) < 16 < len(whole.entries)
    assert [change for entry in short.entries for change in entry.changes] == whole.changes


@pytest.mark.parametrize(("pace", "games", "ticks"), [("turns", 25, 16), ("realtime", 8, 60)])
def test_wandering_inside_any_tick_changes_nothing(short_spans, pace, games, ticks):
    for seed in range(games):
        session, states = meddled_game(seed, pace, ticks, meddles=4)
        draw, stepper, world = random.Random(seed), Stepper(session), session.world
        inputs, ticks_played = bytes(session.history.inputs), range(1, session.length + 1)
        for tick in draw.sample(ticks_played, min(6, session.length)):
            session.seek(tick)
            log, seen = stepper.log, {}
            assert (log.tick, exact_state(world)) == (tick, states[tick]), seed
            for number in draw.choices(range(len(log.entries)), k=8 * bool(log.entries)):
                stepper.go_to(number)
                made = list(world.journal.since(session.unfinished.length))
                assert made == log.changes[: log.entries[number].end], seed
                assert seen.setdefault(number, exact_state(world)) == exact_state(world), seed
            session.finish_tick()
            assert (exact_state(world), session.history.inputs) == (states[tick], inputs), seed
        assert session.simulation.scheduler.wrap is None
        assert "_examine" not in vars(session.pipeline)


def test_a_spawned_block_is_pushed_and_undone_like_any_other():
    session = played("P  @", "")
    session.intervene(Spawn("crate", 2, 0))
    for letter in "rr":
        session.move(letter)
    assert session.world.tally.status == "won"
    session.seek(1)
    session.intervene(Delete(3))
    assert 3 not in session.world.cells
    session.seek(0)
    assert session.world.cells[3] == 2
    with pytest.raises(InputError, match="there is a wall at 1, 0"):
        played("P#@", "").intervene(Spawn("crate", 1, 0))
