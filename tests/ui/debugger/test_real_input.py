"""The debugger through the X server, as a person would use it."""

from components import Countdown, Ghost
from game import load
from game.cli import main
from game.play.recording import saved_game
from game.ui.shell.library import Options
from resources.files import DATA
from tests.ui.debugger.test_tabs import way_down_to
from tests.ui.samples import MAZE


def timeline(ui, share):
    panel = ui.screen.panel
    track = panel.canvas_for(ui.services.canvas).rect(panel._time_bar._track)
    return track.left + share * (track.width - 1), track.y


def test_toggling_stepping_inspecting_and_scrubbing_the_lesson(ui, home):
    play = ui.play((DATA / "levels" / "90-lesson.toml").read_text(encoding="utf-8"))
    world, real = play.session.world, ui.real
    ((block, counter),), ((ghost, _),) = world.each(Countdown), world.each(Ghost)
    start = dict(world.cells)

    real.press("F1", "1", "Shift+PageDown", "Shift+PageUp")
    real.press(*way_down_to(ui, "ghost_ai"))
    assert ui.shows("Picks each ghost's next step")
    real.press("Enter", "Escape", *["Right"] * 5)
    assert (world.tick, world.cells[ghost]) == (4, start[ghost])
    assert ui.shows("Refused by countdown: this block has no moves left")

    real.click(*play.game.view.camera.cell_centre(world.cells[block]))
    real.click_text("countdown @4")
    assert (world.tick, counter.moves) == (3, 1)

    real.drag(timeline(ui, 0.75), timeline(ui, 0))
    assert (world.tick, world.cells, play.session.length) == (0, start, 4)
    real.press("F7", "F8")
    assert ui.shows("Tick 2, next: movement")
    real.press("End", "F5")

    real.click_text("moves")
    real.click(ui.find("moves")[0] + 150, ui.find("moves")[1])
    real.type("1")
    real.press("Enter", "Right", "F2")
    assert (world.tick, counter.moves) == (5, 0)
    (saved,) = (home / "recordings").iterdir()
    assert len(saved_game(load(saved)[0]).changes) == 2
    assert main(["verify", str(saved)]) == 0


def test_pausing_stepping_and_scrubbing_in_real_time(ui):
    play = ui.play(MAZE)
    world, real = play.session.world, ui.real
    real.press("F1", "Right")
    ui.wait(1)
    real.click_text("Pause")
    end, score = world.tick, world.tally.score
    real.press("F7", "F7", "F6")
    assert (world.tick, play.session.length, score) == (end + 1, end + 2, 100)
    real.click(*timeline(ui, 0))
    assert (world.tick, world.tally.score) == (0, 0)
    real.press("F5")
    ui.wait(0.5)
    assert (world.tally.score, play.session.length) == (0, world.tick), "Play went on from there"


def test_the_lesson_is_reached_from_the_title_with_the_debugger_open(ui):
    ui.relaunch(Options(debug=True))
    ui.click_text("Levels")
    ui.press("Tab")
    for _ in ui.services.library.extras():
        if ui.screen.file.title != "Lesson":
            ui.press("Down")
    ui.click_text("Ten switches")
    ui.wait()
    assert ui.screen.session.level.title == "Ten switches"
    assert ui.shows("Debugger")


def test_source_stepping_and_breakpoints_with_real_keys(ui):
    play = ui.play((DATA / "levels" / "90-lesson.toml").read_text(encoding="utf-8"))
    world, real = play.session.world, ui.real
    real.press("F1", *["Right"] * 4, "8")
    real.click_text("+ an event happens…")
    real.type("pel")
    real.press("Enter", "Shift+F6")
    ui.wait_until(lambda: ui.shows("Stopped at tick 1"))
    real.click_text("Show the call")
    assert ui.shows("systems/pellet_pickup.py")
    assert world.tally.score == 10
    real.press("Shift+F9")
    assert world.tally.score == 0
    real.press("F9", "F10")
    assert (world.tally.score, ui.shows("systems/pellet_pickup.py")) == (10, False)
