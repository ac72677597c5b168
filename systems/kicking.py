"""Blocks that are sent sliding by running into them."""

from components import Kickable, Player, Stride
from systems.engine.plan import Plan, Step
from systems.engine.system import Stage, System
from systems.helpers.speeds import slide_time


class KickingSystem(System):
    """A player who steps at a `Kickable` block sends it sliding, without stopping to push."""

    name = "kicking"
    stages = (Stage.PLAYER_MOVES,)
    needs = reads = (Kickable,)
    writes = (Stride,)

    def expand(self, plan: Plan, step: Step) -> None:
        # It joins as a slider, so it needs no lean, and crushes from its very first cell.
        world = self.world
        for block in world.grid.occupants[step.target]:
            is_kicked = world.has(block, Kickable) and world.has(step.entity, Player)
            if is_kicked and block not in plan.cleared:
                plan.add(block, step, "slide")

    def react(self, plan: Plan) -> None:
        world = self.world
        for step in plan.steps[1:]:
            if step.cause == "slide" and world.has(step.entity, Kickable):
                if stride := world.get(step.entity, Stride):
                    end = stride.start + slide_time(world, step.entity)
                    world.write(step.entity, stride, "end", end)
                world.emit("kicked", step.entity, step.origin)
