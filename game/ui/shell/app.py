"""The application in the window: a stack of screens, and what they share."""

import traceback
from collections.abc import Hashable, Sequence
from pathlib import Path

import pyglet

from game.art import palette
from game.art.palette import Colour
from game.art.sheet import Sheet
from game.saves.progress import Progress
from game.saves.settings import Settings
from game.ui.input.actions import Action, Bindings, is_pad
from game.ui.input.events import Event, Press, Typed
from game.ui.input.gamepads import Gamepads
from game.ui.input.held_keys import HeldKeys
from game.ui.menus.title import TitleScreen
from game.ui.shell.crash import CrashScreen
from game.ui.shell.library import Library
from game.ui.shell.preferences import Preferences
from game.ui.shell.screen import Screen
from game.ui.shell.window import GameWindow
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.toasts import Toasts
from resources.errors import InputError


class App:
    def __init__(self, window: GameWindow, library: Library) -> None:
        self.window, self.library = window, library
        self.preferences = Preferences(library.settings)
        self.sound = self.preferences.sound
        self.progress = Progress()
        self.screens: list[Screen] = []
        self.canvas = Canvas(*window.get_framebuffer_size())
        self.keys = HeldKeys(self.send)
        self.gamepads = Gamepads(self.key_down, self.keys.release, self.toast)
        self.frame_seconds = 0.0
        self._toasts = Toasts()
        self._just_changed_screen = self._just_lost_focus = False
        window.app = self
        self.push(TitleScreen(self))

    @property
    def settings(self) -> Settings:
        return self.preferences.current

    @property
    def bindings(self) -> Bindings:
        return self.preferences.bindings

    @property
    def sheet(self) -> Sheet:
        return self.preferences.sheet

    @property
    def mods(self) -> list[str]:
        return self.library.mods

    @property
    def screen(self) -> Screen:
        return self.screens[-1]

    def push(self, screen: Screen) -> None:
        if self.screens:
            self.screen.hidden()
        self.screens.append(screen)
        self._show_top()

    def pop(self) -> None:
        """Leave the top screen. The bottom one, the title, stays."""
        if len(self.screens) > 1:
            self.screens.pop().close()
            self._show_top()

    def replace(self, screen: Screen) -> None:
        self.screens.pop().close()
        self.screens.append(screen)
        self._show_top()

    def pop_to(self, screen: Screen) -> None:
        """Leave every screen above `screen`."""
        if screen in self.screens[:-1]:
            while self.screen is not screen:
                self.screens.pop().close()
            self._show_top()

    def go_home(self) -> None:
        """Leave every screen that holds no work of the player's."""
        self.pop_to(next(screen for screen in reversed(self.screens) if screen.is_home))

    def toast(self, text: str, colour: Colour = palette.TEXT) -> None:
        self._toasts.add(text, colour)

    def copy(self, text: str) -> None:
        self.window.set_clipboard_text(text)

    def paste(self) -> str:
        try:
            return str(self.window.get_clipboard_text())
        except UnicodeDecodeError:
            return ""

    def ask_to_quit(self) -> None:
        if all(screen.may_quit() for screen in self.screens[::-1]):
            self.quit()

    def run(self) -> None:
        self.window.show_picture()  # Before the sound and input devices, which can be slow to open.
        self.gamepads.start()
        self.window.show_icon(self.sheet.tile("player"))
        pyglet.app.run(None)

    def quit(self) -> None:
        pyglet.app.exit()

    def close(self) -> None:
        self.window.app = None
        while self.screens:
            self.screens.pop().close()
        self.preferences.close()
        self.progress.close()

    def update(self, seconds: float) -> None:
        if self._just_lost_focus:
            self._just_lost_focus = False
            self.screen.hidden()
            self.screen.lost_focus()
        self.keys.update(seconds)
        self.screen.update(seconds)
        if (backdrop := self._backdrop()) is not self.screen:
            backdrop.update_covered(seconds)
        self.sound.follow(self.screen.audible_world())
        self._toasts.update(seconds)
        self.preferences.update(seconds, self.window)
        for source in (self.preferences, self.progress, self.library):
            for notice in source.take_notices():
                self.toast(notice, palette.WARNING)

    def draw(self) -> None:
        self.window.clear(palette.BACKGROUND)
        # Of several overlays only the top one shows: a heap of panels is hard to read.
        if (backdrop := self._backdrop()) is not self.screen:
            backdrop.draw(self.canvas)
            self.canvas.shade(self.screen.shade)
        self.screen.draw(self.canvas)
        self._toasts.draw(self.canvas)
        self.canvas.flush()

    def key_down(self, source: Hashable, key: str) -> None:
        self.bindings.prefer_pad = is_pad(key)
        self.keys.press(source, Press(key, self.bindings.actions(key)))

    def send(self, event: Event) -> None:
        # The letter that opened a screen must not also be typed into it.
        stray, self._just_changed_screen = self._just_changed_screen, False
        if stray and isinstance(event, Typed):
            return
        try:
            if not self.screen.handle(event) and isinstance(event, Press):
                self._on_unused_press(event)
        except InputError as error:
            self.refuse(error)
        self._just_changed_screen &= isinstance(event, Press) and not is_pad(event.key)

    def refuse(self, reason: InputError | str) -> None:
        self.toast(str(reason), palette.BAD)
        self.sound.play("menu_denied")

    def resized(self) -> None:
        self.canvas = Canvas(*self.window.get_framebuffer_size())

    def lost_focus(self) -> None:
        self.keys.release_all()
        self._just_lost_focus = True

    def gained_focus(self) -> None:
        """X11 can say "out" and "in" at once when it gives a window the focus. That is no pause."""
        self._just_lost_focus = False

    def dropped(self, paths: Sequence[Path]) -> None:
        try:
            any(screen.dropped(paths) for screen in self.screens[::-1])
        except InputError as error:
            self.refuse(error)

    def recover(self, error: Exception) -> None:
        """After a fault of ours: save what can be saved, say where, and keep the window."""
        if not self.screens or isinstance(self.screen, CrashScreen):
            raise error
        traceback.print_exception(error)
        self.push(CrashScreen(self, error, [screen.salvage() for screen in self.screens]))

    def _backdrop(self) -> Screen:
        return next(screen for screen in reversed(self.screens) if not screen.overlay)

    def _show_top(self) -> None:
        self.keys.stop_repeating()
        self._just_changed_screen = True
        self.screen.shown()

    def _on_unused_press(self, press: Press) -> None:
        if press.means(Action.BACK):
            self.screen.leave()
        elif press.means(Action.PASTE):
            text = self.paste()
            if not self.screen.handle(Typed(text)):
                self._backdrop().pasted(text)
        elif press.means(Action.FULLSCREEN):
            self.preferences.change(fullscreen=not self.settings.fullscreen)
        elif press.means(Action.MUTE):
            self.preferences.change(mute=not self.settings.mute)
            self.toast("Sound off" if self.settings.mute else "Sound on")
        elif press.means(Action.SHEET):
            self.toast(f"Tiles: {self.preferences.next_sheet()}")
