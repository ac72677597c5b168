"""What each system costs."""

from collections import Counter
from time import perf_counter_ns
from typing import Any

from systems.engine.scheduler import Hook, Scheduler


class Stopwatch:
    """Times every hook while it runs. A system is not charged for the others that it calls."""

    def __init__(self, scheduler: Scheduler) -> None:
        self._scheduler = scheduler
        self._nanoseconds: Counter[str] = Counter()
        self._ticks = 0
        self._inner: int | None = None  # Spent in calls from the running hook. None between ticks.
        self._microseconds: dict[str, float] = {}

    def run(self, on: bool) -> None:
        """Stopped, it leaves nothing behind in the schedule."""
        if on != (self._scheduler.wrap is not None):
            self._scheduler.wrap = self._timed if on else None
            self._scheduler.refresh()

    def read(self) -> dict[str, float]:
        """Microseconds a tick since the last reading, or that reading if no tick has begun."""
        if self._ticks:
            self._microseconds = {
                name: spent / self._ticks / 1000 for name, spent in self._nanoseconds.items()
            }
            self._nanoseconds.clear()
            self._ticks = 0
        return self._microseconds

    def _timed(self, name: str, hook: Hook) -> Hook:
        is_process = getattr(hook, "__name__", "") == "process"

        def timed(*arguments: Any) -> Any:
            outer = self._inner
            if outer is None:
                if not is_process:
                    return hook(*arguments)  # A prediction, which is no part of any tick.
                self._ticks += any(timed is first for *_, first in self._scheduler.processes[:1])
            self._inner = 0
            start = perf_counter_ns()
            try:
                return hook(*arguments)
            finally:
                spent = perf_counter_ns() - start
                self._nanoseconds[name] += spent - self._inner
                self._inner = None if outer is None else outer + spent

        return timed
