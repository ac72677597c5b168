"""Effects: what an entity does when one of its triggers fires."""

from dataclasses import dataclass
from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from components.display import HIDDEN, Display
from components.triggers import Effect, NamesKind
from components.values import Coordinate, Count, Deadline, Direction, Name, Selector

Whom = Literal["other", "self", "here", "beside", "around", "all"]


@dataclass(frozen=True, slots=True)
class Becomes(Effect, NamesKind):
    """Turns into `kind`, or vanishes if that is "floor"."""

    display: ClassVar = Display(badge="badge_becomes")

    @property
    def is_triggered(self) -> bool:
        """One that only a move sets off needs no watching, and keeps the solver's shortcuts."""
        by_a_move = self.when in ("moved", "entered", "left", "spent")
        return not by_a_move or bool(self.only_if or self.also)


@dataclass(frozen=True, slots=True)
class Changes(Effect, NamesKind):
    """Turns others into `kind`, or removes them if that is "floor"."""

    to: Whom = "other"
    only: Selector = ()


@dataclass(frozen=True, slots=True)
class Gives(Effect, NamesKind):
    """Lends others the components of `kind` for some `turns`, or with 0 for good."""

    turns: Count = 0
    to: Whom = "other"
    only: Selector = ()


@dataclass(frozen=True, slots=True)
class Spawns(Effect, NamesKind):
    """Makes a `kind` `at` a cell that has room, unless its `most` are alive (0 for no limit)."""

    at: Literal["here", "ahead", "behind", "beside"] | Direction = "here"
    most: Count = 0


@dataclass(frozen=True, slots=True)
class Counts(Effect):
    """Adds to a `counter`, which starts again from 0 at `wrap`, and is on the HUD if `shown`."""

    counter: Annotated[Name, Meta(pattern="^[^A-Z]")] = "score"
    add: Coordinate = 1
    wrap: Count = 0
    shown: bool = True


@dataclass(frozen=True, slots=True)
class Sends(Effect):
    """Sends the signal of this `name` to every effect and system that listens for it."""

    name: Name = "signal"


@dataclass(frozen=True, slots=True)
class Ends(Effect):
    """Ends the level as "won" or "lost", or costs a life as "caught", with a `reason` to show."""

    result: Literal["won", "lost", "caught"] = "caught"
    reason: str = ""


@dataclass(frozen=True, slots=True)
class Sounds(Effect):
    """Plays a built-in `sound`, or a WAV file beside the mod."""

    sound: str = "became"


@dataclass(frozen=True, slots=True)
class Timer:
    """Sets off its "timer" effects every so many `turns`, of which some have `passed` already."""

    turns: Annotated[int, Meta(ge=1, le=9999)] = 1
    passed: Count = 0
    until: Deadline = 0


@dataclass(frozen=True, slots=True)
class Gifts:
    """The kinds that it has been lent, each with its turns left, or in real time its last tick."""

    display: ClassVar = HIDDEN

    held: tuple[tuple[str, int], ...] = ()
    for_good: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Spawned:
    """Counts against the `most` of the entity that made it, and faces the way that it was put."""

    display: ClassVar = HIDDEN

    by: int = 0
    direction: Direction | None = None
