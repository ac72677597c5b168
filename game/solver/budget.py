"""The time and memory that one search may use."""

import time
from collections.abc import Callable

MEMORY_LIMIT = 1_400_000_000  # Bytes by the solver's own estimates, leaving room under 2 GB.
_FREED_PER_SECOND = 600_000_000  # Dropping a search's tables takes time, which counts too.
_REPORT_INTERVAL = 0.05

TimeSource = Callable[[], float]
Progress = Callable[[int], None]


class GaveUpError(Exception):
    """The search ran out of time or memory, so it has proved nothing."""


class Budget:
    """Counts a search's work, reports it, and ends the search by raising `GaveUpError`."""

    def __init__(
        self,
        seconds: float,
        clock: TimeSource = time.monotonic,
        progress: Progress | None = None,
        most_memory: int = MEMORY_LIMIT,
    ) -> None:
        self.states = 0
        self.memory = 0
        self._most_memory = most_memory
        self._clock = clock
        self._progress = progress
        self._start = self._next_report = clock()
        self._deadline = self._start + seconds

    @property
    def elapsed(self) -> float:
        return self._clock() - self._start

    def count_state(self, size: int) -> None:
        """Note one more expanded position, which keeps about `size` bytes alive."""
        self.states += 1
        self.check(size)

    def check(self, size: int = 0) -> None:
        self.memory += size
        now = self._clock()
        is_late = now + self.memory / _FREED_PER_SECOND > self._deadline
        if is_late or self.memory > self._most_memory:
            raise GaveUpError
        if self._progress and now >= self._next_report:
            self._next_report = now + _REPORT_INTERVAL
            self._progress(self.states)
