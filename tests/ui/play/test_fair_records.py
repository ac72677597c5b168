"""Which uses of the debugger's hold on time cost a game its records."""

import pytest

from game import loads
from game.play.session import Session
from game.ui.shell.destinations import PlayArcade, Playtest
from tests.ui.samples import CORRIDOR, PUZZLE, keys

SLOW_MOTION, TICK_STEP, SYSTEM_STEP = ("F3",), ("F7",), ("F8",)
SLOWING = [SLOW_MOTION, TICK_STEP, SYSTEM_STEP]


def debug(ui, *presses):
    ui.press("F1", *presses, "F1")


def run_to_the_end(ui, play):
    ui.press("Right")
    ui.wait(3)
    assert play.session.world.tally.status == "won"


@pytest.mark.parametrize("presses", SLOWING)
def test_a_slowed_run_earns_nothing_until_a_restart(ui, presses):
    play = ui.play(CORRIDOR)
    debug(ui, *presses)
    run_to_the_end(ui, play)
    assert ui.shows("No record")
    assert ui.services.progress.summaries() == {}
    ui.press("R")
    run_to_the_end(ui, play)
    assert play.level.saver.summary.no_rewind


@pytest.mark.parametrize("presses", [(), ("F4",), ("F5",), ("F5", "F3", "F4", "F5")])
def test_looking_pausing_and_hurrying_cost_nothing(ui, presses):
    play = ui.play(CORRIDOR)
    debug(ui, *presses)
    run_to_the_end(ui, play)
    assert play.level.saver.summary.no_rewind


@pytest.mark.parametrize("presses", SLOWING)
def test_turns_may_be_stepped(ui, presses):
    play = ui.play(PUZZLE)
    debug(ui, *presses)
    ui.press(*keys("rrr"))
    assert play.level.saver.summary.solved


def test_a_bookmark_of_a_slowed_run_stays_slowed(ui):
    ui.play(CORRIDOR)
    debug(ui, *TICK_STEP)
    ui.press("B")
    ui.relaunch()
    play = ui.play(CORRIDOR)
    ui.press("Escape")
    ui.click_text("Bookmarks")
    ui.click_text("At 0:00")
    run_to_the_end(ui, play)
    assert not play.level.saver.summary.solved


def test_a_reload_of_a_slowed_run_stays_slowed(ui):
    play = ui.play(CORRIDOR)
    debug(ui, *TICK_STEP)
    play.level.file.path.write_text(CORRIDOR + "# Saved again.\n")
    ui.wait(1)
    assert ui.shows("Reloaded")
    run_to_the_end(ui, play)
    assert not play.level.saver.summary.solved


@pytest.mark.parametrize("presses", SLOWING)
def test_a_slowed_arcade_game_stays_out_of_the_top_ten(ui, presses):
    ui.app.push(PlayArcade(loads(CORRIDOR)))
    play = ui.screen
    debug(ui, *presses)
    ui.press("Right")
    ui.wait(3)
    assert play.session.first_score > 0  # This is the second round.
    ui.app.back()
    assert ui.services.progress.top_ten() == []


def test_an_author_may_step_through_the_run_that_the_editor_stores(ui):
    wins = []
    ui.app.push(Playtest(Session(loads(CORRIDOR)[0]), wins.append))
    play = ui.screen
    debug(ui, *TICK_STEP)
    run_to_the_end(ui, play)
    assert [session.assisted for session in wins] == [False]
