import pytest

from components import Countdown
from game.play.recording_file import recording_text
from game.play.session import Session
from tests.boards import level
from tests.ui.debugger.test_tabs import way_down_to


@pytest.mark.parametrize(("keys", "ticks"), [([], 60), (["F3"] * 2, 15), (["F4"] * 3, 480)])
def test_slow_motion_and_fast_forward(ui, debug, keys, ticks):
    world = debug("P #.").session.world
    ui.press(*keys)
    before = world.tick
    ui.wait(1)
    assert world.tick - before == pytest.approx(ticks, abs=1)


def test_closing_restores_the_speed_and_takes_the_stopwatch_out(ui, debug):
    play = debug("P #.")
    ui.press("F4", "F5")
    ui.click_text("✗")
    assert (play.panel, play.game.timestep.speed, play.game.timestep.paused) == (None, 1, False)
    assert play.session.simulation.scheduler.wrap is None


def test_paused_in_turns_a_move_is_stepped_through_system_by_system(ui, debug):
    world = debug("P3  @").session.world
    ui.press("F5", "Right")
    assert world.tick == 0
    ui.press("F8")
    ui.wait(3)  # Saving the position, or looking for a dead end, must not finish the tick.
    assert ui.shows("Tick 1, next: movement")
    assert ui.shows("▶ movement")
    assert world.cells[1] == 0
    ui.press("F8")
    assert (world.cells[1], world.get(2, Countdown).moves) == (1, 2)
    ui.press("F7", "Right", "F5")
    assert (world.tick, world.cells[1]) == (2, 2)


@pytest.mark.parametrize("pace", ["turns", "realtime"])
def test_the_mouse_alone_steers_and_steps(ui, debug, pace):
    world = debug("P...", pace=pace).session.world
    ui.click_text("Pause")
    start = world.tick
    for text in ("→", "Tick"):
        ui.click_text(text)
    assert (world.tick, world.cells[1]) == (start + 1, 1)
    ui.click_text("Back")
    assert world.cells[1] == 0
    for _ in range(2):
        ui.click(ui.find("F8")[0], ui.find("F8")[1])
    assert world.cells[1] == 1, "The undone tick ran again, as far as movement"


def test_the_pad_lets_go_when_the_panel_closes(ui, debug):
    play = debug("P      +@", pace="realtime")
    ui.click_text("→")
    ui.wait(0.2)
    assert play.session.held == "right"
    ui.press("F1")
    assert play.session.held is None


def test_the_timeline_takes_the_arrow_keys(ui, debug):
    session = debug("P #.").session
    ui.wait(3)
    ui.press("Shift+Tab", "Home", "Up", "Up", "Left", "[")
    assert session.world.tick == 59
    ui.press("End")
    assert session.world.tick == session.length > 180


def test_a_new_move_after_a_rewind_plays_on_from_there(ui, debug):
    session = debug("P   /   @").session
    ui.press("Right", "Right", "Right", "F6", "F6", "Down")
    assert (session.world.cells[1], session.length) == (5, 2)


def test_a_replay_keeps_playing_its_input_after_a_toggle(ui):
    game = Session(level("P....", pace="turns"))
    for letter in "rrr":
        game.move(letter)
    play = ui.play(recording_text(game))
    ui.press("F1", "F5", "Home", "1")
    ui.press(*way_down_to(ui, "pellet_pickup"), "Enter", "Escape", "F5")
    ui.wait(2)
    world = play.session.world
    assert (world.is_on("pellet_pickup"), world.cells[1], world.tally.score) == (False, 3, 0)


def test_an_unexpected_exception_saves_a_recording_and_says_where(ui, debug, home, monkeypatch):
    from game.cli import main
    from game.ui.shell.app import App
    from systems.collision import CollisionSystem

    def break_at_the_third_cell(self, plan, step):
        assert step.target != 3, "A fault of ours"

    with monkeypatch.context() as patch:
        patch.setattr(CollisionSystem, "veto", break_at_the_third_cell)
        debug("P    @")
        ui.app.recover = lambda error: App.recover(ui.app, error)
        ui.press("Right", "Right", "F5", "Right")
        ui.window._dispatch(lambda app: ui.press("F8", "F8"))
        (saved,) = (home / "recordings").iterdir()
        assert ui.shows("A recording of the game was saved")
        assert saved.name in "".join(ui.texts())
        with pytest.raises(AssertionError, match="A fault of ours"):
            main(["verify", str(saved)])
    assert main(["verify", str(saved)]) == 0


def test_closing_takes_an_unfinished_tick_back(ui, debug):
    session = debug("P  @").session
    ui.press("F5", "Right", "F8", "F8", "F1")
    assert (session.unfinished, session.world.tick, session.world.cells[1]) == (None, 0, 0)
