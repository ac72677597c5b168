"""Turns frame times into whole ticks, so that the game's speed is the same at any frame rate."""

from resources.rules import TICKS_PER_SECOND

STALL = 0.25  # A frame longer than this, in seconds, counts as one tick: nobody saw the rest.
_ROUNDING = 1e-6


class Timestep:
    """A fixed-timestep accumulator that can be paused and sped up."""

    paused = False
    speed = 1.0
    _due = 0.0  # In ticks. Below zero after one was run early.
    _stopped_for = 0.0  # Seconds.

    @property
    def fraction(self) -> float:
        """How much of the next tick has passed, for drawing between two."""
        return max(0.0, self._due)

    def stop(self, seconds: float) -> None:
        """Let no tick fall due for a moment. A key, whose tick is wanted `at_once`, ends that."""
        self._stopped_for = max(self._stopped_for, seconds)

    def advance(self, seconds: float, rate: float = TICKS_PER_SECOND, at_once: bool = False) -> int:
        """The number of ticks to run now. `at_once` borrows the next if it is not yet due."""
        if self.paused:
            return 0
        if seconds > STALL:
            seconds = 1 / TICKS_PER_SECOND
        seconds *= self.speed
        stopped_for = 0 if at_once else self._stopped_for
        self._stopped_for = max(0, stopped_for - seconds)
        self._due += max(0, seconds - stopped_for) * rate
        ticks = max(int(self._due + _ROUNDING), at_once and self._due > 0)
        self._due -= ticks
        return int(ticks)
