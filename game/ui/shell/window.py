"""The operating system's window, which gives the application its frames and input."""

import math
import os
import time
from collections.abc import Callable
from pathlib import Path

import arcade
import pyglet
from PIL.Image import Image, Resampling

from game.art import palette
from game.ui.drawing.backdrop import clear_window
from game.ui.drawing.camera import filling_cell_size
from game.ui.drawing.display_list import DisplayList
from game.ui.drawing.painter import painter
from game.ui.input.actions import keyboard
from game.ui.shell.app import App
from game.ui.shell.frame_loop import FrameLoop
from game.ui.shell.platforms import platform_of
from game.ui.shell.preferences import Preferences
from game.ui.shell.window_input import WindowInput
from game.ui.widgets.canvas import Canvas

TITLE = "Chompoban"
SMALLEST = (800, 600)
_MAZE = 28, 31  # Cells.
_MAZE_MARGIN = 8
_DESKTOP_BARS = 80  # A title bar and a task bar.
_LEAST_DEFAULT_HEIGHT = 650
_ASPECT = 1.85  # Wide enough for the maze to keep its size beside the debugger.
_RESIZE_SETTLES = 0.5  # Seconds. A size is stored once the window's edge has been let go.


class GameWindow(WindowInput, arcade.Window):
    """Runs an `App`: gives it frames and input, and reports any exception back to it."""

    def __init__(self, size: tuple[int, int] | None = None) -> None:
        WindowInput.__init__(self)
        self.app: App | None = None
        self.platform = platform_of(self)
        self.is_hidden = self._is_stopping = False
        self._shown: DisplayList | None = None
        self._redraws_due = 0
        self._last_size: tuple[int, int] | None = None
        self._until_size_saved = math.inf
        self._asked_full = self._was_full = False
        self._icon: pyglet.image.ImageData | None = None
        # Arcade stretches the picture on a dense display, which would make our pixels uneven.
        pyglet.options.dpi_scaling = "real"
        screen = pyglet.display.get_display().get_default_screen()
        scale = self.platform.pixels_to_a_point(screen)
        width, height = fitted(size, screen.width, screen.height, scale)
        arcade.Window.__init__(
            self,
            width,
            height,
            TITLE,
            resizable=True,
            antialiasing=False,
            vsync=True,
            enable_polling=False,
        )
        spare = screen.width - width / scale, screen.height - height / scale
        self.set_location(screen.x + int(spare[0] / 2), screen.y + int(spare[1] / 2))
        self._limit_size()
        self.loop = FrameLoop(self, pyglet.clock.get_default(), self.platform.refresh_rate())
        keyboard.is_azerty, keyboard.spellings = self.platform.is_azerty(), self.platform.spellings

    def attach(self, app: App | None) -> None:
        """Send events to this application from now on."""
        self.app, self._last_size, self._shown = app, None, None
        if app:
            app.wake = self.loop.wake

    def run_app(self, app: App, warm_up: Callable[[], None] = lambda: None) -> None:
        """Run until the player quits, or `stop` is called."""
        self.attach(app)
        self.show_picture()  # Before the devices and the warming up, which can be slow.
        warm_up()
        app.gamepads.start()
        self.show_icon(app.services.sheet.tile("player"))
        self.loop.start()
        self.platform.run(self.on_close)

    def stop(self) -> None:
        """Make `run_app` return after this frame, with no question asked."""
        self._is_stopping = True  # The event loop forgets an exit from before it has started.
        pyglet.app.exit()

    def _create(self) -> None:
        self._file_drops = True  # Arcade does not pass this option on to pyglet.
        super()._create()

    def set_update_rate(self, rate: float) -> None:
        """Arcade's own loop never rests, skips a frame that comes early, and replays stalls."""

    def draw(self, dt: float) -> None:
        """pyglet calls this while Windows drags the window, and would flip an undrawn buffer."""

    @property
    def is_busy(self) -> bool:
        return bool(self.app and self.app.is_busy)

    def update(self, seconds: float) -> None:
        self.send_early_text()
        self._dispatch(lambda app: app.update(seconds))
        self._dispatch(lambda app: self.follow_settings(app.services.preferences, seconds))

    def frame(self, seconds: float) -> bool:
        """Update, and draw if the picture has changed. Returns whether it has."""
        if self._is_stopping:
            self.stop()
        started = time.perf_counter()
        self.update(seconds)
        return not self.is_hidden and self.show_picture(started)

    def follow_settings(self, preferences: Preferences, seconds: float) -> None:
        """Fill the screen if the settings say so, and otherwise store the window's size."""
        if self._asked_full != preferences.current.fullscreen:
            self._fill_screen(preferences.current.fullscreen)
        if self._was_full != self.platform.is_fullscreen:  # Perhaps by the window's own button.
            self._was_full = self._asked_full = self.platform.is_fullscreen
            if preferences.current.fullscreen != self._was_full:
                preferences.change(fullscreen=self._was_full)
        if self._was_full:
            return
        self._until_size_saved -= seconds
        if (size := self.get_size()) != self._last_size:
            self._until_size_saved = _RESIZE_SETTLES if self._last_size else math.inf
            self._last_size = size
        elif self._until_size_saved <= 0:
            self._until_size_saved = math.inf
            preferences.change(window_size=size)

    def show_picture(self, frame_started: float | None = None) -> bool:
        """Draw the application, unless that would give what is on screen already."""
        if not self.app or self.closed:
            return False
        with painter().recording() as picture:
            self._dispatch(App.draw)
        if picture == self._shown and not self._redraws_due:
            return False
        self._shown, self._redraws_due = picture, max(0, self._redraws_due - 1)
        clear_window(palette.BACKGROUND)
        self._dispatch(lambda app: picture.draw())
        if frame_started:
            self.app.services.frame_seconds = time.perf_counter() - frame_started
        self.flip()
        return True

    def show_icon(self, picture: Image) -> None:
        large = picture.resize((64, 64), Resampling.NEAREST)
        self._icon = pyglet.image.ImageData(64, 64, "RGBA", large.tobytes(), pitch=-64 * 4)
        self.set_icon(self._icon)

    def _fill_screen(self, full: bool) -> None:
        """On X11 this makes a new window, which knows nothing of the old one's icon and limits."""
        self._asked_full = full
        self.platform.set_fullscreen(full)
        self.switch_to()
        self.on_expose()
        if self._icon:
            self.set_icon(self._icon)
        if not full:
            self._limit_size()

    def _limit_size(self) -> None:
        scale = self.platform.pixels_to_a_point(self.screen)
        self.set_minimum_size(math.ceil(SMALLEST[0] / scale), math.ceil(SMALLEST[1] / scale))

    def close(self) -> None:
        self.loop.stop()
        super().close()

    def on_close(self) -> None:
        self.deliver(App.quit)

    def on_expose(self) -> None:
        """What was drawn is gone from the screen."""
        self.is_hidden = False
        self._redraws_due = 2  # Some drivers resize their buffer only at the first flip.
        self.deliver(lambda app: None)

    def on_show(self) -> None:
        self.on_expose()

    def on_hide(self) -> None:
        self.is_hidden = True

    def on_resize(self, width: int, height: int) -> None:
        if self.app:
            self.app.services.canvas = Canvas(*self.get_framebuffer_size())
            self.on_expose()

    def on_scale(self, scale: float, dpi: int) -> None:
        """The window has moved to a screen of another density."""
        self.dispatch_event("on_resize", *self.get_size())

    def on_activate(self) -> None:
        self.deliver(App.gained_focus)

    def on_deactivate(self) -> None:
        self.release_keys()
        self.deliver(App.lost_focus)

    def on_file_drop(self, x: int, y: int, paths: list[str]) -> None:
        self.deliver(lambda app: app.dropped([Path(os.fsdecode(path)) for path in paths]))

    def deliver(self, call: Callable[[App], object]) -> None:
        """Give the application some input, and a frame to show it in."""
        if self.app:
            self.loop.wake()
            self._dispatch(call)

    def _dispatch(self, call: Callable[[App], object]) -> None:
        if app := self.app:
            try:
                call(app)
            except Exception as error:
                self._recover(app, error)

    def _recover(self, app: App, error: Exception) -> None:
        try:
            app.recover(error)
        except Exception:
            pyglet.app.exit()  # Windows and macOS only print what an event handler raises.
            raise


def fitted(
    size: tuple[int, int] | None, screen_width: int, screen_height: int, scale: float = 1
) -> tuple[int, int]:
    """The size asked for, within the screen. By default, what shows an arcade maze largest.

    The screen is measured in points, of `scale` pixels each.
    """
    room = int(screen_width * scale), int(screen_height * scale)
    free = room[1] - int(_DESKTOP_BARS * scale)
    maze = filling_cell_size(*_MAZE, room[0], free) * _MAZE[1]
    tall_enough = max(int(_LEAST_DEFAULT_HEIGHT * scale), min(free, maze + _MAZE_MARGIN))
    width, height = size or (round(tall_enough * _ASPECT), tall_enough)
    return max(SMALLEST[0], min(width, room[0])), max(SMALLEST[1], min(height, room[1]))
