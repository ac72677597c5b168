"""The play screen's logic, which needs no window."""

import pytest

from components import Player, Scared
from game import loads
from game.play.session import Session
from game.play.snapshot import state_of
from game.ui.input.actions import Bindings
from game.ui.input.events import Press, Release
from game.ui.play.playback import PlaybackController
from game.ui.play.realtime import READY_SECONDS, RealTimeController, seed_for
from game.ui.play.stats import Stats, clock_time
from game.ui.play.timestep import Clock
from game.ui.play.turns import TurnController
from tests.ui.samples import DOOMED, MAZE, PUZZLE, keys, level, pack

BINDINGS = Bindings({})
OPEN_ROOM = pack(level("#######/#    .#/#  P  #/#     #/#######", coast="false"))
LONG_PUSH = pack(level("#" * 30 + "/#P  +" + " " * 23 + "@#/" + "#" * 30, pace='"realtime"'))


def pilot_of(kind, text, **options):
    return kind(Session(loads(text)[0]), Clock(), **options)


def hold(pilot, key, repeat=False):
    pilot.handle(Press(key, BINDINGS.actions(key), repeat))


def release(pilot, key):
    pilot.handle(Release(key, BINDINGS.actions(key)))


def tap(pilot, *names):
    for key in names:
        hold(pilot, key)
        release(pilot, key)


def run(pilot, seconds, rate=60):
    for _ in range(round(seconds * rate)):
        pilot.update(1 / rate)


def tick(pilot):
    return pilot.session.world.tick


def place(pilot):
    world = pilot.session.world
    return world.grid.xy(world.cells[world.each(Player)[0][0]])


def test_the_game_is_the_same_at_30_60_and_144_frames_a_second():
    states = []
    for rate in (30, 60, 144):
        pilot = pilot_of(RealTimeController, MAZE)
        hold(pilot, "Right")
        run(pilot, 10, rate)
        assert tick(pilot) == 600
        states.append(state_of(pilot.session.world))
    assert states[0] == states[1] == states[2]


def test_a_stall_is_dropped_and_never_made_up():
    pilot = pilot_of(RealTimeController, MAZE)
    tap(pilot, "Right")
    pilot.update(2.0)
    assert tick(pilot) == 1
    run(pilot, 1)
    assert tick(pilot) == 61


@pytest.mark.parametrize("speed", [0.25, 1, 4])
def test_speed_scales_the_ticks(speed):
    clock = Clock()
    clock.speed = speed
    assert sum(clock.advance(1 / 144) for _ in range(288)) == 120 * speed


def test_a_key_is_played_in_the_next_frame_without_speeding_the_game_up():
    pilot = pilot_of(RealTimeController, MAZE)
    tap(pilot, "Right")
    pilot.update(1 / 144)
    assert place(pilot) == (2, 1)
    for _ in range(143):
        tap(pilot, "Right")
        pilot.update(1 / 144)
    assert tick(pilot) in (60, 61)


def test_a_paused_clock_stops_the_fright():
    pilot = pilot_of(RealTimeController, MAZE)
    tap(pilot, "Right")
    run(pilot, 1)
    pilot.clock.paused = True
    run(pilot, 20)
    assert tick(pilot) == 60
    assert pilot.session.world.table(Scared)


def test_the_newest_key_wins_and_falls_back_to_one_still_held():
    pilot = pilot_of(RealTimeController, OPEN_ROOM)
    hold(pilot, "Left")
    hold(pilot, "W")
    hold(pilot, "Left", repeat=True)
    assert pilot.session.held == "up"
    release(pilot, "W")
    assert pilot.session.held == "left"
    hold(pilot, "A")
    release(pilot, "Left")
    assert pilot.session.held == "left"
    release(pilot, "A")
    assert pilot.session.held is None


def test_a_tap_between_two_frames_is_one_step():
    pilot = pilot_of(RealTimeController, OPEN_ROOM)
    tap(pilot, "Left")
    run(pilot, 1)
    assert place(pilot) == (2, 2)


def test_a_plain_maze_starts_by_itself_and_one_with_blocks_waits():
    maze, blocks = pilot_of(RealTimeController, MAZE), pilot_of(RealTimeController, LONG_PUSH)
    run(maze, READY_SECONDS - 0.1)
    assert (tick(maze), maze.banner) == (0, "Ready!")
    run(maze, 1)
    run(blocks, 30)
    assert (tick(maze) > 0, tick(blocks)) == (True, 0)


def test_a_lost_life_is_followed_by_ready():
    pilot = pilot_of(RealTimeController, DOOMED)
    hold(pilot, "Right")
    run(pilot, 1)
    assert (pilot.session.world.tally.lives, pilot.banner) == (1, "Ready!")


