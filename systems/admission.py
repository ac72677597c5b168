"""Cells that are choosy about who comes in."""

from components import Admits
from systems.engine.plan import Plan, Step, Veto
from systems.engine.system import Stage, System
from systems.helpers.selectors import lets_in, mover_matches


class AdmissionSystem(System):
    """Refuses entry to one-way floors, pits and other cells that admit only some."""

    name = "admission"
    stages = (Stage.PLAYER_MOVES,)
    needs = (Admits,)
    reads = (Admits,)

    def veto(self, plan: Plan, step: Step) -> Veto | None:
        world = self.world
        for cell in (*step.via, step.target) if step.via else (step.target,):
            for floor in world.grid.occupants[cell]:
                admits = world.get(floor, Admits)
                if admits and floor not in plan.movers and (fault := self._fault(step, admits)):
                    return Veto(f"the {world.kind_of(floor).name} {fault}", cell)
        return None

    def _fault(self, step: Step, admits: Admits) -> str | None:
        world = self.world
        if step.direction not in admits.directions:
            return f"cannot be entered going {step.direction}"
        if not lets_in(admits, lambda selector: mover_matches(world, step, selector)):
            return f"does not let the {world.kind_of(step.entity).name} in"
        return None
