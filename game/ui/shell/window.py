"""The operating system's window: it turns pyglet's events into the application's."""

import math
import os
import time
from collections.abc import Callable
from pathlib import Path

import arcade
import pyglet
from PIL.Image import Image, Resampling
from pyglet.window import key, mouse

from game.art import palette
from game.art.layout import TILE
from game.ui.input.events import Pixels, Pointer, PointerKind, Typed
from game.ui.input.key_names import CTRL, MODIFIER_KEYS, changes_with_shift, key_name
from game.ui.shell.app import App
from game.ui.shell.preferences import Preferences
from game.ui.widgets.canvas import Canvas

TITLE = "Chompoban"
SMALLEST = (800, 600)
_MAZE_HEIGHT = 31 * TILE  # Crisp pixels allow only whole multiples of this.
_MAZE_MARGIN = 8
_DESKTOP_BARS = 80  # A title bar and a task bar.
_LEAST_DEFAULT_HEIGHT = 650
_ASPECT = 1.85  # Wide enough for the maze to keep its size beside the debugger.
_RESIZE_SETTLES = 0.5  # Seconds. A size is stored once the window's edge has been let go.
_BUTTONS = {mouse.LEFT: "left", mouse.RIGHT: "right", mouse.MIDDLE: "middle"}


class GameWindow(arcade.Window):
    """Runs an `App`: gives it frames and input, and reports any exception back to it."""

    def __init__(self, size: tuple[int, int] | None = None) -> None:
        self.app: App | None = None
        self._last_size: tuple[int, int] | None = None
        self._until_size_saved = math.inf
        self._symbols_down: set[int] = set()
        self._icon: pyglet.image.ImageData | None = None
        # Arcade stretches the picture on a dense display, which would make our pixels uneven.
        pyglet.options.dpi_scaling = "real"
        screen = pyglet.display.get_display().get_default_screen()
        super().__init__(
            *fitted(size, screen.width, screen.height),
            TITLE,
            resizable=True,
            antialiasing=False,
            vsync=True,
            center_window=True,
            enable_polling=False,
        )
        self.set_minimum_size(*SMALLEST)

    def attach(self, app: App | None) -> None:
        """Send events to this application from now on."""
        self.app, self._last_size = app, None

    def run_app(self, app: App) -> None:
        self.attach(app)
        self.show_picture()  # Before the sound and input devices, which can be slow to open.
        app.gamepads.start()
        self.show_icon(app.services.sheet.tile("player"))
        pyglet.app.run(None)

    def _create(self) -> None:
        self._file_drops = True  # Arcade does not pass this option on to pyglet.
        super()._create()

    def set_update_rate(self, rate: float) -> None:
        # Arcade's own loop skips the drawing of a frame that comes early, and replays stalls.
        pyglet.clock.unschedule(self.frame)
        pyglet.clock.schedule_interval(self.frame, rate)

    def frame(self, seconds: float) -> None:
        started = time.perf_counter()
        self._dispatch(lambda app: app.update(seconds))
        self._dispatch(lambda app: self.follow_settings(app.services.preferences, seconds))
        self.show_picture(started)

    def follow_settings(self, preferences: Preferences, seconds: float) -> None:
        """Fill the screen if the settings say so, and otherwise store the window's size."""
        if self.fullscreen != preferences.current.fullscreen:
            self._fill_screen(preferences.current.fullscreen)
        if self.fullscreen:
            return
        self._until_size_saved -= seconds
        if (size := self.get_size()) != self._last_size:
            self._until_size_saved = _RESIZE_SETTLES if self._last_size else math.inf
            self._last_size = size
        elif self._until_size_saved <= 0:
            self._until_size_saved = math.inf
            preferences.change(window_size=size)

    def show_picture(self, frame_started: float | None = None) -> None:
        if self.app and not self.closed:
            self.switch_to()
            self.clear(palette.BACKGROUND)
            self._dispatch(App.draw)
            if frame_started:
                self.app.services.frame_seconds = time.perf_counter() - frame_started
            self.flip()

    def show_icon(self, picture: Image) -> None:
        large = picture.resize((64, 64), Resampling.NEAREST)
        self._icon = pyglet.image.ImageData(64, 64, "RGBA", large.tobytes(), pitch=-64 * 4)
        self.set_icon(self._icon)

    def _fill_screen(self, full: bool) -> None:
        """On X11 this makes a new window, which knows nothing of the old one's icon and limits."""
        self.set_fullscreen(full)
        if self._icon:
            self.set_icon(self._icon)
        if not full:
            self.set_minimum_size(*SMALLEST)

    def close(self) -> None:
        pyglet.clock.unschedule(self.frame)
        super().close()

    def on_close(self) -> None:
        self._dispatch(App.quit)

    def on_resize(self, width: int, height: int) -> None:
        if self.app:
            self.app.services.canvas = Canvas(*self.get_framebuffer_size())

    def on_activate(self) -> None:
        self._dispatch(App.gained_focus)

    def on_deactivate(self) -> None:
        # On X11, pyglet would ignore the next press of a key that is let go in another window.
        getattr(self, "pressed_keys", set()).clear()
        self._symbols_down.clear()
        self._dispatch(App.lost_focus)

    def on_file_drop(self, x: int, y: int, paths: list[str]) -> None:
        self._dispatch(lambda app: app.dropped([Path(os.fsdecode(path)) for path in paths]))

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        if symbol not in MODIFIER_KEYS:
            self._symbols_down.add(symbol)
            self._dispatch(lambda app: app.key_down(symbol, key_name(symbol, modifiers)))

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        released = {symbol}
        if symbol not in self._symbols_down and changes_with_shift(symbol):
            released = set(filter(changes_with_shift, self._symbols_down))
            getattr(self, "pressed_keys", set()).difference_update(released)
        self._symbols_down -= released
        self._dispatch(lambda app: app.keys.release(*released))

    def on_text(self, text: str) -> None:
        self._dispatch(lambda app: app.send(Typed(text)))

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        self._point("move", (x, y), (dx, dy))

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        self._point("down", (x, y), (0, 0), button, modifiers)

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        self._point("up", (x, y), (0, 0), button, modifiers)

    def on_mouse_drag(self, x: int, y: int, dx: int, dy: int, buttons: int, modifiers: int) -> None:
        self._point("drag", (x, y), (dx, dy), buttons, modifiers)

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        self._point("scroll", (x, y), (scroll_x, scroll_y))

    def _point(
        self, kind: PointerKind, pixel: Pixels, delta: Pixels, buttons: int = 0, modifiers: int = 0
    ) -> None:
        button = next((name for mask, name in _BUTTONS.items() if buttons & mask), "")
        shift, ctrl = bool(modifiers & key.MOD_SHIFT), bool(modifiers & CTRL)
        pointer = Pointer(kind, 0, 0, pixel, delta, button, shift, ctrl)
        self._dispatch(lambda app: app.send(app.services.canvas.locate(pointer)))

    def _dispatch(self, call: Callable[[App], object]) -> None:
        if app := self.app:
            try:
                call(app)
            except Exception as error:
                app.recover(error)


def fitted(size: tuple[int, int] | None, screen_width: int, screen_height: int) -> tuple[int, int]:
    """The size asked for, within the screen. By default, what shows an arcade maze largest."""
    times = (screen_height - _DESKTOP_BARS - _MAZE_MARGIN) // _MAZE_HEIGHT
    tall_enough = max(_LEAST_DEFAULT_HEIGHT, times * _MAZE_HEIGHT + _MAZE_MARGIN)
    width, height = size or (round(tall_enough * _ASPECT), tall_enough)
    return max(SMALLEST[0], min(width, screen_width)), max(SMALLEST[1], min(height, screen_height))
