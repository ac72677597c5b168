"""Entities that turn into another kind."""

from components import Becomes, Countdown, Ghost, Kind, Player, Solid
from resources.catalogue import FLOOR, Template
from systems.engine.plan import Plan, Step
from systems.engine.system import Stage, System
from systems.helpers.selectors import mover_matches


class TransformationSystem(System):
    """Turns an entity into another kind when it is moved, entered, left or spent."""

    name = "transformation"
    stages = (Stage.PLAYER_MOVES,)
    needs = (Becomes,)
    reads = (Becomes, Countdown, Solid)
    writes = (Becomes, Kind)

    def react(self, plan: Plan) -> None:
        # Find them all first, so that a new kind cannot be set off by the move that made it.
        due = [entity for step in plan.steps for entity in self._set_off_by(plan, step)]
        for entity in dict.fromkeys(due):
            if becomes := self.world.get(entity, Becomes):
                self._transform(entity, becomes)

    def _set_off_by(self, plan: Plan, step: Step) -> list[int]:
        world = self.world
        table = world.table(Becomes)
        due = [
            entity
            for when, cell in (("left", step.origin), ("entered", step.target))
            for entity in world.grid.occupants[cell]
            if entity in table and table[entity].when == when and entity not in plan.movers
            if not table[entity].by or mover_matches(world, step, table[entity].by)
        ]
        if own := table.get(step.entity):
            countdown = world.get(step.entity, Countdown)
            if own.when == "moved" or (own.when == "spent" and countdown and countdown.moves == 0):
                due.append(step.entity)
        return due

    def _transform(self, entity: int, becomes: Becomes) -> None:
        world = self.world
        cell = world.cells[entity]
        if becomes.kind == FLOOR:
            world.destroy(entity)
        else:
            new = world.template(becomes.kind)
            if self._has_no_room(entity, new):
                return
            if becomes.when == "spent":
                world.remove(entity, Countdown)
            self._replace_components(entity, world.kind_of(entity), new)
        world.emit("became", entity, cell)

    def _has_no_room(self, entity: int, new: Template) -> bool:
        world = self.world
        if world.has(entity, Solid) or world.catalogue.components["Solid"] not in new.components:
            return False
        cell = world.cells[entity]
        bodies = (body for sort in (Solid, Player, Ghost) for body in world.at(cell, sort))
        return any(body != entity for body in bodies)

    def _replace_components(self, entity: int, old: Template, new: Template) -> None:
        """What both kinds define alike carries over, such as a countdown that is under way."""
        world = self.world
        for component in old.components:
            if component not in new.components:
                world.remove(entity, component)
        for component, values in new.components.items():
            if old.components.get(component) != values or not world.has(entity, component):
                world.add(entity, component(**values))
        for component in world.components_of(entity):
            world.add(entity, component)  # One that was added in play gets back what it requires.
        world.set(entity, Kind, name=new.name)
