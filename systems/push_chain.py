"""Push chains: lines of blocks move together, or not at all."""

from components import Mass, Pushable
from systems.engine.plan import Plan, Step, Veto
from systems.engine.system import Stage, System


class PushChainSystem(System):
    """Pushes the whole line of blocks ahead, within their directions and the player's strength."""

    name = "push_chain"
    stages = (Stage.PLAYER_MOVES,)
    needs = (Pushable, Mass)
    reads = (Pushable, Mass)

    def expand(self, plan: Plan, step: Step) -> None:
        # Each block that is added is expanded in turn, which gathers the whole line.
        if plan.may_push and self.world.grid.occupants[step.target]:
            for block in self.world.at(step.target, Pushable):
                if block not in plan.cleared:
                    plan.add(block, step, "push")

    def veto(self, plan: Plan, step: Step) -> Veto | str | None:
        if step.cause in ("walk", "drive"):
            return self._too_heavy(plan, with_optional=False) if len(plan.steps) > 1 else None
        pushable = self.world.get(step.entity, Pushable)
        if pushable is not None and step.direction not in pushable.directions:
            return f"this block cannot move {step.direction}"
        if step.optional is not None and plan.steps[0].cause == "walk":
            return self._too_heavy(plan, with_optional=True)
        return None

    def _too_heavy(self, plan: Plan, with_optional: bool) -> Veto | None:
        strength = self.world.rules.strength
        if strength is None:
            return None
        weight, last_straw = 0, plan.steps[0]
        for step in plan.steps[1:]:
            mass = self.world.get(step.entity, Mass)
            if mass is not None and (with_optional or step.optional is None):
                last_straw = step if weight <= strength else last_straw
                weight += mass.weight
        if weight <= strength:
            return None
        return Veto(f"weight {weight} is more than strength {strength}", last_straw.origin)
