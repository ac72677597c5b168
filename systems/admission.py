"""Cells that are choosy about who comes in."""

from components import Admits, Kind
from systems.engine.plan import Plan, Step, Veto
from systems.engine.system import Stage, System
from systems.helpers.selectors import mover_matches


class AdmissionSystem(System):
    """Refuses entry to one-way floors, pits and other cells that admit only some."""

    name = "admission"
    stages = (Stage.PLAYER_MOVES,)
    needs = (Admits,)
    reads = (Admits,)

    def setup(self) -> None:
        self.occupants = self.world.grid.occupants
        self.keepers = self.world.table(Admits)

    def veto(self, plan: Plan, step: Step) -> Veto | None:
        for cell in (*step.via, step.target) if step.via else (step.target,):
            for keeper in self.occupants[cell]:
                if keeper in self.keepers and (veto := self._judge(plan, step, keeper)):
                    return veto
        return None

    def _judge(self, plan: Plan, step: Step, keeper: int) -> Veto | None:
        world, admits = self.world, self.keepers[keeper]
        if keeper in plan.movers:
            return None
        kinds = world.table(Kind)
        if step.direction not in admits.directions:
            fault = f"cannot be entered going {step.direction}"
        elif mover_matches(world, step, admits.never) or (
            admits.only and not mover_matches(world, step, admits.only)
        ):
            fault = f"does not let the {kinds[step.entity].name} in"
        else:
            return None
        return Veto(f"the {kinds[keeper].name} {fault}", world.cells[keeper])
