"""Entities that turn into another kind."""

from components import Becomes, Countdown, Kind, Solid
from systems.engine.plan import Plan, Step
from systems.engine.system import Stage, System
from systems.helpers.selectors import BODY, holds, mover_matches


class TransformationSystem(System):
    """Turns an entity into another kind when it is moved, entered, left or spent."""

    name = "transformation"
    stages = (Stage.PLAYER_MOVES,)
    needs = (Becomes,)
    reads = (Becomes, Countdown, Solid)
    writes = (Kind, object)  # A new kind can bring any component.

    def react(self, plan: Plan) -> None:
        # Find them all first, so that a new kind cannot be set off by the move that made it.
        due = [entity for step in plan.steps for entity in self._set_off_by(plan, step)]
        for entity in dict.fromkeys(due):
            if becomes := self.world.get(entity, Becomes):
                self._transform(entity, becomes)

    def _set_off_by(self, plan: Plan, step: Step) -> list[int]:
        world = self.world
        due = [
            entity
            for when, cell in (("left", step.origin), ("entered", step.target))
            for entity in world.at(cell)
            if (becomes := world.get(entity, Becomes)) and entity not in plan.movers
            if becomes.when == when and (not becomes.by or mover_matches(world, step, becomes.by))
        ]
        if own := world.get(step.entity, Becomes):
            countdown = world.get(step.entity, Countdown)
            if own.when == "moved" or (own.when == "spent" and countdown and countdown.moves == 0):
                due.append(step.entity)
        return due

    def _transform(self, entity: int, becomes: Becomes) -> None:
        world = self.world
        cell = world.cell_of(entity)
        if becomes.kind == "floor":
            world.destroy(entity)
        else:
            turns_solid = world.template(becomes.kind).has(Solid) and not world.has(entity, Solid)
            if turns_solid and holds(world, entity, BODY):
                return
            if becomes.when == "spent":
                world.remove(entity, Countdown)
            self._replace_components(entity, becomes.kind)
        world.emit("became", entity, cell)

    def _replace_components(self, entity: int, kind: str) -> None:
        """What both kinds define alike carries over, such as a countdown that is under way."""
        world = self.world
        old, new = world.kind_of(entity), world.template(kind)
        for component in old.components:
            if component not in new.components:
                world.remove(entity, component)
        for component, values in new.components.items():
            if old.components.get(component) != values or not world.has(entity, component):
                world.add(entity, component(**values))
        for component in world.components_of(entity):
            world.add(entity, component)  # One that was added in play gets back what it requires.
        world.set(entity, Kind, name=new.name)
