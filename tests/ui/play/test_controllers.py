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
from game.ui.play.timestep import Timestep
from game.ui.play.turns import TurnController
from tests.ui.samples import DOOMED, MAZE, PUZZLE, keys, level, pack

BINDINGS = Bindings({})
OPEN_ROOM = pack(level("#######/#    .#/#  P  #/#     #/#######", coast="false"))
LONG_PUSH = pack(level("#" * 30 + "/#P  +" + " " * 23 + "@#/" + "#" * 30, pace='"realtime"'))


def controller_of(kind, text, **options):
    return kind(Session(loads(text)[0]), Timestep(), **options)


def hold(controller, key, repeat=False):
    controller.handle(Press(key, BINDINGS.actions(key), repeat))


def release(controller, key):
    controller.handle(Release(key, BINDINGS.actions(key)))


def tap(controller, *names):
    for key in names:
        hold(controller, key)
        release(controller, key)


def run(controller, seconds, rate=60):
    for _ in range(round(seconds * rate)):
        controller.update(1 / rate)


def tick(controller):
    return controller.session.world.tick


def place(controller):
    world = controller.session.world
    return world.grid.xy(world.cells[world.each(Player)[0][0]])


def test_the_game_is_the_same_at_30_60_and_144_frames_a_second():
    states = []
    for rate in (30, 60, 144):
        controller = controller_of(RealTimeController, MAZE)
        hold(controller, "Right")
        run(controller, 10, rate)
        assert tick(controller) == 600
        states.append(state_of(controller.session.world))
    assert states[0] == states[1] == states[2]


def test_a_stall_is_dropped_and_never_made_up():
    controller = controller_of(RealTimeController, MAZE)
    tap(controller, "Right")
    controller.update(2.0)
    assert tick(controller) == 1
    run(controller, 1)
    assert tick(controller) == 61


@pytest.mark.parametrize("speed", [0.25, 1, 4])
def test_speed_scales_the_ticks(speed):
    timestep = Timestep()
    timestep.speed = speed
    assert sum(timestep.advance(1 / 144) for _ in range(288)) == 120 * speed


def test_a_key_is_played_in_the_next_frame_without_speeding_the_game_up():
    controller = controller_of(RealTimeController, MAZE)
    tap(controller, "Right")
    controller.update(1 / 144)
    assert place(controller) == (2, 1)
    for _ in range(143):
        tap(controller, "Right")
        controller.update(1 / 144)
    assert tick(controller) in (60, 61)


def test_a_paused_timestep_stops_the_fright():
    controller = controller_of(RealTimeController, MAZE)
    tap(controller, "Right")
    run(controller, 1)
    controller.timestep.paused = True
    run(controller, 20)
    assert tick(controller) == 60
    assert controller.session.world.count(Scared)


def test_the_newest_key_wins_and_falls_back_to_one_still_held():
    controller = controller_of(RealTimeController, OPEN_ROOM)
    hold(controller, "Left")
    hold(controller, "W")
    hold(controller, "Left", repeat=True)
    assert controller.session.held == "up"
    release(controller, "W")
    assert controller.session.held == "left"
    hold(controller, "A")
    release(controller, "Left")
    assert controller.session.held == "left"
    release(controller, "A")
    assert controller.session.held is None


def test_a_tap_between_two_frames_is_one_step():
    controller = controller_of(RealTimeController, OPEN_ROOM)
    tap(controller, "Left")
    run(controller, 1)
    assert place(controller) == (2, 2)


def test_a_plain_maze_starts_by_itself_and_one_with_blocks_waits():
    maze, blocks = (
        controller_of(RealTimeController, MAZE),
        controller_of(RealTimeController, LONG_PUSH),
    )
    run(maze, READY_SECONDS - 0.1)
    assert (tick(maze), maze.banner) == (0, "Ready!")
    run(maze, 1)
    run(blocks, 30)
    assert (tick(maze) > 0, tick(blocks)) == (True, 0)


def test_a_lost_life_is_followed_by_ready():
    controller = controller_of(RealTimeController, DOOMED)
    hold(controller, "Right")
    run(controller, 1)
    assert (controller.session.world.tally.lives, controller.banner) == (1, "Ready!")


def test_rewind_goes_to_just_before_the_last_push_and_waits_for_a_key():
    controller = controller_of(RealTimeController, LONG_PUSH)
    hold(controller, "Right")
    run(controller, 2)
    release(controller, "Right")
    tally = controller.session.world.tally
    pushes = tally.pushes
    tap(controller, "Z")
    stopped_at = tick(controller)
    run(controller, 10)
    assert (tick(controller), tally.pushes) == (stopped_at, pushes - 1)
    controller.session.advance()
    assert tally.pushes == pushes
    tap(controller, "Left")
    run(controller, 1)
    assert (tick(controller), controller.session.rewound) == (stopped_at + 61, True)


