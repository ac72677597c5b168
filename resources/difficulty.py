"""Speeds and timings: the plain ones, and the table behind the `difficulty` setting."""

import tomllib
from dataclasses import dataclass
from functools import cache

import msgspec

from resources.files import DATA
from resources.rules import SUBTICKS, TICKS_PER_SECOND, Rules

FULL_SPEED_STEP = 6400  # 100% is 9.375 cells a second.
EXTRA_LIFE_AT = 10_000
EASY_GHOST_PERCENT = 75
EASY_EXTRA_FRIGHT = 3 * TICKS_PER_SECOND


@dataclass(frozen=True)
class Difficulty:
    """A row of `data/difficulty.toml`, which explains the fields."""

    player: tuple[int, int]
    ghost: tuple[int, int, int]
    frenzy: tuple[tuple[int, int], tuple[int, int]]
    fright: int
    flashes: int
    fruit: str
    waves: tuple[int, ...]
    release: tuple[int, int, int]
    idle: int


@dataclass(frozen=True)
class Timing:
    """How long things take in one level. A step is in thousandths of a tick, the rest in ticks."""

    player: int
    player_in_fright: int
    ghost: tuple[int, int, int]  # For each stage of frenzy.
    ghost_in_tunnel: int
    ghost_in_fright: int
    eyes: int
    push: int
    fright: int
    flashes: int
    revival: int


@cache
def _table() -> list[Difficulty]:
    rows = tomllib.loads((DATA / "difficulty.toml").read_text(encoding="utf-8"))["rows"]
    return msgspec.convert(rows, list[Difficulty])


def difficulty_of(rules: Rules) -> Difficulty | None:
    """The arcade rules in force. Turns have none."""
    if rules.difficulty is None or rules.pace == "turns":
        return None
    return _table()[rules.difficulty - 1]


def timing_of(rules: Rules) -> Timing:
    turns = rules.pace == "turns"
    if row := difficulty_of(rules):
        player, player_in_fright = (_at_percent(speed) for speed in row.player)
        ghost, in_tunnel, in_fright = (_at_percent(speed) for speed in row.ghost)
        hurried, frantic = (_at_percent(speed) for _, speed in row.frenzy)
        fright = row.fright
    else:
        player = player_in_fright = _at_cells_per_second(7.5)
        ghost = hurried = frantic = in_fright = _at_cells_per_second(3)
        in_tunnel = 2 * ghost
        fright = 10 if turns else 300
    if rules.easy and not turns:
        ghost, hurried, frantic, in_tunnel, in_fright = (
            step * 100 // EASY_GHOST_PERCENT
            for step in (ghost, hurried, frantic, in_tunnel, in_fright)
        )
        fright += EASY_EXTRA_FRIGHT
    return Timing(
        player=player,
        player_in_fright=player_in_fright,
        ghost=(ghost, hurried, frantic),
        ghost_in_tunnel=in_tunnel,
        ghost_in_fright=in_fright,
        eyes=_at_cells_per_second(15),
        push=_at_cells_per_second(3),
        fright=fright if rules.fright is None else rules.fright,
        flashes=row.flashes if row and row.fright else 5,
        revival=6 if turns else 3 * TICKS_PER_SECOND,
    )


def _at_percent(speed: int) -> int:
    return FULL_SPEED_STEP * 100 // speed


def _at_cells_per_second(speed: float) -> int:
    return round(TICKS_PER_SECOND * SUBTICKS / speed)
