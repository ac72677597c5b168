"""Unsaved work is offered back, however the editor ended."""

import signal
import time

import pytest

from game import load
from game.editor.drafts import left_drafts
from game.saves.settings import SettingsStore
from game.ui.shell.destinations import Edit
from tests.ui.real_input import xdotool
from tests.ui.test_real_window import chompoban, eventually, windows

ROOM = "[[level]]\nmap = '''\n#####\n#P  #\n#   #\n#  @#\n#####\n'''\n"


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP", "SIGKILL"])
def test_work_survives_a_signal(ui, home, name):
    xdotool("version")
    path = ui.write(ROOM)
    SettingsStore().update(window_size=(800, 600))
    others = windows()
    with chompoban("edit", path) as process:
        try:
            (its_window,) = eventually(lambda: windows() - others, process)

            def paint():  # The window shows a moment before the editor listens.
                xdotool("windowfocus", "--sync", its_window, "key", "space")
                time.sleep(0.3)
                return list(home.glob("drafts/*/draft.toml"))

            eventually(paint, process)
            assert left_drafts() == []
            process.send_signal(getattr(signal, name))
            process.wait(60)
        finally:
            process.kill()
    assert path.read_text() == ROOM
    ui.app.push(Edit(path))
    assert ui.shows("Restore your work?")
    ui.press("Enter", "Ctrl+S")
    assert load(path)[0].counts["wall"] == 17
    assert list(home.glob("drafts/*")) == []


def test_a_draft_is_kept_while_another_screen_covers_the_editor(ui, edit, home):
    edit(ROOM)
    ui.press("Space", "F5")
    ui.wait_until(lambda: list(home.glob("drafts/*/draft.toml")))


def test_a_draft_can_wait_or_be_given_up(ui, edit):
    edit()
    ui.press("Space")
    for choice, left in (("Later", 1), ("Discard", 0)):
        ui.relaunch()
        edit()
        assert ui.shows("An untitled pack has changes")
        assert ui.layout_faults() == []
        ui.click_text(choice)
        assert (ui.screen.work.file.is_modified, len(left_drafts())) == (False, left)


def test_restored_work_is_kept_again_until_it_is_discarded(ui, edit):
    edit()
    ui.press("Space")
    for _ in range(2):
        ui.relaunch()
        assert len(left_drafts()) == 1
        edit()
        ui.press("Enter")
        assert ui.screen.work.document.level().counts["wall"] == 37
    ui.press("Escape")
    ui.click_text("Discard")
    assert left_drafts() == []
