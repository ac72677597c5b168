"""The one way to move: route, expand, veto, commit, react."""

from collections.abc import Callable, Sequence

from components.values import DIRECTIONS, Direction
from resources.events import Refusal
from resources.grid import OFF_BOARD
from resources.world import World
from systems.engine.effects import Effects
from systems.engine.plan import Cause, MoveIntent, Plan, Step, Veto

# Each hook comes with its system's name, which is the world's `author` while it runs.
StepHooks = Sequence[tuple[str, Callable[[Plan, Step], Veto | str | None]]]
PlanHooks = Sequence[tuple[str, Callable[[Plan], None]]]


class Pipeline:
    """Takes a move past the systems' hooks. It holds no rule but the board's edge."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.effects = Effects(world)
        self.aims: StepHooks = ()
        self.routes: StepHooks = ()
        self.expands: StepHooks = ()
        self.vetoes: StepHooks = ()
        self.commits: PlanHooks = ()
        self.reacts: PlanHooks = ()
        self.intents: list[MoveIntent] = []  # Steps that `movement` has yet to try in this tick.
        self.committed: list[Plan] = []  # The moves of this tick, in order.
        self.keeps_committed = True

    def plan(
        self,
        entity: int,
        direction: Direction,
        may_push: bool = False,
        cause: Cause = "walk",
        origin: int | None = None,
    ) -> Plan:
        """What would happen if the entity stepped that way, from `origin` if that is given."""
        world = self.world
        caller, cells = world.author, world.cells
        if origin is None:
            origin = cells[entity]
        plan = Plan(cells, Step(entity, origin, origin, direction, cause), may_push)
        while (refused := self._examine(plan)) is not None:
            if refused.optional is not None:
                left_behind, fallback = (*plan.left_behind, refused.optional), plan.is_fallback
            elif plan.has_fallback and not plan.is_fallback:
                left_behind, fallback = (), True
            else:
                break
            plan = Plan(cells, Step(entity, origin, origin, direction, cause), may_push)
            plan.left_behind, plan.is_fallback = left_behind, fallback
        world.author = caller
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
        world, caller = self.world, self.world.author
        if cell == OFF_BOARD:
            return False
        for direction in DIRECTIONS:
            step = Step(entity, cell, cell, direction, "walk")
            plan = Plan(world.cells, step, may_push=False)
            if fits := not any(check(plan, step) for world.author, check in self.vetoes):
                break
        world.author = caller
        return fits

    def _examine(self, plan: Plan) -> Step | None:
        """Fill the plan in, and return the step that is refused, if any."""
        world = self.world
        # Expanding appends to the list that this loop walks, so it ends when no mover is new.
        for step in plan.steps:
            if self.aims:
                for world.author, aim in self.aims:
                    aim(plan, step)
            step.target = world.grid.next[step.direction][step.origin]
            for world.author, route in self.routes:
                if step.target != OFF_BOARD and (veto := route(plan, step)):
                    return _refuse(plan, step, world.author, veto)
            if step.target == OFF_BOARD:
                system = "collision" if world.is_on("collision") else "movement"
                return _refuse(plan, step, system, "the board ends here")
            for world.author, expand in self.expands:
                expand(plan, step)
        for step in plan.steps:
            for world.author, check in self.vetoes:
                if veto := check(plan, step):
                    return _refuse(plan, step, world.author, veto)
        return None


def _refuse(plan: Plan, step: Step, system: str, veto: Veto | str) -> Step:
    reason, cell = (veto.reason, veto.cell) if isinstance(veto, Veto) else (str(veto), step.origin)
    steps = plan.steps
    movers = (step.entity,) if len(steps) == 1 else tuple(mover.entity for mover in steps)
    plan.refusal = Refusal(system, reason, cell, movers, steps[0].direction)
    return step
