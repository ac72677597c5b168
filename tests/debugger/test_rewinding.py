"""Going back to any tick and playing on gives the same game."""

import random

import pytest

from components import Ghost
from game.debugger.branching import intervene_keeping_input
from game.play.history import SPAN
from game.play.interventions import Edit, Toggle
from game.play.recording import record, record_timeline
from game.play.session import Session
from tests.boards import level
from tests.debugger.meddling import meddle, meddled_game
from tests.mazes import lattice
from tests.systems.test_properties import act, exact_state

GAMES = pytest.mark.parametrize(
    ("pace", "games", "ticks"), [("turns", 16, 40), ("realtime", 6, 80)]
)


def play_on(session, inputs, interventions):
    """Give the rest of the input again as new input, which replaces the undone future."""
    for code in inputs[session.world.tick :]:
        assert session.play(code)
        for intervention in interventions.get(session.world.tick, ()):
            session.intervene(intervention)


@GAMES
def test_every_tick_is_reached_exactly_from_any_other(short_spans, pace, games, ticks):
    for seed in range(games):
        session, states = meddled_game(seed, pace, ticks)
        for tick in random.Random(seed).sample(list(states), len(states)):
            session.seek(tick)
            assert exact_state(session.world) == states[tick], (seed, tick)


@GAMES
def test_playing_on_from_every_tick_gives_the_same_game(short_spans, pace, games, ticks):
    for seed in range(100, 100 + games // 2):
        session, states = meddled_game(seed, pace, ticks)
        ending, end = record(session), session.length
        inputs, interventions = bytes(session.history.inputs), dict(session.history.interventions)
        for tick in range(end):
            session.seek(tick)
            play_on(session, inputs, interventions)
            assert exact_state(session.world) == states[end], (seed, tick)
        assert record(session) == ending


@GAMES
def test_a_game_with_many_branches_is_the_game_of_its_recording(short_spans, pace, games, ticks):
    for seed in range(200, 200 + games):
        (session, _), draw = meddled_game(seed, pace, ticks), random.Random(seed)
        for _ in range(6):
            session.seek(draw.randint(0, session.length))
            if draw.random() < 0.6:
                meddle(session, draw)
            for _ in range(draw.randrange(ticks // 2)):
                act(session, draw)
        again = record_timeline(session).replay(session.level)
        for tick in draw.choices(range(session.length + 1), k=8):
            session.seek(tick)
            again.seek(tick)
            assert exact_state(session.world) == exact_state(again.world), (seed, tick)


def test_a_maze_with_changes_on_either_side_of_real_checkpoints():
    session = Session(level(lattice(16, 13, "CAFY"), difficulty=3, lives=99))
    draw, states = random.Random(1), {}
    near = [span * SPAN + offset for span in (1, 2, 3) for offset in (-1, 0, 1)]
    while (tick := session.world.tick) < 4 * SPAN:
        if tick in near:
            session.set_system("ghost_ai", not session.world.is_on("ghost_ai"))
            ghost, _ = draw.choice(session.world.each(Ghost))
            session.intervene(Edit(ghost, "Velocity", {"speed": draw.randint(50, 200)}))
            states[tick] = exact_state(session.world)
        assert act(session, draw)
    end = exact_state(session.world)
    inputs, interventions = bytes(session.history.inputs), dict(session.history.interventions)
    for tick in draw.sample(near, len(near)):
        session.seek(tick)
        assert exact_state(session.world) == states[tick]
        play_on(session, inputs, interventions)
        assert exact_state(session.world) == end


@GAMES
def test_redoing_a_system_at_a_time_keeps_the_game_and_its_future(short_spans, pace, games, ticks):
    for seed in range(300, 300 + games // 2):
        session, states = meddled_game(seed, pace, ticks)
        timeline = record_timeline(session)
        session.seek(0)
        for tick in range(1, session.length + 1):
            before = record(session)
            session.step_system(redo=True)
            while session.unfinished:
                assert record(session) == before, "A tick in progress is not in a recording"
                session.step_system()
            assert exact_state(session.world) == states[tick], (seed, tick)
        assert session.step_system(redo=True) is None
        assert record_timeline(session) == timeline


def test_a_new_tick_runs_system_by_system_in_schedule_order():
    session = Session(level("P+ @/G   ", pace="turns"))
    ran = [session.step_system("r")]
    assert session.world.cells[1] == 0, "Input only asks"
    while session.unfinished:
        ran.append(session.step_system())
    assert ran[:4] == ["input", "movement", "ghost_ai", "movement"]
    assert (ran[-1], session.world.cells[1], session.length) == ("win_check", 1, 1)


def test_a_refused_or_abandoned_part_of_a_tick_leaves_nothing():
    session = Session(level("P+#"))
    start = exact_state(session.world)
    session.step_system("r")
    session.seek(0)
    assert exact_state(session.world) == start
    session.step_system("r")
    session.finish_tick()
    assert (exact_state(session.world), session.world.refusal.system) == (start, "collision")


def test_a_replay_keeps_its_input_after_a_change():
    session = Session(level("P3    "))
    for letter in "rrr":
        session.move(letter)
    session.intervene(Edit(2, "Mass", {"weight": 4}))
    session.seek(1)
    intervene_keeping_input(session, Toggle("countdown", False))
    assert (session.world.tick, session.length) == (1, 3)
    session.seek(3)
    parts = {type(each).__name__: each for each in session.world.components_of(2)}
    assert (parts["Countdown"].moves, parts["Mass"].weight) == (2, 4)
