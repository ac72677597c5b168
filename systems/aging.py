"""The passing of a turn. It comes first, so that what begins in a turn does not age in it."""

from components import Gifts, Timer
from systems.engine.system import Stage, System


class AgingSystem(System):
    """Takes a turn off each timer and gift. Real time keeps deadlines instead."""

    name = "aging"
    stages = (Stage.INPUT,)
    needs = reads = writes = (Timer, Gifts)

    def process(self) -> None:
        # Counting, rather than asking the clock, lets the solver see a position come round again.
        world = self.world
        if not world.turns:
            return
        for entity, timer in world.each(Timer):
            world.write(entity, timer, "passed", min(timer.passed + 1, timer.turns))
        for entity, gifts in world.each(Gifts):
            held = tuple((kind, max(left - 1, 0)) for kind, left in gifts.held)
            world.write(entity, gifts, "held", held)
