"""Ghosts, and the parts from which their ways of hunting are composed."""

from dataclasses import dataclass
from typing import Annotated, ClassVar

from msgspec import Meta

from components.actors import Velocity
from components.display import HIDDEN, Display, Layer
from components.values import Coordinate, Corner, Count, Deadline, Selector


@dataclass(frozen=True, slots=True)
class Ghost:
    """Roams the board and catches the player. With no target it turns at random."""

    requires: ClassVar = (Velocity,)
    display: ClassVar = Display(Layer.GHOST)


@dataclass(frozen=True, slots=True)
class Hunts:
    """Targets the cell that is `ahead` cells in front of the player."""

    ahead: Coordinate = 0


@dataclass(frozen=True, slots=True)
class Pathfinds:
    """Takes a shortest path to its target, and may turn back to do so."""


@dataclass(frozen=True, slots=True)
class Leader:
    """Flanking ghosts work from the first ghost that has this."""


@dataclass(frozen=True, slots=True)
class Flanks:
    """Moves its target as far again from the leader, to close in from the other side."""

    requires: ClassVar = (Hunts,)


@dataclass(frozen=True, slots=True)
class Scatters:
    """Heads for this `corner` of the board during a scatter wave."""

    corner: Corner = "top_right"


@dataclass(frozen=True, slots=True)
class Shy:
    """Heads for its corner whenever it is less than `distance` cells from the player."""

    requires: ClassVar = (Hunts, Scatters)

    distance: Count = 8


@dataclass(frozen=True, slots=True)
class Target:
    """Heads for this cell, whatever else it would hunt. A mod's system can keep moving it."""

    x: Coordinate = 0
    y: Coordinate = 0


@dataclass(frozen=True, slots=True)
class Frenzy:
    """Speeds up and stops scattering when few pellets are left, in `stage` 1 and then 2."""

    stage: Annotated[int, Meta(ge=0, le=2)] = 0


@dataclass(frozen=True, slots=True)
class Queues:
    """Waits in the ghost house for its turn, at `place` 1, 2 or 3. Others leave at once."""

    place: Annotated[int, Meta(ge=1, le=3)] = 1


@dataclass(frozen=True, slots=True)
class Phases:
    """Passes `through` the solid things that match."""

    through: Selector = ("Solid",)


@dataclass(frozen=True, slots=True)
class Eyes:
    """An eaten ghost: harmless, on its way home, and unable to revive before tick `until`."""

    until: Deadline = 0


@dataclass(frozen=True, slots=True)
class Leaving:
    """A ghost on its way out of the house."""


@dataclass(frozen=True, slots=True)
class Waiting:
    """A ghost that has not been let out of the house yet."""

    display: ClassVar = HIDDEN


@dataclass(frozen=True, slots=True)
class Reversing:
    """A ghost that must turn round at its next step."""

    display: ClassVar = HIDDEN


@dataclass(frozen=True, slots=True)
class Errand:
    """A ghost that follows a searched `path`, as move letters, to `cell`."""

    display: ClassVar = HIDDEN

    cell: int = 0
    path: str = ""
