"""Blocks that follow the player."""

from components import Player, Pullable
from components.values import OPPOSITE
from resources.grid import OFF_BOARD
from systems.engine.plan import Plan, Step
from systems.engine.system import Stage, System


class PullSystem(System):
    """Brings along the pullable block behind the player, if it can follow."""

    name = "pull"
    stages = (Stage.PLAYER_MOVES,)
    needs = (Pullable,)
    reads = (Player, Pullable)

    def expand(self, plan: Plan, step: Step) -> None:
        world = self.world
        if step.cause != "walk" or not world.has(step.entity, Player):
            return
        behind = world.grid.next[OPPOSITE[step.direction]][step.origin]
        if behind != OFF_BOARD:
            for block in world.at(behind, Pullable):
                plan.add(block, step, "pull", optional=True)
