"""Timers."""

from components import Timer
from resources.rules import TICKS_PER_TURN
from systems.engine.system import System
from systems.helpers.triggers import set_off


class TimerSystem(System):
    """Fires an entity's "timer" effects each time that its timer runs out."""

    name = "timers"
    needs = reads = writes = (Timer,)

    def setup(self) -> None:
        self._start_new_timers()

    def process(self) -> None:
        world, pipeline = self.world, self.pipeline
        run_out = [
            entity
            for entity, timer in world.each(Timer)
            if (timer.passed >= timer.turns if world.turns else 0 < timer.until <= world.now)
        ]
        for entity in run_out:
            world.set(entity, Timer, passed=0, until=0)
        if run_out:
            pipeline.effects.fire([f for e in run_out for f in set_off(pipeline, e, "timer")])
        self._start_new_timers()

    def _start_new_timers(self) -> None:
        world = self.world
        for entity, timer in () if world.turns else world.each(Timer):
            if not timer.until:
                ticks = max((timer.turns - timer.passed) * TICKS_PER_TURN, 1)
                world.write(entity, timer, "until", world.now + ticks)