def test_rewind_goes_three_seconds_if_the_last_push_is_older():
    controller = controller_of(RealTimeController, LONG_PUSH)
    hold(controller, "Right")
    run(controller, 1)
    release(controller, "Right")
    run(controller, 9)
    tap(controller, "Z")
    assert tick(controller) == 600 - 180


def test_rewind_works_after_a_loss_but_never_in_arcade_mode():
    for arcade, status in ((False, "playing"), (True, "lost")):
        controller = controller_of(RealTimeController, DOOMED, arcade=arcade)
        hold(controller, "Right")
        run(controller, 8)
        tap(controller, "Z")
        assert controller.session.world.tally.status == status


def test_only_a_real_time_level_without_a_seed_gets_a_fresh_one():
    maze, puzzle = loads(MAZE)[0], loads(PUZZLE)[0]
    assert len({seed_for(maze, None) for _ in range(5)}) > 1
    assert seed_for(maze, 7) == 7
    assert seed_for(maze.with_settings(seed=0), None) is None
    assert seed_for(puzzle, None) is None


def test_undo_and_redo_cross_a_restart_but_a_held_key_stops_there():
    controller = controller_of(TurnController, PUZZLE)
    tap(controller, *keys("urr"), "R", "Down", "Z")
    hold(controller, "Z", repeat=True)
    assert place(controller) == (1, 2)
    tap(controller, "Z")
    assert (place(controller), tick(controller)) == ((3, 1), 3)
    tap(controller, "Y", "Y")
    assert (place(controller), tick(controller)) == ((1, 3), 1)


def test_a_walk_is_one_undo_and_one_redo():
    controller = controller_of(TurnController, PUZZLE)
    tap(controller, "Up")
    controller.walk("rrrr")
    run(controller, 1)
    tap(controller, "Z")
    assert tick(controller) == 1
    tap(controller, "Y")
    assert tick(controller) == 5


def test_single_moves_over_an_undone_walk_undo_singly():
    controller = controller_of(TurnController, PUZZLE)
    controller.walk("urr")
    run(controller, 1)
    tap(controller, "Z", *keys("drr"), "Z")
    assert tick(controller) == 2


def test_a_key_during_a_walk_comes_after_it():
    controller = controller_of(TurnController, PUZZLE)
    controller.walk("urrrr")
    tap(controller, "Down")
    assert place(controller) == (5, 2)


def test_a_huge_paste_is_spread_over_frames_and_undo_stops_it():
    controller = controller_of(TurnController, PUZZLE)
    controller.walk("ud" * 1_000_000)
    run(controller, 0.1)
    assert 100 < tick(controller) < 2000
    tap(controller, "Z")
    run(controller, 0.1)
    assert tick(controller) == 0


def test_a_restart_keeps_switches_and_is_fair_again_once_all_are_on():
    controller = controller_of(TurnController, PUZZLE)
    controller.session.set_system("push_chain", False)
    tap(controller, "Up", "R")
    assert not controller.session.world.is_on("push_chain")
    controller.session.set_system("push_chain", True)
    tap(controller, "R")
    assert not controller.session.assisted


def test_playback_pauses_steps_and_changes_speed():
    controller = controller_of(PlaybackController, PUZZLE)
    for letter in "ud" * 20:
        controller.session.move(letter)
    controller.seek(0)
    run(controller, 1)
    tap(controller, "Space")
    run(controller, 1)
    assert tick(controller) == 5
    tap(controller, "Right", "Right", "Left", "Up", "Space")
    run(controller, 1)
    assert tick(controller) == 16
    run(controller, 10)
    tap(controller, "Space")
    assert (tick(controller), controller.timestep.paused) == (0, False)


def test_the_goal_counter_follows_moves_and_undo():
    session = Session(loads(pack(level("########/#P+@ *@#/########")))[0])
    stats = Stats(session)
    seen = []
    for change in ("r", "r", "r", 1, 0):
        session.move(change) if isinstance(change, str) else session.seek(change)
        stats.update()
        seen.append(stats.stats()[0].value)
    assert seen == ["2 / 3", "1 / 3", "2 / 3", "2 / 3", "1 / 3"]


def test_times_read_as_minutes_and_seconds():
    assert (clock_time(3599), clock_time(3930, tenths=True)) == ("0:59", "1:05.5")
