"""Opens the window for the command line. The graphics are imported once the input is known good."""

import gc
import os
import signal
import sys
import traceback
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from importlib import import_module
from pathlib import Path
from threading import current_thread, main_thread
from typing import TYPE_CHECKING

from game.formats.reading import AS_FOUND, ReadAs
from game.levels.pack import LoadedPack
from game.levels.requirements import MissingMods
from game.play.interventions import check_system
from game.play.recording import saved_game
from game.saves.settings import SettingsStore
from game.ui.shell.destinations import Destination, Edit, PlayLevel, WatchBot
from game.ui.shell.library import Library, Options
from resources.errors import InputError, LevelError

if TYPE_CHECKING:
    from game.ui.shell.window import GameWindow

_Start = Callable[[], Destination]
_NO_WINDOW_NEEDED = "The commands run, verify, solve and screenshot need no window"
_TITLE, _PLAY = "game.ui.menus.title", "game.ui.play.level"
_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")  # No platform has them all.
# Importing Arcade also opens these.
_DEVICES = {
    "pyglet.media": "the sound system failed to start (ARCADE_SOUND_BACKENDS=silent does without)",
    "pyglet.input": "the gamepad system failed to start",
}


def play(
    path: Path | None = None,
    *,
    level: int | None = None,
    mods: Sequence[str] = (),
    disabled: Sequence[str] = (),
    seed: int | None = None,
    debug: bool = False,
    bot: str | None = None,
    thinking_time: float = 10,
    how: ReadAs = AS_FOUND,
    allow_python: bool = False,
) -> int:
    """The title menu, or a file's level, or a recording's playback."""
    library = Library(Options(mods, disabled, seed, debug), SettingsStore())
    if path is None:
        if bot is not None:
            raise InputError("--bot needs a level to play, as in: chompoban arcade --bot FILE.py")
        if mods or disabled:
            catalogue = LoadedPack(mods=library.mods).catalogue()
            for name in disabled:
                check_system(catalogue, name)
        return _run(library)

    def start() -> Destination:
        file = library.open(path, how)
        try:
            index = file.playable(level)
        except LevelError as error:
            index = (level or 1) - 1
            if bot or not (file.needs_legend(index) and _has_display()):
                raise
            print(f"chompoban: {error}", file=sys.stderr)
            return PlayLevel(file, index)
        is_recording = saved_game(file.levels[index]) is not None
        for name in disabled:
            check_system(file.levels[index].catalogue, name)
        if bot is None:
            return PlayLevel(file, index)
        if is_recording:
            raise InputError(f"{path} is a recording, and brings its own input")
        from game.bot import Bot

        return WatchBot(file, index, Bot(bot, thinking_time))

    return _run(library, _checked(start, library, allow_python))


def edit(
    path: Path | None = None,
    *,
    level: int | None = None,
    mods: Sequence[str] = (),
    how: ReadAs = AS_FOUND,
    allow_python: bool = False,
) -> int:
    from game.editor.opening import open_document

    library = Library(Options(mods), SettingsStore())

    def start() -> Destination:
        open_document(path, library.mods, how, level, library.allows)
        return Edit(path, level, how)

    return _run(library, _checked(start, library, allow_python))


def _checked(start: _Start, library: Library, allow_python: bool) -> _Start:
    """Refuse bad input before the window opens, which takes a second. Questions wait for it."""
    try:
        destination = start()
    except MissingMods as error:
        if error.bundle and allow_python:
            library.consents.lend(error.bundle.code_digest)
            return _checked(start, library, allow_python=False)
        if error.absent or not _has_display():
            raise
        return start
    return lambda: destination


def _has_display() -> bool:
    return sys.platform != "linux" or bool(os.environ.get("DISPLAY"))


def _run(library: Library, start: _Start | None = None) -> int:
    # Importing the graphics makes many objects and no garbage. Looking for some among them would
    # slow the launch, and later drop frames.
    gc.disable()
    try:
        window = _open_window(library.settings.current.window_size, _PLAY if start else _TITLE)
        from game.ui.routes import screen_for
        from game.ui.shell.app import App
        from game.ui.shell.services import Services

        gc.freeze()
    finally:
        gc.enable()
    with ExitStack() as way_out:  # The only one: for a quit, a signal and a crash alike.
        signals = _StopSignals(window, way_out)
        way_out.callback(window.close)
        app = App(Services(window, library), screen_for)
        way_out.callback(app.close)
        way_out.callback(window.attach, None)
        way_out.callback(signals.ignore)
        if start:
            app.attempt(lambda: app.push(start()))
        window.run_app(app, _warm_up)
    return signals.exit_status


def _warm_up() -> None:
    """Import what a level first needs in the middle of play, where it would drop frames."""
    import game.solver.deadlock.watch
    import game.solver.paths  # noqa: F401


class _StopSignals:
    """Makes Ctrl+C, a kill and a hang-up stop the window between two frames."""

    def __init__(self, window: "GameWindow", restore: ExitStack) -> None:
        self.exit_status = 0
        self._window: GameWindow | None = window
        for number in (getattr(signal, name) for name in _SIGNALS if hasattr(signal, name)):
            # As under nohup. Only the main thread may take signals.
            if signal.getsignal(number) != signal.SIG_IGN and current_thread() is main_thread():
                restore.callback(signal.signal, number, signal.signal(number, self._stop))

    def ignore(self) -> None:
        """Work is being saved, and nothing may cut that short."""
        self._window = None

    def _stop(self, number: int, frame: object) -> None:
        if self._window and self.exit_status:  # The frame may never end, if a mod is stuck.
            raise KeyboardInterrupt
        if self._window:
            self.exit_status = 128 + number
            self._window.stop()


def _open_window(size: tuple[int, int] | None, first_screen: str) -> "GameWindow":
    """The screen's module is imported meanwhile, as opening is mostly a wait for the driver."""
    if not _has_display():
        raise InputError(f"there is no display: DISPLAY is not set. {_NO_WINDOW_NEEDED}")
    os.environ.pop("ARCADE_HEADLESS", None)  # It would give an invisible window with no way out.
    try:
        import pyglet

        pyglet.options.debug_gl = False  # It checks for errors after each call, which is slow.
        from game.ui.shell.window import GameWindow

        with ThreadPoolExecutor(1) as meanwhile:
            meanwhile.submit(import_module, first_screen)
            return GameWindow(size)
    except Exception as error:  # Each platform and missing library has an exception of its own.
        cause = str(error).rstrip(".") or type(error).__name__
        raise InputError(
            f"cannot open a window, {_what_failed(error)}: {cause}. {_NO_WINDOW_NEEDED}"
        ) from error


def _what_failed(error: Exception) -> str:
    frames = traceback.walk_tb(error.__traceback__)
    modules = [frame.f_globals.get("__name__", "") for frame, _ in frames]
    if any(module.startswith("pyglet.gl") for module in modules):  # The devices import it too.
        modules = []
    for package, words in _DEVICES.items():
        if any(module.startswith(package) for module in modules):
            return f"as {words}"
    return "which needs a display and OpenGL 3.3"
