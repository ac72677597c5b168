"""Levels that are played for score: their medals, the daily run, and the score over time."""

from datetime import date

from components import Combo
from game.levels.level import Level
from resources.rules import TICKS_PER_SECOND, Rules
from resources.world import World

MEDALS = ("Bronze", "Silver", "Gold")


def is_for_score(level: Level) -> bool:
    """Whether a level has medals or a multiplier, and so a top ten and a results screen."""
    kinds = level.scope.kinds
    return bool(level.rules.medals) or any(kinds[name].has(Combo) for name in level.counts)


def medals_won(rules: Rules, score: int) -> int:
    """From 0 for none to 3 for gold."""
    return sum(score >= needed for needed in rules.medals or ())


def next_medal(rules: Rules, score: int) -> tuple[int, int] | None:
    """The next medal's place in `MEDALS`, and the score that it takes."""
    won, scores = medals_won(rules, score), sorted(rules.medals or ())
    return (won, scores[won]) if won < len(scores) else None


def combo_of(world: World) -> Combo | None:
    with world:
        return next((combo for _, combo in world.each(Combo)), None)


def daily_index(day: date, levels: int) -> int:
    """The levels take turns, so no two days running have the same one."""
    return day.toordinal() % levels


def daily_seed(day: date) -> int:
    """The date's digits, so that `--seed 20270131` plays that day's game."""
    return int(f"{day:%Y%m%d}")


def board_of(key: str, day: date | None) -> str:
    """What a level's top ten is stored under. Each daily run has its own."""
    return f"{key}@{day.isoformat()}" if day else key


def sample_at(world: World) -> int:
    """The present's place in a curve, which has a score for each second, or in turns each move."""
    return world.tick if world.turns else -(-world.tick // TICKS_PER_SECOND)


def extend_curve(curve: list[int], world: World) -> None:
    """Make the curve end at the present, whether time has gone on or back."""
    place = sample_at(world)
    del curve[place:]
    curve += [curve[-1] if curve else 0] * (place - len(curve))
    curve.append(world.tally.score)
