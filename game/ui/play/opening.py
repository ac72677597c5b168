"""From a file, or pasted text, to the screen that plays it."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from game.play.recording import saved_game
from game.ui.play.level import LevelScreen
from game.ui.play.replay import ReplayScreen
from game.ui.shell.level_file import LevelFile
from resources.errors import InputError

if TYPE_CHECKING:
    from game.ui.shell.app import App


def open_level(app: "App", file: LevelFile, index: int) -> None:
    level = file.levels[file.playable(index + 1)]
    if recording := saved_game(level):
        options = app.library.options
        seed = recording.seed if options.seed is None else options.seed
        recording = replace(recording, seed=seed, disabled=(*recording.disabled, *options.disabled))
        app.push(ReplayScreen(app, file, level, recording))
    else:
        app.push(LevelScreen(app, file, index))


def open_file(app: "App", path: Path, number: int | None = None) -> None:
    _open(app, app.library.open(app.library.file(path)), number)


def open_text(app: "App", text: str) -> None:
    if not text.strip():
        raise InputError("There is no text on the clipboard.")
    _open(app, app.library.keep(text), None)


def _open(app: "App", file: LevelFile, number: int | None) -> None:
    """A file of one level plays at once, and a collection opens in the browser."""
    from game.ui.menus.browser import BrowserScreen

    index = file.playable(number) if number or len(file.levels) == 1 else None
    app.go_home()
    if index is None:
        app.push(BrowserScreen(app, file))
    else:
        open_level(app, file, index)
