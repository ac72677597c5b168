"""Playing a level from a file: saves, sharing, clicks, hints and reloading."""

import os
from pathlib import Path

import pytest

from components import Block
from game import load, loads
from game.play.recording import saved_game
from game.play.session import Session
from game.ui.shell.destinations import Playtest
from game.ui.shell.library import Options
from tests.ui.samples import CORRIDOR, DOOMED, MAZE, PUZZLE, ROOM, keys, level, pack

SLOW_CRATE = '[kind.crate]\nextends = "countdown"\nsymbol = "+"\nCountdown = {{ moves = {} }}\n'
FAULTY_MOD = '''
from game.mod import Stage, System


class Faulty(System):
    """Fails on the third tick."""

    name = "faulty"
    stages = (Stage.JUDGE,)

    def process(self):
        if self.world.tick == 3:
            raise ValueError("no thirds")


def register(registry):
    registry.system(Faulty)
'''


def win(ui, moves="rrr"):
    ui.press(*keys(moves))
    ui.wait(2)


def save(path, text):
    """Write a file so that its time differs however coarse the disk's clock is."""
    before = path.stat().st_mtime_ns
    path.write_text(text, encoding="utf-8")
    os.utime(path, ns=(before + 10**9, before + 10**9))


def click_cell(ui, x, y):
    ui.draw()
    ui.click(*ui.screen.game.view.camera.cell_centre(ui.screen.session.world.grid.cell(x, y)))
    ui.wait(0.5)


@pytest.mark.parametrize("onward", ["Enter", "PageDown"])
def test_a_win_shows_its_figures_and_leads_past_a_broken_level(ui, onward):
    ui.play(pack(level(ROOM, par=3), level("###", "Broken"), level("#P+@#", "Third")))
    assert ui.shows("Goals") and ui.shows("0 / 1")
    win(ui)
    assert ui.shows("Cleared!") and ui.shows("Par met")
    ui.press(onward)
    assert ui.screen.session.level.title == "Third"
    ui.press("PageDown")
    assert ui.shows("This is the last level.")


def test_bests_are_kept_and_a_better_one_is_announced(ui):
    ui.play(PUZZLE)
    win(ui, "udrrr")
    ui.relaunch()
    play = ui.play(PUZZLE)
    assert (play.level.saver.summary.moves, play.level.saver.summary.par_met) == (5, False)
    win(ui)
    assert ui.shows("New best: fewest moves")
    assert (play.level.saver.summary.moves, play.level.saver.summary.par_met) == (3, True)


def test_a_switch_that_was_ever_off_earns_no_record(ui):
    play = ui.play(PUZZLE)
    play.session.set_system("contact", False)
    play.session.set_system("contact", True)
    win(ui)
    assert ui.shows("No record")
    assert ui.services.progress.summaries() == {}


def test_disable_on_the_command_line_applies_and_earns_no_record(ui):
    ui.relaunch(Options(disabled=["contact"]))
    assert not ui.play(PUZZLE).session.world.is_on("contact")
    win(ui)
    assert ui.services.progress.summaries() == {}


def test_disable_on_the_command_line_outlasts_a_reload_that_changes_the_pace(ui):
    ui.relaunch(Options(disabled=["contact"]))
    play = ui.play(PUZZLE)
    save(play.level.file.path, pack(level(ROOM, pace='"realtime"')))
    ui.wait(1)
    assert (play.session.world.turns, play.session.world.is_on("contact")) == (False, False)


def test_a_rewound_run_is_solved_but_earns_no_mark(ui):
    play = ui.play(CORRIDOR)
    ui.press("Right", "Z", "Right")
    ui.wait(3)
    assert (play.level.saver.summary.solved, play.level.saver.summary.no_rewind) == (True, False)


def test_the_position_is_stored_with_each_move_and_resumed_with_its_history(ui):
    play = ui.play(PUZZLE)
    assert ui.services.progress.summaries() == {}
    ui.press(*keys("ur"))
    assert play.level.saver.unfinished().world.tick == 2
    ui.relaunch()
    play = ui.play(PUZZLE)
    assert ui.shows("Back where you left off")
    win(ui, "drr")
    assert (play.level.saver.summary.moves, play.level.saver.unfinished()) == (5, None)


