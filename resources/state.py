"""Journalled state that belongs to no entity. The `World` holds one of each."""

from dataclasses import dataclass
from typing import Literal

from components.values import Deadline


@dataclass(frozen=True, slots=True)
class Tally:
    """How the game stands."""

    status: Literal["playing", "won", "lost"] = "playing"
    score: int = 0
    lives: int = 0
    moves: int = 0
    pushes: int = 0


@dataclass(frozen=True, slots=True)
class Freeze:
    """Play is frozen up to tick `thaw`. Timers run `lag` ticks behind, for all freezes so far."""

    thaw: int = 0
    lag: int = 0


@dataclass(frozen=True, slots=True)
class Switches:
    """The systems that are off."""

    off: frozenset[str] = frozenset()


@dataclass(frozen=True, slots=True)
class Ids:
    """The next entity's id. esper's own counter cannot be wound back."""

    next: int = 1


@dataclass(frozen=True, slots=True)
class Fright:
    """When the power pellet wears off (0 if none is at work), and the ghosts eaten on it."""

    until: Deadline = 0
    eaten: int = 0


@dataclass(frozen=True, slots=True)
class Wave:
    """The scatter or chase wave in force, and when it ends (0 for never)."""

    number: int = 0
    scatter: bool = False
    until: Deadline = 0


@dataclass(frozen=True, slots=True)
class Release:
    """The ghost house's pellet counters: one for each place, and a shared one after a death."""

    own: tuple[int, ...] = (0, 0, 0)
    shared: int | None = None
    idle_until: Deadline = 0


@dataclass(frozen=True, slots=True)
class FrenzyPause:
    """After a death there is no frenzy until the last ghost has been let out."""

    on: bool = False


@dataclass(frozen=True, slots=True)
class PelletCount:
    """How many pellets of either sort the level began with, and how many have gone."""

    total: int = 0
    eaten: int = 0


@dataclass(frozen=True, slots=True)
class Finish:
    """A goal that was last seen uncovered, and whether the level began with none uncovered.

    `reason` says why the level ended or the last life was lost, if anything gave one.
    """

    open_goal: int = 0
    needs_push: bool = False
    reason: str = ""


@dataclass(frozen=True, slots=True)
class Counters:
    """Named numbers, sorted by name, and the names of those that the HUD shows."""

    values: tuple[tuple[str, int], ...] = ()
    shown: tuple[str, ...] = ()


RESOURCES = (
    *(Tally, Freeze, Switches, Ids, Fright, Wave, Release),
    *(FrenzyPause, PelletCount, Finish, Counters),
)
