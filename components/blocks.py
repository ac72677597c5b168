"""Things that stand in the way, and how they can be moved."""

from dataclasses import dataclass
from typing import Annotated, ClassVar

from msgspec import Meta

from components.display import Display, Layer
from components.values import DIRECTIONS, Count, Direction


@dataclass(frozen=True, slots=True)
class Solid:
    """Fills its cell: nothing else may enter."""


@dataclass(frozen=True, slots=True)
class Block:
    """Counts as a block: it covers goals, presses plates, fills pits and sweeps up pellets."""

    requires: ClassVar = (Solid,)
    display: ClassVar = Display(Layer.BLOCK)


@dataclass(frozen=True, slots=True)
class Pushable:
    """The player can push it. It moves only in these `directions`, also when pulled or sliding."""

    requires: ClassVar = (Block,)

    directions: tuple[Direction, ...] = DIRECTIONS


@dataclass(frozen=True, slots=True)
class Pullable:
    """Follows a player who steps straight away from it."""

    requires: ClassVar = (Block,)
    display: ClassVar = Display(badge="badge_pull")


@dataclass(frozen=True, slots=True)
class Mass:
    """Its `weight` counts against the level's `strength`. A block without this weighs nothing."""

    weight: Count = 1


@dataclass(frozen=True, slots=True)
class Countdown:
    """Can move this many more cells."""

    moves: Count = 1


@dataclass(frozen=True, slots=True)
class Glides:
    """Once set moving, slides until something stops it."""

    display: ClassVar = Display(badge="badge_glide")


@dataclass(frozen=True, slots=True)
class Kickable:
    """A player who runs into it sends it off with no leaning, at `speed` percent of a slide's."""

    requires: ClassVar = (Solid, Glides)

    speed: Annotated[int, Meta(ge=1, le=400)] = 200


@dataclass(frozen=True, slots=True)
class Crushes:
    """While it slides, or `Moves` on, it crushes any ghost in its way, scared or not."""

    display: ClassVar = Display(badge="badge_crush")
