"""The one way to move: route, expand, veto, commit, react."""

from collections.abc import Callable, Sequence

from components.values import DIRECTIONS, Direction
from resources.events import Refusal
from resources.grid import OFF_BOARD
from resources.world import World
from systems.engine.plan import Cause, Plan, Step, Veto

StepHooks = Sequence[tuple[str, Callable[[Plan, Step], Veto | str | None]]]
PlanHooks = Sequence[tuple[str, Callable[[Plan], None]]]
Request = tuple[int, Direction, bool, int]  # Entity, direction, whether it may push, head start.


class Pipeline:
    """Holds no rule but the board's edge. The schedule fills it with the hooks of the systems."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.routes: StepHooks = ()
        self.expands: StepHooks = ()
        self.vetoes: StepHooks = ()
        self.commits: PlanHooks = ()
        self.reacts: PlanHooks = ()
        self.requests: list[Request] = []  # Steps that `movement` has yet to try in this tick.
        self.committed: list[Plan] = []  # The moves of this tick, in order.
        self.keeps_committed = True
        self._cells = world.cells
        self._next = world.grid.next

    def plan(
        self,
        entity: int,
        direction: Direction,
        may_push: bool = False,
        cause: Cause = "walk",
        origin: int | None = None,
    ) -> Plan:
        """What would happen if the entity stepped that way, from `origin` if that is given."""
        cells = self._cells
        if origin is None:
            origin = cells[entity]
        plan = Plan(cells, Step(entity, origin, direction, cause, None), may_push)
        while (refused := self._examine(plan)) is not None:
            if refused.optional is not None:
                left_behind, fallback = (*plan.left_behind, refused.optional), plan.is_fallback
            elif plan.has_fallback and not plan.is_fallback:
                left_behind, fallback = (), True
            else:
                break
            plan = Plan(cells, Step(entity, origin, direction, cause, None), may_push)
            plan.left_behind, plan.is_fallback = left_behind, fallback
        return plan

    def commit(self, plan: Plan) -> bool:
        """Carry out a plan that was just made. Returns whether anything moved."""
        if plan.refusal is not None or not self.commits:
            return False
        world = self.world
        caller = world.author
        if self.keeps_committed:
            self.committed.append(plan)
        for world.author, commit in self.commits:
            commit(plan)
        for world.author, react in self.reacts:
            react(plan)
        world.author = caller
        return True

    def fits(self, entity: int, cell: int) -> bool:
        """Whether the entity could be in this cell, had it walked there."""
        for direction in DIRECTIONS:
            step = Step(entity, cell, direction, "walk", None)
            plan = Plan(self._cells, step, may_push=False)
            if not any(veto(plan, step) for _, veto in self.vetoes):
                return True
        return False

    def _examine(self, plan: Plan) -> Step | None:
        """Fill the plan in, and return the step that is refused, if any."""
        # Expanding appends to the list that this loop walks, so it ends when no mover is new.
        for step in plan.steps:
            step.target = self._next[step.direction][step.origin]
            for system, route in self.routes:
                if step.target != OFF_BOARD and (veto := route(plan, step)):
                    return _refuse(plan, step, system, veto)
            if step.target == OFF_BOARD:
                system = "collision" if self.world.is_on("collision") else "movement"
                return _refuse(plan, step, system, "the board ends here")
            for _, expand in self.expands:
                expand(plan, step)
        for step in plan.steps:
            for system, check in self.vetoes:
                if veto := check(plan, step):
                    return _refuse(plan, step, system, veto)
        return None


def _refuse(plan: Plan, step: Step, system: str, veto: Veto | str) -> Step:
    reason, cell = veto if isinstance(veto, Veto) else (str(veto), step.origin)
    steps = plan.steps
    movers = (step.entity,) if len(steps) == 1 else tuple(mover.entity for mover in steps)
    plan.refusal = Refusal(system, reason, cell, movers, steps[0].direction)
    return step
