"""Turns frame times into whole ticks, so that the game's speed is the same at any frame rate."""

from resources.rules import TICKS_PER_SECOND

STALL = 0.25  # A frame longer than this, in seconds, counts as one tick: nobody saw the rest.
_ROUNDING = 1e-6


class Timestep:
    """A fixed-timestep accumulator that can be paused and sped up."""

    paused = False
    speed = 1.0
    _due = 0.0  # In ticks. Below zero after one was run early.

    @property
    def fraction(self) -> float:
        """How much of the next tick has passed, for drawing between two."""
        return max(0.0, self._due)

    def advance(self, seconds: float, rate: float = TICKS_PER_SECOND, at_once: bool = False) -> int:
        """The number of ticks to run now. `at_once` borrows the next if it is not yet due."""
        if self.paused:
            return 0
        if seconds > STALL:
            seconds = 1 / TICKS_PER_SECOND
        self._due += seconds * rate * self.speed
        ticks = max(int(self._due + _ROUNDING), at_once and self._due > 0)
        self._due -= ticks
        return int(ticks)