def test_a_real_time_game_is_resumed_at_its_tick_and_waits(ui):
    play = ui.play(MAZE)
    ui.press("Right")
    ui.wait(1.5)
    assert play.level.saver.unfinished().world.tick == 60
    ui.relaunch()
    again = ui.play(MAZE)
    ui.wait(3)
    assert (again.session.world.tick, again.session.seed) == (91, play.session.seed)


def test_an_unreadable_position_starts_the_level_afresh(ui):
    play = ui.play(PUZZLE)
    ui.services.progress.save_position(play.level.file.key(0), "{cut off")
    assert ui.play(PUZZLE).session.world.tick == 0


def test_a_death_holds_the_game_and_the_last_offers_a_rewind(ui):
    world = ui.play(DOOMED).session.world
    ui.press("Right")
    ui.wait_until(lambda: world.tally.lives == 1)
    died_at = world.tick
    ui.wait(2)
    assert (world.tick, ui.shows("Ready!")) == (died_at, True)
    ui.wait(6)
    assert ui.shows("Caught!")
    ui.press("Z")
    assert (world.tally.status, ui.shows("Move to")) == ("playing", True)


def test_bookmarks_are_kept_visited_and_deleted(ui):
    ui.play(PUZZLE)
    ui.press(*keys("ur"), "B", "R", *keys("dr"), "B", "R")
    ui.relaunch()
    play = ui.play(PUZZLE)
    ui.press("Escape")
    ui.click_text("Bookmarks")
    ui.click_text("Move 2 (2)")
    ui.press("Ctrl+C")
    assert ui.services.paste() == "dr"
    ui.press("Escape")
    ui.click_text("Bookmarks")
    ui.click_text("Delete")
    assert list(play.level.saver.bookmarks()) == ["Move 2"]
    ui.press("B")
    assert "Move 2 (2)" in ui.texts()


def test_moves_are_copied_with_pushes_in_upper_case_and_pasted_as_one_undo(ui):
    play = ui.play(PUZZLE)
    ui.copy("2(ud)\r\nrR")
    ui.press("Ctrl+V")
    ui.wait(1)
    ui.press("Ctrl+C", "Z")
    assert (ui.services.paste(), play.session.world.tick) == ("ududrR", 0)


@pytest.mark.parametrize("choice", ["The level as TOML", "The level as Sokoban text"])
def test_a_copied_level_pastes_as_the_same_level_and_is_kept(ui, home, choice):
    first = ui.play(pack(level(ROOM, strength=1)))
    ui.press("Escape")
    ui.click_text("Copy")
    ui.click_text(choice)
    ui.press("Ctrl+V")
    assert ui.screen is not first
    assert ui.screen.level.file.key(0) == first.level.file.key(0)
    assert ui.screen.level.file.path.parent == home / "levels"


@pytest.mark.parametrize("text", ["", "Dear diary", "3(rr"])
def test_pasting_nonsense_changes_nothing(ui, home, text):
    play = ui.play(PUZZLE)
    before = set(ui.texts())
    ui.copy(text)
    ui.press("Ctrl+V")
    assert (ui.screen, play.session.world.tick) == (play, 0)
    assert set(ui.texts()) > before
    assert not (home / "levels").exists()


def test_a_saved_recording_plays_back_to_the_same_end(ui, home):
    played = ui.play(MAZE).session
    ui.press("Right")
    ui.wait(1)
    ui.press("P", "F2")
    (path,) = (home / "recordings").iterdir()
    ui.window.on_file_drop(0, 0, [str(path)])
    assert ui.screen.session.world.tick == 0
    ui.wait(2)
    assert ui.screen.session.world.tally == played.world.tally
    assert ui.shows("End")


def test_a_recording_plays_without_the_mods_that_were_enabled_since(ui, home):
    ui.play(PUZZLE)
    ui.press("Right", "F2")
    ui.services.preferences.change(mods=["sticky"])
    ui.window.on_file_drop(0, 0, [str(next((home / "recordings").iterdir()))])
    assert ui.screen.session.level.loaded_pack.mods == ()


