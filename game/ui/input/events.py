"""Input as screens and widgets see it, whichever device it came from."""

from dataclasses import dataclass
from typing import Literal

from game.ui.input.actions import DIRECTIONS, Action


@dataclass(frozen=True)
class _KeyEvent:
    """A key or gamepad button, with the actions that it is bound to."""

    key: str  # Such as "A", "Ctrl+S" or "Pad Start".
    actions: frozenset[Action] = frozenset()

    def means(self, *actions: Action) -> bool:
        return not self.actions.isdisjoint(actions)

    @property
    def direction(self) -> str | None:
        """The move letter that this key stands for."""
        return next((DIRECTIONS[action] for action in DIRECTIONS if action in self.actions), None)


@dataclass(frozen=True)
class Press(_KeyEvent):
    """A key or button has gone down, or repeats."""

    repeat: bool = False
    letter: str = ""  # That of the mod's action that it means, once a game's screen has seen it.

    def axis(self, minus: Action, plus: Action) -> int:
        """1 or -1 if the key means one of these opposites, and otherwise 0."""
        return 1 if self.means(plus) else -self.means(minus)


@dataclass(frozen=True)
class Release(_KeyEvent):
    """A key or button has come up."""


@dataclass(frozen=True)
class Typed:
    """Text from the keyboard or the clipboard."""

    text: str


def types_text(press: Press) -> bool:
    """Whether a key belongs to typing, so that whoever takes text must not pass it on."""
    name = press.key.removeprefix("Shift+")
    return len(name) == 1 or name in ("Space", "Backspace") or name.startswith("Key ")


Pixels = tuple[float, float]
PointerKind = Literal["move", "down", "drag", "up", "scroll"]


@dataclass(frozen=True)
class Pointer:
    """A mouse event."""

    kind: PointerKind
    x: int  # In the units of a canvas.
    y: int
    pixel: Pixels  # The same place in the window's own coordinates.
    delta: Pixels = (0, 0)  # Pixels moved, or notches of the wheel.
    button: str = ""
    shift: bool = False
    ctrl: bool = False
    notches: int = 0  # Whole ones, up the page. A trackpad takes many events to add up to one.

    @property
    def is_click(self) -> bool:
        return self.kind == "down" and self.button == "left"


Event = Press | Release | Typed | Pointer


class Handler:
    """Something that takes input. Each method answers whether it used the event."""

    def handle(self, event: Event) -> bool:
        match event:
            case Press():
                return self.on_press(event)
            case Release():
                return self.on_release(event)
            case Typed():
                return self.on_text(event.text)
            case Pointer():
                return self.on_pointer(event)

    def on_press(self, press: Press) -> bool:
        return False

    def on_release(self, release: Release) -> bool:
        return False

    def on_text(self, text: str) -> bool:
        return False

    def on_pointer(self, pointer: Pointer) -> bool:
        return False
