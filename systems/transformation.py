"""Entities that turn into another kind."""

from components import Becomes, Changes, Countdown, Kind, Solid
from systems.engine.effects import Firing
from systems.engine.system import EffectSystem, Stage
from systems.helpers.selectors import BODY, holds
from systems.helpers.triggers import targets


class TransformationSystem(EffectSystem):
    """Turns an entity, or those that it changes, into another kind."""

    name = "transformation"
    stages = (Stage.PLAYER_MOVES,)
    needs = (Changes, Becomes)
    reads = (Changes, Becomes, Solid)
    writes = (Kind, object)  # A new kind can bring any component.

    def apply(self, firing: Firing) -> None:
        world, effect, entity = self.world, firing.effect, firing.entity
        if isinstance(effect, Changes):
            for target in targets(world, firing):
                if target in world.cells and world.kind_of(target).name != effect.kind:
                    self._transform(target, effect.kind)
        elif world.has(entity, Becomes) and world.kind_of(entity) is firing.kind:
            self._transform(entity, effect.kind, is_spent=effect.when == "spent")

    def _transform(self, entity: int, kind: str, is_spent: bool = False) -> None:
        world = self.world
        cell = world.cell_of(entity)
        if kind == "floor":
            world.destroy(entity)
        else:
            turns_solid = world.template(kind).has(Solid) and not world.has(entity, Solid)
            if turns_solid and holds(world, entity, BODY):
                return
            if is_spent:
                world.remove(entity, Countdown)
            self._replace_components(entity, kind)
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
