"""What is in the way. It only answers, so input and ghosts can try a turn before taking it."""

from components import Eyes, Ghost, Kind, Phases, Player, Solid
from systems.engine.plan import Plan, Step, Veto
from systems.engine.system import Stage, System
from systems.helpers.selectors import matches


class CollisionSystem(System):
    """Refuses steps into walls and solid things, before they are taken."""

    name = "collision"
    stages = (Stage.PLAYER_MOVES,)
    reads = (Solid, Phases, Player, Ghost, Eyes)

    def setup(self) -> None:
        self.walls = self.world.grid.walls
        self.occupants = self.world.grid.occupants
        self.solids = self.world.table(Solid)

    def veto(self, plan: Plan, step: Step) -> Veto | None:
        target, solids = step.target, self.solids
        if self.walls[target]:
            return Veto("a wall is in the way", target)
        for other in self.occupants[target]:
            if (
                (other in solids or step.entity in solids)
                and other not in plan.movers
                and other not in plan.cleared
                and self._stops(other, step)
            ):
                return Veto(f"the {self.world.table(Kind)[other].name} is in the way", target)
        # Steps that all go one way can meet only if one of them has come through a portal.
        if step.via and (rival := self._rival(plan, step)):
            return Veto("two things would end up in one cell", rival.origin)
        return None

    def _stops(self, other: int, step: Step) -> bool:
        world, mover = self.world, step.entity
        if self._passes(mover, other) or self._passes(other, mover):
            return False
        if world.has(other, Player):
            return not (step.cause == "walk" and world.has(mover, Ghost))
        if other in self.solids:
            return True
        return world.has(other, Ghost) and not (world.has(other, Eyes) or world.has(mover, Player))

    def _passes(self, entity: int, obstacle: int) -> bool:
        phases = self.world.get(entity, Phases)
        return phases is not None and matches(self.world, obstacle, phases.through)

    def _rival(self, plan: Plan, step: Step) -> Step | None:
        rivals = (other for other in plan.steps if other is not step)
        return next((other for other in rivals if other.target == step.target), None)
