"""The real window, with keys and clicks that come through the X server."""

import os
import subprocess
import sys
import time

import pytest

from components import Scared
from game import loads
from game.levels.identity import level_key
from game.saves.progress import Progress
from game.saves.settings import SettingsStore
from tests.ui.real_input import xdotool
from tests.ui.samples import CORRIDOR, MAZE, PUZZLE, keys


def chompoban(*arguments, **environment):
    command = [sys.executable, "-m", "game", *map(str, arguments)]
    return subprocess.Popen(
        command, stderr=subprocess.PIPE, text=True, env=os.environ | environment
    )


def eventually(condition, process):
    deadline = time.monotonic() + 90
    while not (result := condition()):
        assert process.poll() is None, process.stderr.read()
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return result


def windows():
    try:
        return set(xdotool("search", "--onlyvisible", "--name", "Chompoban").split())
    except subprocess.CalledProcessError:
        return set()


def solved(text):
    progress = Progress()
    try:
        return progress.summary(level_key(loads(text)[0])).solved
    finally:
        progress.close()


def test_python_m_game_wins_a_level_with_real_keys_and_a_kill_loses_nothing(window, tmp_path):
    path = tmp_path / "puzzle.toml"
    path.write_text(PUZZLE)
    SettingsStore().update(window_size=(800, 600))  # Software OpenGL is slow at the default 4K.
    others = windows()
    with chompoban(path) as process:
        try:
            (its_window,) = eventually(lambda: windows() - others, process)

            def try_to_win():
                # The window shows a moment before the game listens, so start afresh each time.
                moves = ("r", "Up", "z", "Right", "d", "Right")
                xdotool("windowfocus", "--sync", its_window, "key", *moves)
                return solved(PUZZLE)

            eventually(try_to_win, process)
        finally:
            process.kill()
        assert "Traceback" not in process.stderr.read()
    assert solved(PUZZLE)


@pytest.mark.skipif(sys.platform != "linux", reason="Only X11 has a DISPLAY to take away")
@pytest.mark.parametrize("display_name", ["", "no display"])
def test_without_a_display_there_is_one_clear_message(display_name):
    with chompoban(DISPLAY=display_name) as process:
        message = process.stderr.read()
    assert process.returncode == 2
    assert "display" in message
    assert len(message.splitlines()) == 1


def test_a_maze_is_won_with_a_held_key(ui):
    ui.play(CORRIDOR)
    ui.real.hold("Right")
    ui.wait(3)
    ui.real.release("Right")
    assert ui.shows("Cleared!")
    assert ui.shows("No rewind")


def test_a_burst_of_keys_is_played_whole_and_in_order(ui):
    play = ui.play(PUZZLE)
    ui.real.type("wddddssaaaaw" * 3)
    ui.real.press("Ctrl+C")
    assert ui.services.paste() == "urrrrddllllu" * 3
    assert play.session.world.tick == 36


def test_losing_the_focus_pauses_every_timer_and_leaves_no_key_stuck(ui):
    play = ui.play(MAZE)
    ui.real.hold("Right")
    ui.wait(0.5)
    ui.real.take_focus_away()
    ui.real.release("Right")
    tick, picture = play.session.world.tick, ui.screenshot()
    ui.wait(10)
    assert ui.shows("Paused")
    assert (play.session.world.tick, ui.screenshot()) == (tick, picture)
    assert play.session.world.count(Scared)
    ui.real.give_focus_back()
    ui.real.press("P")
    ui.wait(2)
    assert (play.session.world.tick > tick, play.session.held) == (True, None)
    ui.real.hold("Right")
    assert play.session.held == "right"
    ui.real.release("Right")


def test_a_focus_that_flickers_within_one_frame_does_not_pause(ui):
    play = ui.play(MAZE)
    ui.window.on_deactivate()
    ui.window.on_activate()
    ui.wait()
    assert ui.screen is play


def test_the_mouse_works_the_menus_and_text_is_typed(ui):
    for text in ("Classic", "Player"):
        ui.real.click_text(text)
    ui.real.type("Wasd Tom")
    ui.real.press("Backspace", "Enter")
    assert (ui.services.settings.arcade_name, ui.services.settings.mute) == ("Wasd To", False)
    ui.real.click_text("◀ Back")
    assert ui.screen is ui.app.screens[0]


def test_shift_tab_moves_the_focus_back(ui):
    ui.real.press("Shift+Tab")
    assert ui.screen.form.focused.text == "Quit"


def test_a_digit_released_with_shift_down_does_not_stick(ui):
    ui.play(PUZZLE)
    presses = []
    ui.screen.on_press = presses.append
    ui.real.hold("1")
    xdotool("keydown", "shift", "keyup", "1", "keyup", "shift")
    ui.real.press("1")
    ui.wait(1)
    assert [press.key for press in presses] == ["1", "1"]


def test_a_key_shows_in_the_next_frame(ui):
    ui.play(PUZZLE)
    ui.services.preferences.change(reduced_motion=True)  # Nothing else changes the picture then.
    ui.wait(1)
    board = (0, 100, 1280, 620)
    before = ui.screenshot().crop(board)
    ui.real.press(*keys("u"))
    assert ui.screenshot().crop(board) != before


def test_f11_fills_the_screen_and_comes_back_to_the_same_size_and_icon(ui, monkeypatch):
    window, icons = ui.window, []
    monkeypatch.setattr(window, "set_icon", icons.append)
    window.show_icon(ui.services.sheet.tile("player"))
    ui.press("F11")
    assert window.get_size() == (window.screen.width, window.screen.height)
    ui.press("F11")
    assert (window.fullscreen, window.get_size()) == (False, (1280, 720))
    assert icons == [icons[0]] * 3


def test_the_window_takes_dropped_files_and_bears_the_name(window):
    assert (window._file_drops, window.caption) == (True, "Chompoban")