def test_a_stored_solution_is_watched_without_touching_the_game(ui):
    play = ui.play(PUZZLE)
    ui.press("Up", "Escape")
    ui.click_text("Watch a solution")
    ui.click_text("The level's solution")
    ui.wait(2)
    assert ui.screen.session.world.tally.status == "won"
    ui.press("Escape", "Escape")
    assert (ui.screen, play.session.world.tick, play.level.saver.summary.solved) == (play, 1, False)


@pytest.mark.parametrize("page", ["Bookmarks", "Watch a solution", "Copy", "Help", "Settings"])
def test_back_from_a_page_of_the_pause_menu_stays_paused(ui, page):
    ui.play(MAZE)
    ui.press("Escape")
    ui.click_text(page)
    ui.press("Escape")
    assert ui.shows("Paused")


def test_a_bookmark_or_a_copy_made_during_a_walk_holds_all_of_it(ui):
    play = ui.play(PUZZLE)
    ui.copy("3(ud)")
    ui.press("Ctrl+V", "B", "Ctrl+V", "Ctrl+C")
    assert (list(play.level.saver.bookmarks()), ui.services.paste()) == (["Move 6"], "ud" * 6)


def test_a_restart_and_a_reload_keep_the_zoom(ui):
    play = ui.play(PUZZLE)
    ui.draw()
    ui.press("-", "Right")
    size = play.game.view.camera.cell_size
    ui.press("R")
    save(play.level.file.path, pack(level(ROOM, hint='"New"')))
    ui.wait(1)
    assert ui.shows("New")
    assert play.game.view.camera.cell_size == size
    ui.press("0")
    assert play.game.view.camera.cell_size > size


@pytest.mark.parametrize("seconds", [0.3, 1, 2, 12])
def test_a_restarted_board_looks_like_a_new_one_whatever_was_going_on(ui, seconds):
    def sprites():
        ui.draw()
        sprites = play.game.view._sprites.scene.sprites.items()
        return {k: (p.looks, p.position, p.scale, p.color, p.visible) for k, p in sprites}

    play = ui.play(pack(level("#########/#P..  G.#/#########", lives=1)))
    view, new = play.game.view, sprites()
    ui.press("Right")
    ui.wait(seconds)
    ui.press("R")
    assert (play.game.view, sprites()) == (view, new)


def test_clicks_walk_and_push_and_each_is_one_undo(ui):
    world = ui.play(PUZZLE).session.world
    click_cell(ui, 5, 1)
    assert world.tick == 5
    click_cell(ui, 3, 2)
    assert ui.shows("Click a dot")
    click_cell(ui, 1, 2)
    ((crate, _),) = world.each(Block)
    assert (world.grid.xy(world.cells[crate]), world.tick) == ((1, 2), 9)
    ui.press("Z")
    assert world.tick == 5


def test_the_keys_on_screen_can_be_clicked(ui):
    world = ui.play(PUZZLE).session.world
    ui.press("Up")
    ui.click_text("Undo")
    assert world.tick == 0


def test_a_hint_is_shown_followed_and_played_and_a_dead_end_can_be_left(ui):
    world = ui.play(PUZZLE).session.world
    ui.press("Up", "H")
    ui.wait_until(lambda: ui.shows("Follow the line"))
    ui.press("H")
    ui.wait(1)
    assert world.tally.pushes == 1
    ui.press(*keys("urd"))
    ui.wait_until(lambda: ui.shows("can no longer be won"))
    ui.press("G")
    assert (world.tally.pushes, ui.shows("can no longer be won")) == (1, False)


@pytest.mark.parametrize("warn", [True, False])
def test_a_real_time_dead_end_is_marked_unless_that_is_switched_off(ui, warn):
    ui.services.preferences.change(dead_end_warning=warn)
    ui.play(pack(level("######/#@P+ #/#    #/######", pace='"realtime"')))
    ui.hold("Right")
    ui.wait(2)
    assert ui.shows("Press G to") == warn


