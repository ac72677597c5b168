"""Collision prediction. It only answers, so input and ghosts can try a turn before taking it."""

from components import Eyes, Ghost, Phases, Player, Solid
from systems.engine.plan import Plan, Step, Veto
from systems.engine.system import Stage, System
from systems.helpers.selectors import matches


class CollisionSystem(System):
    """Refuses steps into walls and solid things, before they are taken."""

    name = "collision"
    stages = (Stage.PLAYER_MOVES,)
    reads = (Solid, Phases, Player, Ghost, Eyes)

    def veto(self, plan: Plan, step: Step) -> Veto | None:
        world, target = self.world, step.target
        if world.grid.walls[target]:
            return Veto("a wall is in the way", target)
        for other in world.grid.occupants[target]:
            if other in plan.movers or other in plan.cleared:
                continue
            is_solid = world.has(other, Solid) or world.has(step.entity, Solid)
            if is_solid and self._stops(other, step):
                return Veto(f"the {world.kind_of(other).name} is in the way", target)
        # Steps that all go one way can meet only if one of them has come through a portal.
        for rival in plan.steps if step.via else ():
            if rival is not step and rival.target == target:
                return Veto("two things would end up in one cell", rival.origin)
        return None

    def _stops(self, other: int, step: Step) -> bool:
        """Whether two things, of which one is solid, may not share a cell."""
        world, mover = self.world, step.entity
        if self._passes(mover, other) or self._passes(other, mover):
            return False
        if world.has(other, Player):
            return not (step.cause == "walk" and world.has(mover, Ghost))
        is_live_ghost = world.has(other, Ghost) and not world.has(other, Eyes)
        return world.has(other, Solid) or (is_live_ghost and not world.has(mover, Player))

    def _passes(self, entity: int, obstacle: int) -> bool:
        phases = self.world.get(entity, Phases)
        return phases is not None and matches(self.world, obstacle, phases.through)
