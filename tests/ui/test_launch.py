"""The way in, where bad input is refused before any window opens, and the way out."""

import builtins
import signal
import subprocess
import sys

import pytest

from game.cli import main
from game.saves.settings import SettingsStore
from tests.fresh_process import run_fresh
from tests.ui.samples import ROOM, level, pack


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("missing.toml", "missing.toml"),
        ("two.toml --level 3", "there is no level 3"),
        ("two.toml --level 2", "no player"),
        ("two.toml --disable ghost_al", "'ghost_ai'"),
        ("--disable ghost_al", "'ghost_ai'"),
        ("--mod stiky", "'sticky'"),
        ("edit two.toml --mod stiky", "'sticky'"),
        ("cut.toml", "cut off"),
    ],
)
def test_bad_input_needs_no_window(arguments, cause, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("game.ui.launch._open_window", pytest.fail)
    (tmp_path / "two.toml").write_text(pack(level(ROOM), level("#+@#")))
    (tmp_path / "cut.toml").write_text(pack(level(ROOM)) + '[recording]\nmoves = "r"\n')
    assert main(arguments.split()) == 2
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize(
    ("module", "blamed"),
    [("pyglet.media.drivers", "sound"), ("pyglet.input.win32", "gamepad"), ("pyglet.gl", "OpenGL")],
)
def test_a_failure_to_start_names_the_part_that_failed(module, blamed, monkeypatch, capsys):
    def failing_import(name, *arguments, real=builtins.__import__, **options):
        if name == "game.ui.shell.window":
            exec("raise OSError('no device')", {"__name__": module})
        return real(name, *arguments, **options)

    monkeypatch.setenv("DISPLAY", "unused")
    monkeypatch.setattr(builtins, "__import__", failing_import)
    assert main([]) == 2
    message = capsys.readouterr().err
    assert [part for part in ("sound", "gamepad", "OpenGL") if part in message] == [blamed]
    assert "no device" in message


ENDING = """
import signal, sys
from game.cli import main
from game.ui.menus.title import TitleScreen
from game.ui.play.level import LevelScreen
from game.ui.shell.dialog import CrashScreen

def stuck():
    signal.raise_signal(signal.SIGINT)
    signal.raise_signal(signal.SIGINT)
    print("still running")

def crash():
    CrashScreen.update = None
    raise KeyError

def close(screen, close=LevelScreen.close):
    signal.raise_signal(signal.SIGINT)
    close(screen)
    print("level closed")

LevelScreen.update = lambda screen, seconds: {}
LevelScreen.close = close
TitleScreen.close = lambda screen: print("title closed")
sys.exit(main(sys.argv[1:]))
"""
ENDINGS = {
    "screen.services._window.on_close()": 0,
    "stuck()": 130,
    "crash()": 1,
    **{
        f"signal.raise_signal(signal.{name})": 128 + getattr(signal, name)
        for name in ("SIGINT", "SIGTERM", "SIGHUP")
        if hasattr(signal, name)
    },
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_every_way_out_closes_every_screen(ending, display, tmp_path):
    (path := tmp_path / "one.toml").write_text(pack(level(ROOM)))
    SettingsStore().update(window_size=(800, 600))
    command = [sys.executable, "-c", ENDING.format(ending), path]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)
    assert done.stdout.splitlines() == ["level closed", "title closed"], done.stderr
    assert done.returncode == ENDINGS[ending]
    assert ("Traceback" in done.stderr) == (ending == "crash()")


def test_a_screen_that_fails_to_close_does_not_stop_the_others(ui, monkeypatch):
    closed = []
    play = ui.play(pack(level(ROOM)))
    ui.press("P")
    monkeypatch.setattr(ui.screen, "close", lambda: 1 / 0)
    monkeypatch.setattr(play, "close", lambda close=play.close: closed.append(close()))
    with pytest.raises(ZeroDivisionError):
        ui.app.close()
    assert (len(closed), ui.app.screens) == (1, [])
    ui.relaunch()


def test_playing_a_pack_of_our_own_imports_no_other_reader():
    _, modules = run_fresh("import game.ui.play.level, game; game.load('arcade')")
    assert not [name for name in modules if name.startswith("game.formats.grids")]
