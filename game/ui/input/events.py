"""Input as screens and widgets see it, whichever device it came from."""

from dataclasses import dataclass, replace
from typing import Literal, Protocol

from game.ui.input.actions import DIRECTIONS, Action


class _Surface(Protocol):
    def point(self, pixel: tuple[float, float]) -> tuple[int, int]: ...


@dataclass(frozen=True)
class _KeyEvent:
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
    repeat: bool = False


@dataclass(frozen=True)
class Release(_KeyEvent):
    pass


@dataclass(frozen=True)
class Typed:
    text: str


PointerKind = Literal["move", "down", "drag", "up", "scroll"]


@dataclass(frozen=True)
class Pointer:
    kind: PointerKind
    x: int  # In the units of a canvas.
    y: int
    pixel: tuple[float, float]  # The same place in the window's own coordinates.
    delta: tuple[float, float] = (0, 0)  # Pixels moved, or notches of the wheel.
    button: str = ""
    shift: bool = False
    ctrl: bool = False

    @property
    def is_click(self) -> bool:
        return self.kind == "down" and self.button == "left"

    def on(self, canvas: _Surface) -> "Pointer":
        """The same event in the units of another canvas."""
        x, y = canvas.point(self.pixel)
        return replace(self, x=x, y=y)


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
