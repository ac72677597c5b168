"""Moments that the rules have no event for: a medal's score is passed, or time is running out."""

from collections.abc import Iterator

from game.play.clock import time_left
from game.play.scoring import combo_of, medals_won
from resources.events import Event
from resources.rules import TICKS_PER_SECOND
from resources.world import World

LAST_SECONDS = 10
_MULTIPLIED = ("power_pellet", "fruit", "ghost_eaten")


class Milestones:
    """Makes a `medal` event, whose value is from 1 to 3, and `countdown`, with the seconds left."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._medals, self._seconds = self._standing()

    def passed(self) -> Iterator[Event]:
        medals, seconds = self._medals, self._seconds
        self._medals, self._seconds = self._standing()
        if self._medals > medals:
            yield Event("medal", value=self._medals)
        if 0 < self._seconds < seconds and self._seconds <= LAST_SECONDS:
            yield Event("countdown", value=self._seconds)

    def _standing(self) -> tuple[int, int]:
        world = self._world
        ticks = 0 if world.turns else time_left(world) or 0
        return medals_won(world.rules, world.tally.score), -(-ticks // TICKS_PER_SECOND)


def with_points_scored(world: World, events: list[Event]) -> list[Event]:
    """Events give points before the multiplier, and the player wants to see them after it."""
    if not events or (combo := combo_of(world)) is None:
        return events
    scored, multiplier = [], combo.multiplier
    for event in reversed(events):  # A crush follows its ghost, and says what that scored at.
        multiplier = event.value if event.name == "crushed" else multiplier
        is_multiplied = event.name in _MULTIPLIED
        points = event.value * multiplier
        scored.append(
            Event(event.name, event.entity, event.cell, points) if is_multiplied else event
        )
    return scored[::-1]
