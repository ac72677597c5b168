"""Changes that come from outside the rules. History replays them like input."""

from dataclasses import dataclass
from typing import Any

from components import Home, Position, Triggered, Velocity
from game.levels.fields import FieldError, check_references, checked, defaults
from resources.catalogue import FLOOR, Catalogue, field_names, is_triggered, requirements
from resources.errors import InputError, unknown
from resources.state import Counters, Switches
from resources.world import World
from systems.helpers.conditions import MOST

AUTHOR = "debugger"


def check_system(catalogue: Catalogue, name: str) -> None:
    if name not in catalogue.systems:
        raise InputError(unknown("system", str(name), catalogue.systems))


@dataclass(frozen=True)
class Toggle:
    """Switches a system on or off."""

    system: str
    on: bool

    def apply(self, world: World) -> None:
        check_system(world.catalogue, self.system)
        off = world.resource(Switches).off
        world.author = AUTHOR
        world.set(None, Switches, off=off - {self.system} if self.on else off | {self.system})


@dataclass(frozen=True)
class Edit:
    """Sets fields of a component, adding it if need be, or removes it if `values` is None.

    With no entity, which is 0, it sets the `Counters` that `values` names.
    """

    entity: int
    component: str
    values: dict[str, Any] | None = None

    def apply(self, world: World) -> None:
        """Raises InputError, having changed nothing, if the edit does not fit."""
        if not self.entity and self.component == Counters.__name__:
            self._set_counters(world)
            return
        catalogue = world.catalogue
        editable = catalogue.components.keys() - catalogue.hidden
        if self.component in catalogue.hidden:
            raise InputError(f"{self.component} is the engine's bookkeeping, and cannot be edited")
        if self.component not in editable:
            raise InputError(unknown("component", self.component, editable))
        _check_alive(world, self.entity)
        component = catalogue.components[self.component]
        world.author = AUTHOR
        if self.values is None:
            self._remove(world, component)
            return
        values = checked(component, self.values)
        check_references(component, values, editable, {FLOOR, *catalogue.kinds})
        if self.component == "Position":
            _check_on_board(world, values)
        if (found := world.get(self.entity, component)) is not None:
            world.set(self.entity, component, **values)
            if is_triggered(found):
                world.add(self.entity, Triggered())
        elif missing := set(field_names(component)) - values.keys() - defaults(component).keys():
            raise FieldError(min(missing), "needs a value")
        else:
            world.add(self.entity, component(**values))

    def _set_counters(self, world: World) -> None:
        counters = dict(world.resource(Counters).values)
        for name, value in (self.values or {}).items():
            if name not in counters:
                raise InputError(unknown("counter", name, counters))
            if type(value) is not int or not 0 <= value <= MOST:
                raise FieldError(name, f"must be a whole number from 0 to {MOST:,}")
            counters[name] = value
        world.author = AUTHOR
        world.set(None, Counters, values=tuple(counters.items()))

    def _remove(self, world: World, component: type) -> None:
        if self.component == Position.__name__:
            raise InputError("every entity needs a Position")
        for other in map(type, world.components_of(self.entity)):
            if self.component in (required.__name__ for required in requirements(other)):
                raise InputError(f"{other.__name__} needs {self.component}: remove that first")
        world.remove(self.entity, component)


@dataclass(frozen=True)
class Spawn:
    """Creates an entity of the kind `spawn`. It takes the next id, so later edits find it again."""

    spawn: str
    x: int
    y: int

    def apply(self, world: World) -> None:
        if self.spawn not in world.catalogue.kinds:
            raise InputError(unknown("kind", self.spawn, world.catalogue.kinds))
        _check_on_board(world, {"x": self.x, "y": self.y})
        cell = world.grid.cell(self.x, self.y)
        if world.grid.walls[cell]:
            raise InputError(f"there is a wall at {self.x}, {self.y}")
        world.author = AUTHOR
        entity = world.spawn(self.spawn, cell)
        if velocity := world.get(entity, Velocity):
            world.add(entity, Home(start=cell, heading=velocity.direction, nest=cell))


@dataclass(frozen=True)
class Delete:
    """Takes the entity `delete` away. No system hears of it, so none of its effects fires."""

    delete: int

    def apply(self, world: World) -> None:
        _check_alive(world, self.delete)
        world.author = AUTHOR
        for component in world.components_of(self.delete):
            world.remove(self.delete, type(component))


Intervention = Toggle | Edit | Spawn | Delete


def _check_alive(world: World, entity: int) -> None:
    if entity not in world.cells:
        raise InputError(f"there is no entity {entity}")


def _check_on_board(world: World, values: dict[str, Any]) -> None:
    for axis, size in (("x", world.grid.width), ("y", world.grid.height)):
        if not 0 <= values.get(axis, 0) < size:
            raise FieldError(axis, f"must be from 0 to {size - 1}")