def test_rewind_goes_to_just_before_the_last_push_and_waits_for_a_key():
    pilot = pilot_of(RealTimeController, LONG_PUSH)
    hold(pilot, "Right")
    run(pilot, 2)
    release(pilot, "Right")
    tally = pilot.session.world.tally
    pushes = tally.pushes
    tap(pilot, "Z")
    stopped_at = tick(pilot)
    run(pilot, 10)
    assert (tick(pilot), tally.pushes) == (stopped_at, pushes - 1)
    pilot.session.advance()
    assert tally.pushes == pushes
    tap(pilot, "Left")
    run(pilot, 1)
    assert (tick(pilot), pilot.session.rewound) == (stopped_at + 61, True)


def test_rewind_goes_three_seconds_if_the_last_push_is_older():
    pilot = pilot_of(RealTimeController, LONG_PUSH)
    hold(pilot, "Right")
    run(pilot, 1)
    release(pilot, "Right")
    run(pilot, 9)
    tap(pilot, "Z")
    assert tick(pilot) == 600 - 180


def test_rewind_works_after_a_loss_but_never_in_arcade_mode():
    for arcade, status in ((False, "playing"), (True, "lost")):
        pilot = pilot_of(RealTimeController, DOOMED, arcade=arcade)
        hold(pilot, "Right")
        run(pilot, 8)
        tap(pilot, "Z")
        assert pilot.session.world.tally.status == status


def test_only_a_real_time_level_without_a_seed_gets_a_fresh_one():
    maze, puzzle = loads(MAZE)[0], loads(PUZZLE)[0]
    assert len({seed_for(maze, None) for _ in range(5)}) > 1
    assert seed_for(maze, 7) == 7
    assert seed_for(maze.with_settings(seed=0), None) is None
    assert seed_for(puzzle, None) is None


def test_undo_and_redo_cross_a_restart_but_a_held_key_stops_there():
    pilot = pilot_of(TurnController, PUZZLE)
    tap(pilot, *keys("urr"), "R", "Down", "Z")
    hold(pilot, "Z", repeat=True)
    assert place(pilot) == (1, 2)
    tap(pilot, "Z")
    assert (place(pilot), tick(pilot)) == ((3, 1), 3)
    tap(pilot, "Y", "Y")
    assert (place(pilot), tick(pilot)) == ((1, 3), 1)


def test_a_walk_is_one_undo_and_one_redo():
    pilot = pilot_of(TurnController, PUZZLE)
    tap(pilot, "Up")
    pilot.walk("rrrr")
    run(pilot, 1)
    tap(pilot, "Z")
    assert tick(pilot) == 1
    tap(pilot, "Y")
    assert tick(pilot) == 5


def test_single_moves_over_an_undone_walk_undo_singly():
    pilot = pilot_of(TurnController, PUZZLE)
    pilot.walk("urr")
    run(pilot, 1)
    tap(pilot, "Z", *keys("drr"), "Z")
    assert tick(pilot) == 2


def test_a_key_during_a_walk_comes_after_it():
    pilot = pilot_of(TurnController, PUZZLE)
    pilot.walk("urrrr")
    tap(pilot, "Down")
    assert place(pilot) == (5, 2)


def test_a_huge_paste_is_spread_over_frames_and_undo_stops_it():
    pilot = pilot_of(TurnController, PUZZLE)
    pilot.walk("ud" * 1_000_000)
    run(pilot, 0.1)
    assert 100 < tick(pilot) < 2000
    tap(pilot, "Z")
    run(pilot, 0.1)
    assert tick(pilot) == 0


def test_a_restart_keeps_switches_and_is_fair_again_once_all_are_on():
    pilot = pilot_of(TurnController, PUZZLE)
    pilot.session.set_system("push_chain", False)
    tap(pilot, "Up", "R")
    assert not pilot.session.world.is_on("push_chain")
    pilot.session.set_system("push_chain", True)
    tap(pilot, "R")
    assert not pilot.session.assisted


def test_playback_pauses_steps_and_changes_speed():
    pilot = pilot_of(PlaybackController, PUZZLE)
    for letter in "ud" * 20:
        pilot.session.move(letter)
    pilot.seek(0)
    run(pilot, 1)
    tap(pilot, "Space")
    run(pilot, 1)
    assert tick(pilot) == 5
    tap(pilot, "Right", "Right", "Left", "Up", "Space")
    run(pilot, 1)
    assert tick(pilot) == 16
    run(pilot, 10)
    tap(pilot, "Space")
    assert (tick(pilot), pilot.clock.paused) == (0, False)


def test_the_goal_counter_follows_moves_and_undo():
    session = Session(loads(pack(level("########/#P+@ *@#/########")))[0])
    standing = Stats(session)
    seen = []
    for change in ("r", "r", "r", 1, 0):
        session.move(change) if isinstance(change, str) else session.seek(change)
        standing.update()
        seen.append(standing.stats()[0].value)
    assert seen == ["2 / 3", "1 / 3", "2 / 3", "2 / 3", "1 / 3"]


def test_times_read_as_minutes_and_seconds():
    assert (clock_time(3599), clock_time(3930, tenths=True)) == ("0:59", "1:05.5")
