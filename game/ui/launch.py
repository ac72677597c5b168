"""Opening the window, for the command line."""

import gc
import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from game.formats.draft import Legend
from game.levels.pack import LoadedPack
from game.play.interventions import check_system
from game.play.recording import saved_game
from game.saves.settings import SettingsStore
from game.ui.shell.level_file import LevelFile
from game.ui.shell.library import Library, Options
from resources.errors import InputError

if TYPE_CHECKING:
    from game.ui.shell.app import App
    from game.ui.shell.window import GameWindow

_NO_WINDOW_NEEDED = "The commands run, verify, solve and screenshot need no window"


def play(
    path: Path | None = None,
    *,
    level: int | None = None,
    mods: Sequence[str] = (),
    disabled: Sequence[str] = (),
    seed: int | None = None,
    debug: bool = False,
    format: str | None = None,
    legend: Legend | None = None,
) -> int:
    """The title menu, or a file's level, or a recording's playback."""
    library = Library(Options(mods, disabled, seed, debug), SettingsStore())
    if path is None:
        if mods or disabled:
            catalogue = LoadedPack(mods=library.mods).catalogue()
            for name in disabled:
                check_system(catalogue, name)
        return _run(library, lambda app: None)
    # Bad input is refused before the window opens, which takes a second.
    file = library.open(LevelFile(path, format, legend))
    index = file.playable(level)
    saved_game(file.levels[index])
    for name in disabled:
        check_system(file.levels[index].catalogue, name)

    def start(app: "App") -> None:
        from game.ui.play.opening import open_level

        open_level(app, file, index)

    return _run(library, start)


def edit(
    path: Path | None = None,
    *,
    level: int | None = None,
    mods: Sequence[str] = (),
    format: str | None = None,
    legend: Legend | None = None,
) -> int:
    from game.editor.opening import open_document

    library = Library(Options(mods), SettingsStore())
    open_document(path, library.mods, format, legend, level)  # To refuse bad input at once.

    def start(app: "App") -> None:
        from game.ui.editor.screen import EditorScreen

        app.push(EditorScreen(app, path, level, format, legend))

    return _run(library, start)


def _run(library: Library, start: Callable[["App"], None]) -> int:
    # Importing the graphics makes many objects and no garbage. Looking for some among them would
    # slow the launch, and later drop frames.
    gc.disable()
    try:
        window = _open_window(library.settings.current.window_size)
        from game.ui.shell.app import App

        gc.freeze()
    finally:
        gc.enable()
    app = App(window, library)
    try:
        start(app)
        app.run()
    finally:
        app.close()
        window.close()
    return 0


def _open_window(size: tuple[int, int] | None) -> "GameWindow":
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        raise InputError(f"there is no display: DISPLAY is not set. {_NO_WINDOW_NEEDED}")
    os.environ.pop("ARCADE_HEADLESS", None)  # It would give an invisible window with no way out.
    try:
        import pyglet

        pyglet.options.debug_gl = False  # It checks for errors after each call, which is slow.
        from game.ui.shell.window import GameWindow

        return GameWindow(size)
    except Exception as error:  # Each platform and missing library has an exception of its own.
        cause = str(error).rstrip(".") or type(error).__name__
        raise InputError(
            f"cannot open a window, which needs a display and OpenGL 3.3: {cause}. "
            f"{_NO_WINDOW_NEEDED}"
        ) from error
