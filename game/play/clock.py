"""The time that a level has left."""

from components import Ends, Timer
from resources.rules import TICKS_PER_TURN
from resources.world import World


def time_left(world: World) -> int | None:
    """The ticks until a `Timer` ends the level, or None if none will."""
    with world:
        timers = [
            timer
            for _, (timer, ends) in world.each(Timer, Ends)
            if any(each.when == "timer" and each.result != "caught" for each in (ends, *ends.also))
        ]
    return min((_ticks_left(world, timer) for timer in timers), default=None)


def _ticks_left(world: World, timer: Timer) -> int:
    started_again = timer.until - world.now == timer.turns * TICKS_PER_TURN or not timer.until
    if world.tally.status != "playing" and started_again and not timer.passed:
        return 0  # It has just run out.
    if world.turns or not timer.until:
        return max(timer.turns - timer.passed, 0) * TICKS_PER_TURN
    return max(timer.until - world.now, 0)
