"""The application: the stack of screens, and the input and time that go to it."""

import traceback
from collections.abc import Callable, Hashable, Sequence
from contextlib import ExitStack
from pathlib import Path

import pyglet

from game.ui.input.actions import Action, is_pad
from game.ui.input.events import Event, Press, Typed
from game.ui.input.gamepads import Gamepads
from game.ui.input.held_keys import HeldKeys
from game.ui.shell.destinations import Destination, Title
from game.ui.shell.dialog import CrashScreen
from game.ui.shell.permission import with_permission
from game.ui.shell.screen import Navigator, Screen
from game.ui.shell.services import Services
from resources.errors import InputError

Routes = Callable[[Destination, Navigator, Services], Screen]


class App(Navigator):
    """Owns the stack of screens. It learns which screen a destination is from `routes`."""

    def __init__(self, services: Services, routes: Routes) -> None:
        self.services, self._routes = services, routes
        self.screens = [routes(Title(), self, services)]
        self.keys = HeldKeys(self.send)
        self.wake: Callable[[], None] = lambda: None  # The window's, for input that it misses.
        self.gamepads = Gamepads(self._pad_down, self._pad_up, services.toast)
        self._just_changed_screen = self._just_lost_focus = False
        self._show_top()

    @property
    def screen(self) -> Screen:
        return self.screens[-1]

    @property
    def is_busy(self) -> bool:
        return self.screen.is_busy or self.keys.is_repeating

    def push(self, destination: Destination | Screen) -> None:
        if isinstance(destination, Destination):
            destination = self._routes(destination, self, self.services)
        self.screen.hidden()
        self.screens.append(destination)
        self._show_top()

    def go(self, destination: Destination) -> None:
        self.back(to=next(screen for screen in reversed(self.screens) if screen.is_home))
        self.push(destination)

    def replace(self, destination: Destination) -> None:
        screen = self._routes(destination, self, self.services)
        self.screens.pop().close()
        self.screens.append(screen)
        self._show_top()

    def back(self, to: Screen | None = None) -> None:
        below = self.screens[:-1]
        if below and (to := to or below[-1]) in below:
            while self.screen is not to:
                self.screens.pop().close()
            self._show_top()

    def quit(self, force: bool = False) -> None:
        if force or all(screen.may_quit() for screen in self.screens[::-1]):
            pyglet.app.exit()

    def perform(self, action: Action) -> None:
        self.send(Press("Button", frozenset([action])))

    def close(self) -> None:
        """Every way out ends here. A screen that fails to close does not stop those below it."""
        with ExitStack() as closing:
            closing.callback(self.services.close)
            for _ in self.screens:
                closing.callback(lambda: self.screens.pop().close())

    def update(self, seconds: float) -> None:
        if self._just_lost_focus:
            self._just_lost_focus = False
            self.screen.hidden()
            self.screen.lost_focus()
        self.keys.update(seconds)
        self.screen.update(seconds)
        if (backdrop := self.screen.backdrop) is not self.screen:
            backdrop.update_covered(seconds)
        self.services.sound.follow(
            self.screen.audible_world(), self.screen.tune() or backdrop.tune()
        )
        self.services.update(seconds)

    def draw(self) -> None:
        canvas = self.services.canvas
        # Of several overlays only the top one shows: a heap of panels is hard to read.
        if (backdrop := self.screen.backdrop) is not self.screen:
            backdrop.draw(canvas)
            canvas.shade(self.screen.shade)
        self.screen.draw(canvas)
        self.services.toasts.draw(canvas, backdrop.subject(canvas))
        canvas.flush()

    def key_down(self, source: Hashable, *names: str) -> None:
        """Of a key's names, the first that is bound counts, or else the last."""
        bindings = self.services.bindings
        key = next(filter(bindings.actions, names), names[-1])
        bindings.prefer_pad = is_pad(key)
        self.keys.press(source, Press(key, bindings.actions(key)))

    def send(self, event: Event) -> None:
        # The letter that opened a screen must not also be typed into it.
        stray, self._just_changed_screen = self._just_changed_screen, False
        if stray and isinstance(event, Typed):
            return
        try:
            if not self.screen.handle(event) and isinstance(event, Press):
                self._on_unused_press(event)
        except InputError as error:
            self.services.refuse(error)
        self._just_changed_screen &= isinstance(event, Press) and not is_pad(event.key)

    def lost_focus(self) -> None:
        self.keys.release_all()
        self._just_lost_focus = True

    def gained_focus(self) -> None:
        """X11 can say "out" and "in" at once when it gives a window the focus. That is no pause."""
        self._just_lost_focus = False

    def dropped(self, paths: Sequence[Path]) -> None:
        self.attempt(lambda: any(screen.dropped(paths) for screen in self.screens[::-1]))

    def attempt(self, opening: Callable[[], object]) -> None:
        """Open a file, asking for what it needs."""
        try:
            with_permission(self, self.services, opening)
        except InputError as error:
            self.services.refuse(error)

    def recover(self, error: Exception) -> None:
        """After a fault of ours: save what can be saved, say where, and keep the window."""
        if not self.screens or isinstance(self.screen, CrashScreen):
            raise error
        traceback.print_exception(error)
        CrashScreen(self, self.services, error).open()

    def _pad_down(self, source: Hashable, button: str) -> None:
        self._from_pad(lambda: self.key_down(source, button))

    def _pad_up(self, source: Hashable) -> None:
        self._from_pad(lambda: self.keys.release(source))

    def _from_pad(self, act: Callable[[], None]) -> None:
        self.wake()
        try:
            act()
        except Exception as error:
            self.recover(error)

    def _show_top(self) -> None:
        self.keys.stop_repeating()
        self._just_changed_screen = True
        self.screen.shown()

    def _on_unused_press(self, press: Press) -> None:
        services, preferences = self.services, self.services.preferences
        if press.means(Action.BACK):
            self.screen.leave()
        elif press.means(Action.PASTE):
            text = services.paste()
            if not self.screen.handle(Typed(text)):
                self.attempt(lambda: self.screen.backdrop.pasted(text))
        elif press.means(Action.FULLSCREEN):
            preferences.change(fullscreen=not services.settings.fullscreen)
        elif press.means(Action.MUTE):
            preferences.change(mute=not services.settings.mute)
            services.toast("Sound off" if services.settings.mute else "Sound on")
        elif press.means(Action.SHEET):
            services.toast(f"Tiles: {preferences.next_sheet()}")
