"""A block meets a ghost."""

from components import Block, Crushes, Eyes, Ghost, Moves, Scared, Yields
from resources.state import Freeze, Fright, Tally
from systems.engine.plan import Plan, Step
from systems.engine.system import Stage, System
from systems.helpers.lives import GHOST_STATE, eat_ghost


class CrushingSystem(System):
    """A block crushes a scared ghost, and one that `Crushes` any ghost. That counts as eating."""

    name = "crushing"
    stages = (Stage.PLAYER_MOVES,)
    needs = (Ghost, Block)
    reads = (Block, Crushes, Ghost, Scared, Moves)
    writes = (*GHOST_STATE, Tally, Fright, Freeze)

    def awake(self) -> bool:
        return all(map(self.world.count, self.needs))

    def expand(self, plan: Plan, step: Step) -> None:
        world = self.world
        if step.cause == "walk" or not world.has(step.entity, Block):
            return
        moves = world.get(step.entity, Moves) if step.cause != "push" else None
        has_momentum = step.cause == "slide" or (moves is not None and moves.moving)
        forceful = has_momentum and world.has(step.entity, Crushes)
        for ghost in world.at(step.target, Ghost):
            if forceful or world.has(ghost, Scared):
                plan.clear(ghost)

    def react(self, plan: Plan) -> None:
        world = self.world
        for entity in plan.cleared:
            is_spared = (
                world.has(entity, Eyes) or world.has(entity, Yields) or entity in plan.movers
            )
            if world.has(entity, Ghost) and not is_spared:
                eat_ghost(world, entity)
