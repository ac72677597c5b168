"""A win with hints is marked so, and earns no star and no best."""

import pytest

from tests.ui.samples import PUZZLE, keys, level, pack


def take_hint(ui):
    ui.press("H")
    ui.wait_until(lambda: ui.shows("to play it"))


def watch(ui, name="The level's solution"):
    ui.press("Escape")
    ui.click_text("Watch a solution")
    ui.click_text(name)
    ui.press("Escape", "Escape")


def win(ui, moves="rrr"):
    """Whether the level now has its star, and whether it is marked as won with hints."""
    saver = ui.screen.level.saver
    ui.press(*keys(moves))
    ui.wait(2)
    assert saver.summary.solved and ui.shows("Cleared!")
    return saver.summary.par_met, saver.summary.only_with_hints


STAR, MARKED = (True, False), (False, True)


def test_a_hint_costs_the_star_until_the_level_is_won_again_from_the_start(ui):
    play = ui.play(PUZZLE)
    take_hint(ui)
    assert ui.shows("Hints used") or ui.shows("used Hints")
    assert win(ui) == MARKED
    assert ui.shows("Won with hints") and not ui.shows("Par met")
    assert play.level.saver.best_length is None
    ui.press("Z")
    assert win(ui, "r") == MARKED
    ui.press("R")
    assert win(ui) == STAR


@pytest.mark.parametrize(
    ("after", "rest", "result"),
    [
        (["Z"], "rrr", MARKED),
        (["R"], "rrr", STAR),
        (["Z", "R"], "rrr", STAR),
        (["R", "Z"], "rr", MARKED),
        (["R", "Z", "Y"], "rrr", MARKED),
    ],
)
def test_only_a_restart_forgets_a_hint(ui, after, rest, result):
    play = ui.play(PUZZLE)
    ui.press("Right")
    play.session.hinted = True
    ui.press(*after)
    assert win(ui, rest) == result


def test_a_saved_position_and_an_earlier_bookmark_keep_the_hint(ui):
    ui.play(PUZZLE)
    ui.press("Right", "B")
    take_hint(ui)
    ui.relaunch()
    assert ui.play(PUZZLE).session.hinted
    ui.press("Escape")
    ui.click_text("Bookmarks")
    ui.click_text("Move 1")
    assert win(ui, "rr") == MARKED


def test_a_watched_solution_outlasts_a_restart_but_not_a_win(ui):
    ui.play(PUZZLE)
    watch(ui)
    ui.press("Right", "R")
    assert win(ui) == MARKED
    ui.press("R")
    watch(ui, "Your win with hints")
    assert win(ui) == MARKED
    ui.press("R")
    assert win(ui) == STAR


def test_a_star_stays_and_ones_own_best_is_no_hint(ui):
    play = ui.play(PUZZLE)
    win(ui)
    ui.press("R")
    watch(ui, "Your fewest moves")
    assert not play.session.hinted
    watch(ui)
    assert win(ui) == STAR
    assert ui.shows("Your star stays")


def test_a_real_time_win_with_hints_sets_no_time_and_shows_in_the_browser(ui):
    play = ui.play(pack(level("#######/#P....#/#######", par=999)))
    play.session.hinted = True
    ui.press("Right")
    ui.wait(3)
    summary = play.level.saver.summary
    assert (summary.solved, summary.ticks, summary.no_rewind) == (True, None, False)
    ui.press("Escape")
    assert ui.shows("Solved with hints") and not ui.shows("Par met")
