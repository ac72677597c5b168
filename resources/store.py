"""Entities in an esper context of their own, with indexes by component and by cell.

esper rebuilds every cached query after any component comes or goes, and returns them in no fixed
order. The indexes keep a tick's cost down to what moves, and the sorting keeps it deterministic.
"""

from collections.abc import Callable, Mapping, Sequence
from itertools import count
from typing import Any, TypeVar

import esper

from components import Position
from resources.catalogue import Catalogue
from resources.errors import unknown
from resources.grid import Grid

C = TypeVar("C")
_context_numbers = count(1)
overwrite = object.__setattr__  # Components are frozen to everyone but the world.


class _Tables(dict[type, dict[Any, Any]]):
    """Finds a table by class name too, since a mod's component can replace a built-in one."""

    def __missing__(self, component: type) -> dict[Any, Any]:
        by_name = {known.__name__: table for known, table in self.items()}
        if component.__name__ not in by_name:
            raise LookupError(unknown("component", component.__name__, by_name))
        return self.setdefault(component, by_name[component.__name__])


class Store:
    """The reading half of the `World`."""

    def __init__(self, catalogue: Catalogue, grid: Grid) -> None:
        self.catalogue = catalogue
        self.grid = grid
        self.context = f"chompoban-{next(_context_numbers)}"
        self.cells: dict[int, int] = {}  # Every living entity's cell.
        self.wakers: set[str] = set()  # Components whose first or last instance wakes a system.
        self.on_wake: Callable[[], None] = lambda: None
        self._tables = _Tables({component: {} for component in catalogue.components.values()})
        self._sorted: dict[type, list[tuple[int, Any]]] = {}
        self._positions = self._tables[Position]
        self._highest_id = 0
        self._released = False

    def enter(self) -> str:
        """Make this esper's current world. Pass the result to `leave`."""
        previous = esper.current_world
        if previous != self.context and not self._released:
            esper.switch_world(self.context)
        return previous

    def leave(self, previous: str) -> None:
        if previous != self.context:
            esper.switch_world(previous)

    def release(self) -> None:
        """Delete the esper context. From then on the world can only be read, from its indexes."""
        self._released = True
        # The program may have made the context current, or deleted it.
        if self.context != esper.current_world and self.context in esper.list_worlds():
            esper.delete_world(self.context)

    def table(self, component: type[C]) -> Mapping[int, C]:
        """A live view of who has this component. Undo changes its order: loop with `each`."""
        return self._tables[component]

    def each(self, component: type[C]) -> Sequence[tuple[int, C]]:
        """Every entity that has this component, with the component, in order of id."""
        try:
            return self._sorted[component]
        except KeyError:
            pass
        if self._released:
            return sorted(self._tables[component].items())
        registered = self.catalogue.components[component.__name__]
        if registered not in self._sorted:
            previous = self.enter()
            self._sorted[registered] = sorted(esper.get_component(registered))
            self.leave(previous)
        return self._sorted[registered]

    def count(self, component: type) -> int:
        """How many entities have this component."""
        return len(self._tables[component])

    def get(self, entity: int, component: type[C]) -> C | None:
        return self._tables[component].get(entity)

    def has(self, entity: int, component: type) -> bool:
        return entity in self._tables[component]

    def components_of(self, entity: int) -> list[Any]:
        """All of an entity's components, by name. A destroyed entity has none."""
        if self._released:
            tables = map(self._tables.__getitem__, self.catalogue.components.values())
            found = tuple(table[entity] for table in tables if entity in table)
        else:
            previous = self.enter()
            found = esper.components_for_entity(entity) if esper.entity_exists(entity) else ()
            self.leave(previous)
        return sorted(found, key=lambda component: type(component).__name__)

    def cell_of(self, entity: int) -> int:
        return self.cells[entity]

    def at(self, cell: int, component: type = Position) -> list[int]:
        """The entities in a cell that have this component, in order of id."""
        table = self._tables[component]
        return [entity for entity in self.grid.occupants[cell] if entity in table]

    def beside(self, cell: int, component: type = Position) -> list[int]:
        """The entities in the four cells next to this one that have this component."""
        return [near for side in self.grid.neighbours(cell) for near in self.at(side, component)]

    def _enter_to_write(self) -> str:
        if self._released:
            raise RuntimeError("this world's game has been dropped")
        return self.enter()

    def _attach(self, entity: int, component: Any) -> None:
        kind = type(component)
        previous = self._enter_to_write()
        while self._highest_id < entity:
            self._highest_id = esper.create_entity()
        esper.add_component(entity, component)
        self.leave(previous)
        table = self._tables[kind]
        table[entity] = component
        if table is self._positions:
            self._occupy(entity, self.grid.cell(component.x, component.y))
        self._membership_changed(kind, len(table) == 1)

    def _detach(self, entity: int, kind: type) -> None:
        # A destroyed entity stays in esper with no components, as a deleted id cannot come back.
        previous = self._enter_to_write()
        esper.remove_component(entity, kind)
        self.leave(previous)
        table = self._tables[kind]
        del table[entity]
        if table is self._positions:
            self._vacate(entity, self.cells.pop(entity))
        self._membership_changed(kind, not table)

    def _membership_changed(self, kind: type, first_or_last: bool) -> None:
        self._sorted.pop(kind, None)
        if first_or_last and kind.__name__ in self.wakers:
            self.on_wake()

    def _relocate(self, entity: int, cell: int) -> None:
        self._vacate(entity, self.cells[entity])
        self._occupy(entity, cell)
        position = self._positions[entity]
        y, x = divmod(cell, self.grid.width)
        overwrite(position, "x", x)
        overwrite(position, "y", y)

    def _occupy(self, entity: int, cell: int) -> None:
        occupants = self.grid.occupants
        here = occupants[cell]
        occupants[cell] = tuple(sorted((*here, entity))) if here else (entity,)
        self.cells[entity] = cell

    def _vacate(self, entity: int, cell: int) -> None:
        occupants = self.grid.occupants
        here = occupants[cell]
        if len(here) == 1:
            occupants[cell] = ()
        else:
            place = here.index(entity)
            occupants[cell] = here[:place] + here[place + 1 :]
