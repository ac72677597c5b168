"""What screens share, apart from navigation."""

import contextlib
from pathlib import Path

import arcade

from game.art import palette
from game.art.palette import Colour
from game.art.sheet import Sheet
from game.levels.journey import Journey
from game.saves.progress import Progress
from game.saves.settings import Settings
from game.ui.input.actions import Bindings
from game.ui.shell.library import Library
from game.ui.shell.preferences import Preferences
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.toasts import Toasts
from resources.errors import InputError


class Services:
    """Preferences, levels, progress, sound, toasts and the clipboard. It knows no screen."""

    def __init__(self, window: arcade.Window, library: Library) -> None:
        self._window, self.library = window, library
        self.toasts = Toasts()
        self.preferences = Preferences(library.settings, self.warn)
        self.sound = self.preferences.sound
        self.progress = Progress()
        self.journey = Journey(self.progress, library.key_of)
        self.canvas = Canvas(*window.get_framebuffer_size())
        self.frame_seconds = 0.0  # What the last frame took to update and draw.

    @property
    def settings(self) -> Settings:
        return self.preferences.current

    @property
    def bindings(self) -> Bindings:
        return self.preferences.bindings

    @property
    def sheet(self) -> Sheet:
        return self.preferences.sheet_for(None)

    def toast(self, text: str, colour: Colour = palette.TEXT) -> None:
        self.toasts.add(text, colour)

    def warn(self, text: str) -> None:
        self.toast(text, palette.WARNING)

    def refuse(self, reason: InputError | str) -> None:
        self.toast(str(reason), palette.BAD)
        self.sound.play("menu_denied")

    def copy(self, text: str, what: str) -> None:
        self._window.set_clipboard_text(text)
        self.toast(f"Copied {what}")

    def copy_folder(self, folder: Path) -> None:
        """Put a folder's path on the clipboard, having made the folder if that is possible."""
        with contextlib.suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
        self.copy(str(folder), "the folder's path")

    def paste(self) -> str:
        try:
            return str(self._window.get_clipboard_text())
        except UnicodeDecodeError:
            return ""

    def update(self, seconds: float) -> None:
        self.toasts.update(seconds)
        for source in (self.library.settings, self.progress, self.library):
            for notice in source.take_notices():
                self.warn(notice)

    def close(self) -> None:
        with contextlib.closing(self.progress):
            self.preferences.close()
