"""More than one player."""

from components import Mimics, Player
from systems.engine.plan import Plan, Step, Veto
from systems.engine.system import Stage, System


class MimicrySystem(System):
    """Lets each player go if it can, and keeps them out of each other's cells."""

    name = "mimicry"
    stages = (Stage.INPUT,)
    needs = (Mimics,)
    reads = (Mimics, Player)

    def process(self) -> None:
        for intent in self.pipeline.intents:
            intent.optional = True

    def veto(self, plan: Plan, step: Step) -> Veto | None:
        world = self.world
        if world.has(step.entity, Player) and set(world.at(step.target, Player)) - plan.movers:
            return Veto("another player is in the way", step.target)
        return None
