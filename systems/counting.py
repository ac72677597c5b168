"""Effects that count."""

from components import Counts
from resources.state import Counters, Tally
from systems.engine.effects import Firing
from systems.engine.system import EffectSystem
from systems.helpers.conditions import amount_of, set_counter


class CountingSystem(EffectSystem):
    """Adds to a named counter, or to the score or the lives."""

    name = "counting"
    needs = reads = (Counts,)
    writes = (Counters, Tally)

    def setup(self) -> None:
        """The HUD shows a counter from the start."""
        for _, first in self.world.each(Counts):
            for counts in (first, *first.also):
                if counts.counter not in ("score", "lives"):
                    set_counter(self.world, counts.counter, 0, counts.shown)

    def apply(self, firing: Firing) -> None:
        world, counts = self.world, firing.effect
        if counts.counter == "score" and counts.add >= 0:
            world.award(counts.add)  # Without reading it, which would cost the solver its proofs.
            world.emit("scored", firing.entity, firing.cell, counts.add)
            return
        is_known = counts.counter in ("score", "lives", *dict(world.resource(Counters).values))
        value = counts.add + (amount_of(world, counts.counter) if is_known else 0)
        set_counter(
            world, counts.counter, value % counts.wrap if counts.wrap else value, counts.shown
        )
