"""Components that are lent for a while: power-ups, and curses."""

from dataclasses import fields
from typing import Any

from components import Gifts, Gives, Tags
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
            gifts = world.get(entity, Gifts) or Gifts()
            if gives.turns:
                end = gives.turns if world.turns else world.now + gives.turns * TICKS_PER_TURN
                held = tuple((dict(gifts.held) | {gives.kind: end}).items())
                world.add(entity, Gifts(held, gifts.for_good))
            else:
                world.add(entity, Gifts(gifts.held, tuple(sorted({*gifts.for_good, gives.kind}))))
            world.emit("given", entity, world.cell_of(entity))

    def process(self) -> None:
        self._take_back(0 if self.world.turns else self.world.now)

    def hear(self, event: Event) -> None:
        self._take_back(float("inf"))

    def _take_back(self, up_to: float) -> None:
        world = self.world
        for entity, gifts in world.each(Gifts):
            if not (over := [self._gift(kind) for kind, end in gifts.held if end <= up_to]):
                continue
            own = world.kind_of(entity).components
            for component, values in (part for gift in over for part in gift.items()):
                if component not in own:
                    world.remove(entity, component)
                elif world.has(entity, component):
                    world.set(entity, component, **{key: own[component][key] for key in values})
            kept = tuple((kind, end) for kind, end in gifts.held if end > up_to)
            taken = {component for gift in over for component in gift}
            for kind in (*gifts.for_good, *dict(kept)):
                self._give(entity, kind, only=taken)
            if kept or gifts.for_good:
                world.set(entity, Gifts, held=kept)
            else:
                world.remove(entity, Gifts)
            for component in world.components_of(entity):
                world.add(entity, component)  # It gets back whatever its own components require.

    def _give(self, entity: int, kind: str, only: set[type] | None = None) -> None:
        world = self.world
        for component, values in self._gift(kind).items():
            if only is not None and component not in only:
                continue
            found: Any = world.get(entity, component)
            if found is None:
                world.add(entity, component(**world.template(kind).components[component]))
            elif isinstance(found, Tags):  # They add up, so that boots do not take flippers off.
                world.set(
                    entity, Tags, names=tuple(sorted({*found.names, *values.get("names", ())}))
                )
            else:
                world.set(entity, component, **values)

    def _gift(self, kind: str) -> dict[type, dict[str, Any]]:
        """Only the fields that are off their defaults, or new boots would turn their wearer."""
        return {
            component: {
                f.name: values[f.name] for f in fields(component) if values[f.name] != f.default
            }
            for component, values in self.world.template(kind).components.items()
        }
