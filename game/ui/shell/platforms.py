"""All that differs in the window between X11, Windows and macOS, as pyglet 2.1 presents them."""

import contextlib
import sys
from collections.abc import Callable
from importlib import import_module
from typing import Any, ClassVar

import pyglet
from pyglet.window import key

from game.ui.input.events import Pixels
from game.ui.input.key_names import key_name

_USUAL_RATE = 60
# What the keys of each row bear on a US keyboard, from the code of the row's first key.
_X11_ROWS = {10: "1234567890-=", 24: "qwertyuiop[]", 38: "asdfghjkl;'", 52: "zxcvbnm,./"}
_MAC_ROWS = {0: "asdfhgzxcv", 11: "bqweryt123465=97-80]ou[ip", 37: "lj'k;\\,/nm."}


def _places(rows: dict[int, str]) -> dict[int, int]:
    return {code: ord(sign) for first, row in rows.items() for code, sign in enumerate(row, first)}


class Platform:
    """A window system with no quirks. Each subclass overrides what its own does otherwise."""

    text_precedes_key = False
    mute_modifiers = 0  # While one of these is down, no key's release is reported.
    spellings: ClassVar[dict[str, str]] = {}  # What to call a key, or a modifier, on screen.

    def __init__(self, window: Any) -> None:
        self._window = window

    def pixels_to_a_point(self, screen: Any) -> float:
        """Screens, places and size limits are in points. All else is in pixels."""
        return 1

    def refresh_rate(self) -> float:
        """That of the fastest screen. On a slower one, vsync holds the window back."""
        rates = [_USUAL_RATE]
        for screen in self._window.display.get_screens():
            with contextlib.suppress(Exception):  # With no mode to tell, each fails in its own way.
                rates.append(screen.get_mode().rate or 0)
        return max(rates)

    def is_azerty(self) -> bool:
        return False

    def symbol(self, reported: int | None) -> int | None:
        """The key of a press or release, or None to ignore it."""
        return reported

    def names(self, symbol: int, modifiers: int) -> list[str]:
        """What a key may be called. The first that is bound counts, or else the last."""
        return [key_name(symbol, modifiers)]

    def forget_keys(self, symbols: set[int]) -> None:
        """These keys count as up, though pyglet has not seen them released."""

    def dragged(self, dx: float, dy: float) -> Pixels:
        return dx, dy

    def scrolled(self, amount: float) -> float:
        """In notches of a wheel, towards the top of a page."""
        return amount

    @property
    def is_fullscreen(self) -> bool:
        return bool(self._window.fullscreen)

    def set_fullscreen(self, full: bool) -> None:
        self._window.set_fullscreen(full)

    def run(self, on_quit: Callable[[], None]) -> None:
        """Run pyglet's event loop. `on_quit` is for a request that is not to close the window."""
        pyglet.app.run(None)


class X11(Platform):
    """Linux. pyglet has no symbol for a letter that is not Latin, and gives the key's code."""

    _PLACES = _places(_X11_ROWS)
    _W, _TAB = 25, 23

    def is_azerty(self) -> bool:
        xlib = import_module("pyglet.libs.x11.xlib")
        return bool(xlib.XKeycodeToKeysym(self._window._x_display, self._W, 0) == key.Z)

    def names(self, symbol: int, modifiers: int) -> list[str]:
        code = symbol >> 32
        usual = key.TAB if code == self._TAB else self._PLACES.get(code, symbol)
        return [key_name(symbol, modifiers), key_name(usual, modifiers)]

    def forget_keys(self, symbols: set[int]) -> None:
        self._window.pressed_keys.difference_update(symbols)  # Or it drops their next press.


class Windows(Platform):
    """Windows gives Latin symbols in any layout, and whole pixels on any screen."""

    _W, _SCAN_CODE_TO_KEY = 0x11, 1

    def is_azerty(self) -> bool:
        user32 = import_module("pyglet.libs.win32")._user32
        return bool(user32.MapVirtualKeyW(self._W, self._SCAN_CODE_TO_KEY) == ord("Z"))


class MacOS(Platform):
    """Cocoa. Command stands for Ctrl, and with a digit for the function keys, which need fn."""

    text_precedes_key = True
    mute_modifiers = key.MOD_COMMAND
    _FUNCTION_KEYS: ClassVar = {f"Ctrl+{number % 10}": f"F{number}" for number in range(1, 11)}
    spellings: ClassVar = {
        **{name: keys.replace("Ctrl", "Cmd") for keys, name in _FUNCTION_KEYS.items()},
        "Ctrl+": "Cmd+",
        "Alt+": "Option+",
    }
    _PLACES = _places(_MAC_ROWS)
    _FULL_SCREEN_STYLE, _MAY_FILL_SCREEN = 1 << 14, 1 << 7
    _TERMINATE_CANCEL = 0

    def pixels_to_a_point(self, screen: Any) -> float:
        return float(screen.get_scale())

    def symbol(self, reported: int | None) -> int | None:
        # pyglet gives None for é, a dead key or Cyrillic.
        return reported or self._PLACES.get(self._event().keyCode())

    def names(self, symbol: int, modifiers: int) -> list[str]:
        name = key_name(symbol, modifiers)
        return [name, self._FUNCTION_KEYS.get(name, name)]

    def dragged(self, dx: float, dy: float) -> Pixels:
        scale = self._window._nswindow.backingScaleFactor()
        return dx * scale, dy * scale

    def scrolled(self, amount: float) -> float:
        if amount and not self._event().hasPreciseScrollingDeltas():  # A slow notch is a tenth.
            amount /= min(1, abs(amount))
        return -amount

    @property
    def is_fullscreen(self) -> bool:
        return bool(self._window._nswindow.styleMask() & self._FULL_SCREEN_STYLE)

    def set_fullscreen(self, full: bool) -> None:
        # pyglet's own takes over the display, with a window that is measured wrongly on Retina.
        self._window._nswindow.setCollectionBehavior_(self._MAY_FILL_SCREEN)
        if full != self.is_fullscreen:
            self._window._nswindow.toggleFullScreen_(None)

    def run(self, on_quit: Callable[[], None]) -> None:
        cocoa = import_module("pyglet.app.cocoa")

        # Cmd+Q and the Dock's Quit would end the process there and then.
        def applicationShouldTerminate_(delegate: object, sender: object) -> int:
            on_quit()
            return self._TERMINATE_CANCEL

        cocoa._AppDelegate_Implementation._AppDelegate.method("Q@")(applicationShouldTerminate_)
        # On an M1 pyglet polls its clock instead of sleeping: by default 10,000 times a second.
        polls = isinstance(pyglet.app.event_loop, cocoa.CocoaAlternateEventLoop)
        pyglet.app.run(0.5 / self.refresh_rate() if polls else None)

    def _event(self) -> Any:
        return self._window._nswindow.currentEvent()


def platform_of(window: Any) -> Platform:
    return {"darwin": MacOS, "win32": Windows}.get(sys.platform, X11)(window)
