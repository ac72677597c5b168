"""Solid things that let some in."""

from components import Yields
from systems.engine.plan import Plan, Step
from systems.engine.system import Stage, System
from systems.helpers.conditions import is_met
from systems.helpers.selectors import mover_matches


class YieldingSystem(System):
    """Takes a solid thing out of the way of what it yields to, so that it can be entered."""

    name = "yielding"
    stages = (Stage.PLAYER_MOVES,)
    needs = reads = (Yields,)

    def expand(self, plan: Plan, step: Step) -> None:
        world = self.world
        for entity in world.grid.occupants[step.target]:
            yields = world.get(entity, Yields)
            if (
                yields
                and mover_matches(world, step, yields.takes)
                and is_met(world, yields.only_if)
            ):
                plan.clear(entity)
