"""Keys in doors, and blocks in pits."""

from components import Absorbs
from resources.events import Event
from systems.engine.plan import Plan, Step
from systems.engine.system import Stage, System
from systems.helpers.selectors import matches, mover_matches


class AbsorptionSystem(System):
    """Removes a door with its key, and a pit with the block that fills it."""

    name = "absorption"
    stages = (Stage.PLAYER_MOVES,)
    needs = (Absorbs,)
    reads = (Absorbs,)
    writes = (Absorbs,)
    hears = ("became",)

    def expand(self, plan: Plan, step: Step) -> None:
        if (absorber := self._absorber(plan, step)) is not None:
            plan.clear(absorber)

    def react(self, plan: Plan) -> None:
        for step in plan.steps:
            if (absorber := self._absorber(plan, step)) is not None:
                self._absorb(absorber, step.entity)

    def hear(self, event: Event) -> None:
        """A pit that opens under a block is filled at once."""
        world = self.world
        if event.entity is None or event.cell is None:
            return
        if absorbs := world.get(event.entity, Absorbs):
            for other in world.at(event.cell):
                if other != event.entity and matches(world, other, absorbs.takes):
                    self._absorb(event.entity, other)
                    return

    def _absorber(self, plan: Plan, step: Step) -> int | None:
        world = self.world
        for other in world.at(step.target):
            absorbs = world.get(other, Absorbs)
            if absorbs and other not in plan.movers and mover_matches(world, step, absorbs.takes):
                return other
        return None

    def _absorb(self, absorber: int, entity: int) -> None:
        world = self.world
        cell = world.cell_of(absorber)
        world.destroy(entity)
        world.destroy(absorber)
        world.emit("absorbed", entity, cell)
