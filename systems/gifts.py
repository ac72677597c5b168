"""Components that are lent for a while: power-ups, and curses."""

from dataclasses import fields
from typing import Any

from components import Gifts, Gives
from resources.events import Event
from resources.rules import TICKS_PER_TURN
from systems.engine.effects import Firing
from systems.engine.system import EffectSystem
from systems.helpers.triggers import targets


class GiftSystem(EffectSystem):
    """Lends an entity the components of a kind, and takes them back when the time is up."""

    name = "gifts"
    needs = (Gives, Gifts)
    reads = (Gives, Gifts)
    writes = (Gifts, object)
    hears = ("respawn",)

    def apply(self, firing: Firing) -> None:
        world, gives = self.world, firing.effect
        for entity in targets(world, firing) if gives.kind != "floor" else ():
            self._give(entity, gives.kind)
            if gives.turns:
                end = gives.turns if world.turns else world.now + gives.turns * TICKS_PER_TURN
                held = dict((world.get(entity, Gifts) or Gifts()).held) | {gives.kind: end}
                world.add(entity, Gifts(tuple(held.items())))
            world.emit("given", entity, world.cell_of(entity))

    def process(self) -> None:
        self._take_back(0 if self.world.turns else self.world.now)

    def hear(self, event: Event) -> None:
        self._take_back(float("inf"))

    def _take_back(self, up_to: float) -> None:
        world = self.world
        for entity, gifts in world.each(Gifts):
            kept = tuple((kind, end) for kind, end in gifts.held if end > up_to)
            if kept == gifts.held:
                continue
            own = world.kind_of(entity).components
            for kind in (kind for kind, end in gifts.held if end <= up_to):
                for component, values in self._gift(kind).items():
                    if component not in own:
                        world.remove(entity, component)
                    elif world.has(entity, component):
                        world.set(entity, component, **{key: own[component][key] for key in values})
            for kind, _ in kept:
                self._give(entity, kind)
            if kept:
                world.set(entity, Gifts, held=kept)
            else:
                world.remove(entity, Gifts)
            for component in world.components_of(entity):
                world.add(entity, component)  # It gets back whatever its own components require.

    def _give(self, entity: int, kind: str) -> None:
        world = self.world
        for component, values in self._gift(kind).items():
            if world.has(entity, component):
                world.set(entity, component, **values)
            else:
                world.add(entity, component(**world.template(kind).components[component]))

    def _gift(self, kind: str) -> dict[type, dict[str, Any]]:
        """Only the fields that are off their defaults, or new boots would turn their wearer."""
        return {
            component: {
                f.name: values[f.name] for f in fields(component) if values[f.name] != f.default
            }
            for component, values in self.world.template(kind).components.items()
        }
