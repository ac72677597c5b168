"""Turns pyglet's key and mouse events into the application's, alike on every platform."""

from collections.abc import Callable

from pyglet.window import key, mouse

from game.ui.input.events import Pixels, Pointer, PointerKind, Typed
from game.ui.input.key_names import CTRL, MODIFIER_KEYS, changes_with_shift
from game.ui.shell.app import App
from game.ui.shell.platforms import Platform

_BUTTONS = {mouse.LEFT: "left", mouse.RIGHT: "right", mouse.MIDDLE: "middle"}


class WindowInput:
    """The window's handlers for keys and the mouse."""

    platform: Platform

    def __init__(self) -> None:
        self._symbols_down: set[int] = set()
        self._early_text = ""
        self._part_notch = 0.0

    def deliver(self, call: Callable[[App], object]) -> None:
        raise NotImplementedError

    def on_key_press(self, symbol: int | None, modifiers: int) -> None:
        is_mute = modifiers & self.platform.mute_modifiers
        if (pressed := self.platform.symbol(symbol)) and pressed not in MODIFIER_KEYS:
            names = self.platform.names(pressed, modifiers)
            self._symbols_down.add(pressed)
            self.deliver(lambda app: app.key_down(pressed, *names))
        if is_mute:
            self.release_keys()
        self.send_early_text()

    def on_key_release(self, symbol: int | None, modifiers: int) -> None:
        if not (released := self.platform.symbol(symbol)):
            return
        if released not in self._symbols_down and changes_with_shift(released):
            self._release(set(filter(changes_with_shift, self._symbols_down)))
        else:
            self._release({released})

    def release_keys(self) -> None:
        """Let go of every key, as their releases will not be reported."""
        self._release(set(self._symbols_down))

    def on_text(self, text: str) -> None:
        if self.platform.text_precedes_key:  # Screens expect a key, and then its text.
            self._early_text += text
            self.deliver(lambda app: None)
        else:
            self.deliver(lambda app: app.send(Typed(text)))

    def send_early_text(self) -> None:
        """Also call this each frame: a repeat, or an input method, sends text with no key."""
        text, self._early_text = self._early_text, ""
        if text:
            self.deliver(lambda app: app.send(Typed(text)))

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        self._point("move", (x, y), (dx, dy))

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        self._point("down", (x, y), (0, 0), button, modifiers)

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        self._point("up", (x, y), (0, 0), button, modifiers)

    def on_mouse_drag(self, x: int, y: int, dx: int, dy: int, buttons: int, modifiers: int) -> None:
        self._point("drag", (x, y), self.platform.dragged(dx, dy), buttons, modifiers)

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        amount = self.platform.scrolled(scroll_y)
        total = amount + (self._part_notch if self._part_notch * amount >= 0 else 0)
        notches = int(round(total, 6))
        self._part_notch = total - notches
        self._point("scroll", (x, y), (scroll_x, amount), notches=notches)

    def _release(self, symbols: set[int]) -> None:
        self._symbols_down -= symbols
        self.platform.forget_keys(symbols)
        self.deliver(lambda app: app.keys.release(*symbols))

    def _point(
        self,
        kind: PointerKind,
        pixel: Pixels,
        delta: Pixels,
        buttons: int = 0,
        modifiers: int = 0,
        notches: int = 0,
    ) -> None:
        button = next((name for mask, name in _BUTTONS.items() if buttons & mask), "")
        shift, ctrl = bool(modifiers & key.MOD_SHIFT), bool(modifiers & CTRL)
        pointer = Pointer(kind, 0, 0, pixel, delta, button, shift, ctrl, notches)
        self.deliver(lambda app: app.send(app.services.canvas.locate(pointer)))
