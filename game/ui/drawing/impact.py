"""The weight of a blow: the game stops for a moment, and the board shakes."""

import math
from typing import NamedTuple

from game.ui.drawing.camera import Point
from resources.events import Event


class _Blow(NamedTuple):
    """How hard an event lands."""

    stop: float  # In seconds.
    shake: float  # In a tile's pixels.


_BLOWS = {
    "kicked": _Blow(0.03, 1.2),
    "shattered": _Blow(0, 0.8),
    "crushed": _Blow(0.07, 2.5),
    "multiplied": _Blow(0.12, 4),
    "refilled": _Blow(0.05, 1.5),
}
_SHAKE_SECONDS = 0.25


class Impact:
    """Follows the events. Blows that land together do not add up: the hardest counts."""

    def __init__(self) -> None:
        self.clear()

    def clear(self) -> None:
        self._stop = self._strength = self._age = 0.0

    def react(self, event: Event) -> None:
        if blow := _BLOWS.get(event.name):
            self._stop = max(self._stop, blow.stop)
            if blow.shake >= self._reach:
                self._strength, self._age = blow.shake, 0.0

    def advance(self, seconds: float) -> None:
        self._age += seconds

    def take_stop(self) -> float:
        """The seconds for which real time should stand still, given once."""
        stop, self._stop = self._stop, 0.0
        return stop

    @property
    def offset(self) -> Point:
        """How far the board is thrown, in a tile's pixels."""
        return self._reach * math.cos(self._age * 95), self._reach * math.cos(self._age * 70)

    @property
    def _reach(self) -> float:
        return self._strength * max(0, 1 - self._age / _SHAKE_SECONDS)
