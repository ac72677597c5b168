"""A level's settings, with every default filled in."""

from dataclasses import dataclass
from typing import Annotated, Literal

from msgspec import Meta

from components.values import Coordinate, Corner

RULES_VERSION = 1  # Recordings note it. Raise it whenever a change can alter a game's ending.
TICKS_PER_SECOND = 60
TICKS_PER_TURN = 30  # What a time that is given in turns comes to in real time.
SUBTICKS = 1000  # Steps are timed in thousandths of a tick, so that any speed stays an integer.

Pace = Literal["turns", "realtime"]
Natural = Annotated[int, Meta(ge=0)]


@dataclass(frozen=True)
class Rules:
    """A level's settings. docs/levels.md says what each does."""

    pace: Pace
    win: tuple[str, ...]
    lives: Annotated[int, Meta(ge=1, le=999)]
    coast: bool
    strength: Natural | None = None
    player_covers_goals: bool = False
    wrap: bool = False
    fright: Natural | None = None
    respawn: bool = True
    difficulty: Annotated[int, Meta(ge=1, le=21)] | None = None
    easy: bool = False
    corners: dict[Corner, tuple[Coordinate, Coordinate]] | None = None
    seed: int | None = None
    sheet: str | None = None
    par: Natural | None = None
    hint: str | None = None
    patterns: Annotated[int, Meta(ge=0, le=99)] = 0
    medals: tuple[Natural, Natural, Natural] | None = None
    colours: tuple[Annotated[str, Meta(pattern="^#[0-9a-fA-F]{6}$")], ...] = ()
