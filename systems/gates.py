"""Plates and the gates that they work."""

from components import Beams, Gate, Plate, Solid, Triggered
from resources.events import Event
from systems.engine.plan import Plan
from systems.engine.system import System
from systems.helpers.conditions import is_met
from systems.helpers.selectors import BODY, holds


class GateSystem(System):
    """Opens a gate while every plate of its channel is pressed, and shuts it once it is empty."""

    name = "gates"
    needs = (Gate,)
    reads = (Gate, Plate)
    writes = (Solid,)
    hears = ("counted", "beam_moved")

    def setup(self) -> None:
        self.process()

    def hear(self, event: Event) -> None:
        if self.world.count(Triggered) or self.world.count(Beams):  # Or it is a mod's own event.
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
        met = {"": True}  # Many gates share a condition.
        for entity, gate in world.each(Gate):
            if entity not in world.cells:
                continue  # The last one's signal has removed it.
            cell = world.cell_of(entity)
            if gate.channel not in shut and gate.only_if not in met:
                met[gate.only_if] = is_met(world, gate.only_if)
            is_open = gate.channel not in shut and met[gate.only_if]
            if world.has(entity, Solid):
                if is_open:
                    world.remove(entity, Solid)
                    world.emit("gate_opened", entity, cell)
                    met = {"": True}
            elif not is_open and not holds(world, entity, BODY):
                world.add(entity, Solid())
                world.emit("gate_shut", entity, cell)
                met = {"": True}
