"""A block meets a ghost."""

from components import Block, Crushes, Eyes, Ghost, Scared
from resources.state import Freeze, Fright, Tally
from systems.engine.plan import Plan, Step
from systems.engine.system import Stage, System
from systems.helpers.lives import GHOST_STATE, eat_ghost


class CrushingSystem(System):
    """A block crushes a scared ghost, and a sliding ice block any ghost. That counts as eating."""

    name = "crushing"
    stages = (Stage.PLAYER_MOVES,)
    needs = (Ghost, Block)
    reads = (Block, Crushes, Ghost, Scared)
    writes = (*GHOST_STATE, Tally, Fright, Freeze)

    def awake(self) -> bool:
        return all(map(self.world.count, self.needs))

    def expand(self, plan: Plan, step: Step) -> None:
        world = self.world
        if step.cause == "walk" or not world.has(step.entity, Block):
            return
        forceful = step.cause == "slide" and world.has(step.entity, Crushes)
        for ghost in world.at(step.target, Ghost):
            if forceful or world.has(ghost, Scared):
                plan.clear(ghost)

    def react(self, plan: Plan) -> None:
        world = self.world
        for entity in plan.cleared:
            if world.has(entity, Ghost) and not (world.has(entity, Eyes) or entity in plan.movers):
                eat_ghost(world, entity)
