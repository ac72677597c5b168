"""Plates and the gates that they work."""

from components import Gate, Plate, Solid
from systems.engine.plan import Plan
from systems.engine.system import System
from systems.helpers.selectors import BODY, holds


class GateSystem(System):
    """Opens a gate while every plate of its channel is pressed, and shuts it once it is empty."""

    name = "gates"
    needs = (Gate,)
    reads = (Gate, Plate)
    writes = (Solid,)

    def setup(self) -> None:
        self.process()

    def react(self, plan: Plan) -> None:
        """Gates keep up with each move, so that no slider or ghost slips through one too late."""
        world = self.world
        for step in plan.steps:
            origin = step.origin
            if world.at(origin, Gate) or world.at(origin, Plate) or world.at(step.target, Plate):
                self.process()
                return

    def process(self) -> None:
        world = self.world
        plates = world.each(Plate)
        shut = {plate.channel for entity, plate in plates if not holds(world, entity, plate.takes)}
        for entity, gate in world.each(Gate):
            cell = world.cell_of(entity)
            if world.has(entity, Solid):
                if gate.channel not in shut:
                    world.remove(entity, Solid)
                    world.emit("gate_opened", entity, cell)
            elif gate.channel in shut and not holds(world, entity, BODY):
                world.add(entity, Solid())
                world.emit("gate_shut", entity, cell)
