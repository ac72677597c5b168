"""More ways to move, and to give way."""

from dataclasses import dataclass
from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from components.actors import Player
from components.display import HIDDEN, Display, Layer
from components.values import Condition, Count, Direction, KindName, Selector, Turn


@dataclass(frozen=True, slots=True)
class Moves:
    """Goes a cell in its `direction` after each move. When `blocked` it waits, rolls or turns."""

    display: ClassVar = Display(Layer.BLOCK)

    direction: Direction = "right"
    blocked: Literal["wait", "roll", "back", "clockwise", "anticlockwise"] = "wait"
    speed: Annotated[int, Meta(ge=1, le=1000)] = 100
    moving: bool = False


@dataclass(frozen=True, slots=True)
class Pushes:
    """A ghost, or a thing that `Moves`, that pushes blocks as the player does."""


@dataclass(frozen=True, slots=True)
class Mimics:
    """One more player under the same controls. A move is refused only if no player can make it."""

    requires: ClassVar = (Player,)


@dataclass(frozen=True, slots=True)
class Joined:
    """Moves as one `piece` with those of its `group` that it touches when the level starts."""

    group: str = ""
    piece: Count = 0


@dataclass(frozen=True, slots=True)
class Deflects:
    """What it `takes` (anything, if empty) makes a `turn` as it leaves this cell."""

    turn: Turn = "clockwise"
    takes: Selector = ()


@dataclass(frozen=True, slots=True)
class Yields:
    """What it `takes` may enter its cell, `only_if`, instead of being stopped or pushing it."""

    takes: Selector = ("Player",)
    only_if: Condition = ""


@dataclass(frozen=True, slots=True)
class Beams:
    """Keeps a line of `kind` in its `direction`, up to a wall or what it is `stopped_by`."""

    kind: KindName = "floor"
    direction: Direction | Literal["ahead"] = "right"
    stopped_by: Selector = ("Solid",)


@dataclass(frozen=True, slots=True)
class Ray:
    """One cell of a beam, with the ways in which the beam comes in and goes on."""

    display: ClassVar = HIDDEN

    enters: Direction = "right"
    leaves: Direction | None = None
