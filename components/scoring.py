"""What keeps a score attack going: a multiplier, rising speed, and a board that fills again."""

from dataclasses import dataclass
from typing import Annotated, Literal

from msgspec import Meta

from components.values import Count, KindNames

Multiple = Annotated[int, Meta(ge=1, le=99)]


@dataclass(frozen=True, slots=True)
class Combo:
    """Multiplies the points for food and ghosts. A crush within so many `turns` of the last, of
    which some ticks are `left`, raises the `multiplier`, up to `most`. A lost life resets it."""

    turns: Count = 6
    most: Multiple = 8
    multiplier: Multiple = 1
    left: Annotated[int, Meta(ge=0)] = 0


@dataclass(frozen=True, slots=True)
class Quickens:
    """In real time, has `gained` 1% of speed for `every` so many points, up to `most`."""

    every: Annotated[int, Meta(ge=1, le=1_000_000)] = 1000
    most: Annotated[int, Meta(ge=0, le=400)] = 50
    gained: Annotated[int, Meta(ge=0, le=400)] = 0


@dataclass(frozen=True, slots=True)
class Refills:
    """Once its `part` of the board has no pellet, it is `ripe` and bears the next of its `fruit`.
    Eating that lays the next of the level's `patterns` there. It has done so many `rounds`."""

    part: Literal["all", "left", "right", "top", "bottom"] = "all"
    fruit: KindNames = ("fruit_1",)
    ripe: bool = False
    rounds: Annotated[int, Meta(ge=0)] = 0
    pattern: Count = 0
