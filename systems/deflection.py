"""Steps that leave a cell in another direction."""

from components import Deflects, Joined
from components.values import TURNED
from systems.engine.plan import Plan, Step, Veto
from systems.engine.system import Stage, System
from systems.helpers.selectors import mover_matches


class DeflectionSystem(System):
    """Turns a mover as it leaves a cell that deflects it. A line follows it round the corner."""

    name = "deflection"
    stages = (Stage.PLAYER_MOVES,)
    needs = (Deflects,)
    reads = (Deflects, Joined)

    def aim_step(self, plan: Plan, step: Step) -> None:
        world = self.world
        if step.cause in ("pull", "drag") or world.has(step.entity, Joined):
            return  # It would come away from what it is attached to.
        for entity in world.grid.occupants[step.origin]:
            deflects = world.get(entity, Deflects)
            if deflects and (not deflects.takes or mover_matches(world, step, deflects.takes)):
                step.direction = TURNED[deflects.turn][step.direction]

    def veto(self, plan: Plan, step: Step) -> Veto | None:
        for rival in plan.steps:
            if rival.target == step.target and rival.direction != step.direction:
                return Veto("two things would end up in one cell", step.target)
        return None
