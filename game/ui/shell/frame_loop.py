"""When frames happen: at the screen's rate while anything moves, and otherwise a few a second.

No screen has to say that it has changed. Frames never stop, and each compares its drawing with the
last, so the worst that an animation nobody announced can do is to start a quarter of a second late.
"""

import math
from typing import Protocol

from pyglet.clock import Clock

RESTING_INTERVAL = 0.25  # All in seconds.
HIDDEN_INTERVAL = 0.5
_AWAKE_AFTER_INPUT = 2.0
_AWAKE_AFTER_MOTION = 0.25
_LONGEST_UPDATE = 0.1  # Screens take a longer one for a stall, and drop the time.
_SOON = 1e-4  # With no delay at all, pyglet would run frames without reading any input.


class Stage(Protocol):
    """What the loop runs."""

    is_hidden: bool

    @property
    def is_busy(self) -> bool:
        """Whether it needs every frame, even while its picture stands still."""

    def update(self, seconds: float) -> None: ...

    def frame(self, seconds: float) -> bool:
        """Update and draw. Returns whether the picture has changed."""


class FrameLoop:
    """Schedules a stage's frames on a pyglet clock."""

    def __init__(self, stage: Stage, clock: Clock, frames_a_second: float) -> None:
        self._stage, self._clock, self._interval = stage, clock, 1 / frames_a_second
        self._is_resting = self._has_just_changed = False
        self._updated_at = self._due = self._awake_until = 0.0

    def start(self) -> None:
        self._updated_at = self._due = now = self._clock.time()
        self._awake_until = now + _AWAKE_AFTER_INPUT
        self._clock.schedule_once(self._run, _SOON)

    def stop(self) -> None:
        self._is_resting = False
        self._clock.unschedule(self._run)

    def wake(self) -> None:
        """Input has come. Call this first, or its animation would skip the time spent resting."""
        now = self._clock.time()
        self._awake_until = now + _AWAKE_AFTER_INPUT
        if self._is_resting:
            self.stop()
            self._catch_up(now)
            self._updated_at, self._due = now - self._interval, now
            self._clock.schedule_once(self._run, 0)

    def _run(self, _: float) -> None:
        stage, now = self._stage, self._clock.time()
        was_resting, self._is_resting = self._is_resting, False
        if was_resting and not stage.is_hidden:
            self._catch_up(now)
        seconds, self._updated_at = now - self._updated_at, now
        changed = stage.frame(seconds)
        # One change may be a blink or a message. Two in a row are motion.
        if changed and self._has_just_changed:
            self._awake_until = max(self._awake_until, now + _AWAKE_AFTER_MOTION)
        self._has_just_changed = changed
        if stage.is_hidden:
            self._is_resting, self._due = True, now + HIDDEN_INTERVAL
        elif changed or stage.is_busy or now < self._awake_until:
            self._due = max(self._due + self._interval, now)
        else:  # On a steady beat, so that idle animation is even.
            beats = math.floor(now / RESTING_INTERVAL + 0.1) + 1
            self._is_resting, self._due = True, beats * RESTING_INTERVAL
        self._clock.schedule_once(self._run, max(_SOON, self._due - now))

    def _catch_up(self, now: float) -> None:
        """Let the time spent resting pass, all but one frame of it. A stall does not count."""
        rested = min(now - self._interval, self._due) - self._updated_at
        steps = math.ceil(rested / _LONGEST_UPDATE)
        for _ in range(steps):
            self._stage.update(rested / steps)
        self._updated_at += max(0, rested)
