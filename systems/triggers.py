"""The triggers that a move sets off."""

from components import Becomes, Countdown, Triggered
from systems.engine.effects import Firing
from systems.engine.plan import Plan
from systems.engine.system import Stage, System
from systems.helpers.triggers import set_off


class TriggerSystem(System):
    """Fires the effects of what was moved, spent, entered or left."""

    name = "triggers"
    stages = (Stage.PLAYER_MOVES,)
    needs = (Becomes, Triggered)
    reads = (Becomes, Triggered, Countdown)

    def react(self, plan: Plan) -> None:
        # Find them all first, so that a new kind cannot be set off by the move that made it.
        world, pipeline = self.world, self.pipeline
        due: list[Firing] = []
        for step in plan.steps:
            for when, cell in (("left", step.origin), ("entered", step.target)):
                for entity in world.grid.occupants[cell]:
                    if entity not in plan.movers and self._has_effects(entity):
                        due += set_off(pipeline, entity, when, [step])
            if self._has_effects(step.entity):
                due += set_off(pipeline, step.entity, "moved", plan.steps[:1])
                if (countdown := world.get(step.entity, Countdown)) and countdown.moves == 0:
                    due += set_off(pipeline, step.entity, "spent", plan.steps[:1])
        if due:
            pipeline.effects.fire(due)

    def _has_effects(self, entity: int) -> bool:
        return self.world.has(entity, Becomes) or self.world.has(entity, Triggered)
