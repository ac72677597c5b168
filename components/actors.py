"""Things that move by themselves."""

from dataclasses import dataclass
from typing import Annotated, ClassVar

from msgspec import Meta

from components.display import HIDDEN, Display, Layer
from components.values import Deadline, Direction


@dataclass(frozen=True, slots=True)
class Stride:
    """A real-time step from cell `origin`, timed in thousandths of a tick."""

    display: ClassVar = HIDDEN

    origin: int = -1
    start: int = 0
    end: int = 0


@dataclass(frozen=True, slots=True)
class Velocity:
    """The way that it faces, and its real-time `speed` as a percentage of the usual."""

    requires: ClassVar = (Stride,)

    direction: Direction = "left"
    speed: Annotated[int, Meta(ge=1, le=400)] = 100


@dataclass(frozen=True, slots=True)
class Steering:
    """What real-time input remembers: the newest key, and since when it has leant on a block."""

    display: ClassVar = HIDDEN

    running: bool = False
    carried: bool = False
    wish: Direction | None = None
    wished_at: int = 0
    leaning: Direction | None = None
    leaning_since: int = 0


@dataclass(frozen=True, slots=True)
class Player:
    """Obeys the controls, pushes blocks and eats."""

    requires: ClassVar = (Velocity, Steering)
    display: ClassVar = Display(Layer.PLAYER)


@dataclass(frozen=True, slots=True)
class Home:
    """Where and how an actor starts, and the cell that its eyes return to."""

    display: ClassVar = HIDDEN

    start: int = 0
    heading: Direction = "left"
    nest: int = 0


@dataclass(frozen=True, slots=True)
class Sliding:
    """Will be carried a cell that way."""

    direction: Direction = "left"


@dataclass(frozen=True, slots=True)
class Scared:
    """Can be eaten or crushed, up to tick `until`. With 0 it never wears off."""

    until: Deadline = 0