def test_saving_the_file_reloads_it_and_a_mistake_keeps_the_last_good_version(ui):
    play = ui.play(PUZZLE)
    ui.press(*keys("ur"))
    save(play.level.file.path, pack(level(ROOM, "Renamed", hint='"Try this"')))
    ui.wait(1)
    assert ui.shows("Try this")
    assert (play.session.level.title, play.session.world.tick) == ("Renamed", 2)
    for mistake, cause in (
        (pack(level("#P?#")), "unknown symbol"),
        ("[[level]]\nmap = ", ".toml:2"),
    ):
        save(play.level.file.path, mistake)
        ui.wait(1)
        assert ui.shows(cause) and ui.shows("last good version")
    ui.press("Right")
    save(play.level.file.path, PUZZLE)
    ui.wait(1)
    assert (play.game.problem, play.session.world.tick) == ("", 3)


def test_saving_the_file_reloads_a_replay_and_then_the_game_under_it(ui):
    play = ui.play(PUZZLE)
    ui.press("Escape")
    ui.click_text("Watch a solution")
    ui.click_text("The level's solution")
    ui.press("R", "Right")
    save(play.level.file.path, pack(level("#P?#")))
    ui.wait(1)
    assert ui.shows("last good version")
    save(play.level.file.path, pack(level(ROOM, "Renamed")))
    ui.wait(1)
    replay = ui.screen
    assert (replay.title(), replay.game.problem) == ("Replay: Renamed", "")
    assert (replay.session.world.tick, replay.session.length) == (1, 3)
    ui.press("Escape")
    ui.wait(1)
    assert play.title() == "Renamed"


def test_saving_an_enabled_mod_reloads_it_even_behind_the_pause_menu(ui, home):
    mod = home / "mods" / "slow.toml"
    mod.parent.mkdir(parents=True)
    mod.write_text(SLOW_CRATE.format(1))
    ui.services.preferences.change(mods=["slow"])
    play = ui.play(PUZZLE)
    ui.press(*keys("rrr"), "P")
    assert play.session.world.tick == 2
    save(mod, SLOW_CRATE.format('"many"'))
    ui.wait(1)
    assert "slow.toml" in play.game.problem
    save(mod, SLOW_CRATE.format(2))
    ui.wait(1)
    ui.press("P", "Right")
    assert play.session.world.tally.status == "won"


@pytest.mark.parametrize("text", [PUZZLE, MAZE])
def test_a_mod_that_raises_pauses_the_game_with_the_tick_undone_until_it_is_mended(ui, text):
    mod = ui.write(FAULTY_MOD, ".py")
    ui.relaunch(Options(mods=[str(mod)]))
    play = ui.play(text)
    ui.press(*keys("udu"))
    ui.wait(3)
    assert play.session.world.tick == 2
    assert f"{mod.name}:13" in play.game.problem and ui.shows("no thirds")
    save(mod, FAULTY_MOD.replace("== 3", "< 0"))
    ui.wait(1)
    ui.press("Up")
    assert (play.session.world.tick, play.game.problem) == (3, "")


def test_an_unexpected_exception_saves_a_recording_and_says_where(ui, monkeypatch, capsys):
    del ui.app.recover
    play = ui.play(PUZZLE)
    ui.press("Up")
    monkeypatch.setattr(play.game.view, "draw", lambda: 1 / 0)
    ui.window.frame(0.01)
    assert ui.shows("ZeroDivisionError") and ui.shows("A recording of the game was saved")
    path = Path(capsys.readouterr().err.rsplit("saved: ")[-1].strip())
    assert saved_game(load(path)[0]).moves == "u"
    ui.click_text("Title menu")
    assert ui.shows("Classic")


def test_the_pause_menu_opens_the_level_in_the_editor_and_that_leads_back(ui):
    play = ui.play(PUZZLE)
    ui.press("Escape")
    ui.click_text("Edit this level")
    assert type(ui.screen).__name__ == "EditorScreen"
    ui.press("Escape")
    assert ui.screen is play


def test_a_playtest_stores_nothing_and_hands_back_its_win(ui):
    wins = []
    ui.app.push(Playtest(Session(loads(PUZZLE)[0]), wins.append))
    win(ui)
    assert [session.world.tick for session in wins] == [3]
    assert (len(ui.app.screens), ui.services.progress.summaries()) == (1, {})
