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


def open_level(app: "App", shelf: LevelFile, index: int) -> None:
    level = shelf.levels[shelf.playable(index + 1)]
    if recording := saved_game(level):
        options = app.library.options
        seed = recording.seed if options.seed is None else options.seed
        recording = replace(recording, seed=seed, disabled=(*recording.disabled, *options.disabled))
        app.push(ReplayScreen(app, shelf, level, recording))
    else:
        app.push(LevelScreen(app, shelf, index))


def open_file(app: "App", path: Path, number: int | None = None) -> None:
    _open_shelf(app, app.library.open(app.library.shelf(path)), number)


def open_text(app: "App", text: str) -> None:
    if not text.strip():
        raise InputError("There is no text on the clipboard.")
    _open_shelf(app, app.library.keep(text), None)


def _open_shelf(app: "App", shelf: LevelFile, number: int | None) -> None:
    """A file of one level plays at once, and a collection opens in the browser."""
    from game.ui.menus.browser import BrowserScreen

    index = shelf.playable(number) if number or len(shelf.levels) == 1 else None
    app.go_home()
    if index is None:
        app.push(BrowserScreen(app, shelf))
    else:
        open_level(app, shelf, index)
