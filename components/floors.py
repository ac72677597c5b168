"""What a cell does to those who come and go."""

from dataclasses import KW_ONLY, dataclass
from typing import ClassVar, Literal

from components.display import Display, Layer
from components.values import DIRECTIONS, Condition, Direction, Selector


@dataclass(frozen=True, slots=True)
class Goal:
    """To win, it must be covered by something that it `takes`."""

    display: ClassVar = Display(Layer.GOAL)

    takes: Selector = ("Block",)


@dataclass(frozen=True, slots=True)
class Admits:
    """Lets in what matches `only` (if given) and not `never`, travelling in these `directions`."""

    only: Selector = ()
    never: Selector = ()
    directions: tuple[Direction, ...] = DIRECTIONS


@dataclass(frozen=True, slots=True)
class Absorbs:
    """Vanishes together with the first thing to enter that it `takes`, even if it is solid."""

    display: ClassVar = Display(badge="badge_absorbs")

    takes: Selector = ("Block",)


@dataclass(frozen=True, slots=True)
class Carries:
    """Carries what enters a cell further, in a fixed `direction` or "onward" as it came."""

    direction: Direction | Literal["onward"] = "onward"


@dataclass(frozen=True, slots=True)
class Portal:
    """Sends what it `takes` (anything, if empty) to the next portal of its `channel`, where it
    `lands` on that portal or in the cell beyond."""

    channel: str = "portal"
    lands: Literal["beyond", "on"] = "beyond"
    takes: Selector = ()


@dataclass(frozen=True, slots=True)
class Plate:
    """Works the gates of its `channel` while it holds something that it `takes`."""

    channel: str = "gate"
    takes: Selector = ("Block", "Player")


@dataclass(frozen=True, slots=True)
class Gate:
    """Stops being `Solid` while every plate of its `channel` is pressed, and `only_if`."""

    channel: str = "gate"
    _: KW_ONLY
    only_if: Condition = ""

    @property
    def is_triggered(self) -> bool:
        return bool(self.only_if)


@dataclass(frozen=True, slots=True)
class Slows:
    """Ghosts cross it at their tunnel speed."""


@dataclass(frozen=True, slots=True)
class NoTurn:
    """Ghosts do not choose this `direction` here, unless they are scared or eaten."""

    direction: Direction = "up"


@dataclass(frozen=True, slots=True)
class HouseDoor:
    """The room behind it, away from the player, is a ghost house."""
