"""Queries on a game's entities. esper holds the only copy of every component.

Three indexes keep a tick's cost down to what moves: who is in each cell, how many have each
component, and each query's result. esper would rebuild all its queries whenever any component
comes or goes, and in no fixed order; these are sorted, and last until one of their own does.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain
from operator import itemgetter
from typing import Any, TypeVar, overload

import esper

from components import Position
from resources.catalogue import Catalogue
from resources.context import Context
from resources.errors import unknown
from resources.grid import Grid

A = TypeVar("A")
B = TypeVar("B")
C = TypeVar("C")
D = TypeVar("D")
Rows = Sequence[tuple[int, A]]
Query = tuple[type, tuple[type, ...]]
overwrite = object.__setattr__  # Components are frozen to everyone but the world.


class _Registered(dict[type, type[Any]]):
    """Maps a class to the registered one of its name, since a mod can replace a component."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._by_name = catalogue.components

    def __missing__(self, component: type) -> type:
        if component.__name__ not in self._by_name:
            raise LookupError(unknown("component", component.__name__, self._by_name))
        return self.setdefault(component, self._by_name[component.__name__])


class _Canary:
    """No entity has this. esper's cached query for it is replaced whenever anything changes."""


class Store:
    """The reading half of the `World`. Many reads are quicker inside `with store.context:`."""

    def __init__(self, catalogue: Catalogue, grid: Grid) -> None:
        self.catalogue = catalogue
        self.grid = grid
        self.context = Context()
        self.cells: dict[int, int] = {}  # Every living entity's cell.
        # Called when a component gains its first entity or loses its last, or with None for any.
        self.on_presence: Callable[[type | None], None] | None = None
        self._name = self.context.name
        self._registered = _Registered(catalogue)
        self._counts: Counter[type] = Counter()
        self._queries: dict[Query, list[Any]] = {}
        self._queries_on: dict[type, set[Query]] = {}
        self._canary: object = None
        self._highest_id = 0

    @overload
    def each(self, component: type[A]) -> Rows[A]: ...
    @overload
    def each(self, a: type[A], b: type[B], /) -> Rows[tuple[A, B]]: ...
    @overload
    def each(self, a: type[A], b: type[B], c: type[C], /) -> Rows[tuple[A, B, C]]: ...
    @overload
    def each(
        self, a: type[A], b: type[B], c: type[C], d: type[D], /
    ) -> Rows[tuple[A, B, C, D]]: ...
    def each(self, component: type, *others: type) -> Rows[Any]:
        """As `esper.get_component`, or `get_components` for several, but in order of id."""
        self._follow_esper()
        found = self._queries.get((component, others))
        return self._query(component, others) if found is None else found

    def table(self, component: type[C]) -> "_Table[C]":
        """Deprecated: use `each`, `count`, `get` and `has`."""
        return _Table(self, component)

    def count(self, component: type) -> int:
        """How many entities have this component."""
        self._follow_esper()
        return self._counts.get(self._registered[component], 0)

    def get(self, entity: int, component: type[C]) -> C | None:
        """The entity's component, or None. It is live: it shows later changes."""
        if esper.current_world != self._name:
            with self.context:
                return self.get(entity, component)
        return esper.try_component(entity, self._registered[component])

    def has(self, entity: int, component: type) -> bool:
        if esper.current_world != self._name:
            with self.context:
                return self.has(entity, component)
        return esper.try_component(entity, self._registered[component]) is not None

    def components_of(self, entity: int) -> list[Any]:
        """All of an entity's components, by name. A destroyed entity has none."""
        with self.context:
            found = esper.components_for_entity(entity) if esper.entity_exists(entity) else ()
        return sorted(found, key=lambda component: type(component).__name__)

    def cell_of(self, entity: int) -> int:
        return self.cells[entity]

    def at(self, cell: int, component: type = Position) -> list[int]:
        """The entities in a cell that have this component, in order of id."""
        here = self.grid.occupants[cell]
        if not here or component is Position:
            return [*here]
        return [entity for entity in here if self.has(entity, component)]

    def beside(self, cell: int, component: type = Position) -> list[int]:
        """The entities in the four cells next to this one that have this component."""
        return [near for side in self.grid.neighbours(cell) for near in self.at(side, component)]

    def _query(self, component: type, others: tuple[type, ...]) -> list[Any]:
        wanted = [self._registered[each] for each in (component, *others)]
        query: Any = esper.get_components if others else esper.get_component
        with self.context:
            found = self._queries[component, others] = sorted(query(*wanted), key=itemgetter(0))
        for each in wanted:
            self._queries_on.setdefault(each, set()).add((component, others))
        return found

    def _follow_esper(self) -> None:
        """Rebuild the indexes if somebody has changed esper's world directly."""
        if esper.current_world == self._name and esper.get_component(_Canary) is not self._canary:
            self._reindex()

    def _reindex(self) -> None:
        self._canary = esper.get_component(_Canary)
        self._queries.clear()
        entities = list(esper.get_entities())
        parts: Iterator[object] = chain.from_iterable(map(esper.components_for_entity, entities))
        self._counts = Counter(map(type, parts))
        for entity in list(self.cells):
            self.grid.vacate(entity, self.cells.pop(entity))
        for entity in entities:
            if position := self.get(entity, Position):
                self._locate(entity, position)
        if self.on_presence:
            self.on_presence(None)

    def _attach(self, entity: int, component: Any) -> None:
        with self.context:
            self._follow_esper()
            while self._highest_id < entity:
                self._highest_id = esper.create_entity()
            if not esper.has_component(entity, type(component)):
                esper.add_component(entity, component)
                self._index(entity, component, 1)

    def _detach(self, entity: int, component: type) -> None:
        # A destroyed entity stays in esper with no components, as a deleted id cannot come back.
        with self.context:
            self._follow_esper()
            if esper.has_component(entity, component):
                self._index(entity, esper.remove_component(entity, component), -1)

    def _index(self, entity: int, component: Any, change: int) -> None:
        self._canary = esper.get_component(_Canary)
        kind = type(component)
        for query in self._queries_on.pop(kind, ()):
            self._queries.pop(query, None)
        if kind is self._registered[Position]:
            if change > 0:
                self._locate(entity, component)
            else:
                self.grid.vacate(entity, self.cells.pop(entity))
        before = self._counts[kind]
        self._counts[kind] += change
        if self.on_presence and 0 in (before, before + change):
            self.on_presence(kind)

    def _locate(self, entity: int, position: Position) -> None:
        cell = self.cells[entity] = self.grid.cell(position.x, position.y)
        self.grid.occupy(entity, cell)

    def _relocate(self, entity: int, cell: int) -> None:
        grid, position = self.grid, self.get(entity, Position)
        grid.vacate(entity, self.cells[entity])
        grid.occupy(entity, cell)
        self.cells[entity] = cell
        overwrite(position, "x", cell % grid.width)
        overwrite(position, "y", cell // grid.width)


class _Table(Mapping[int, C]):
    def __init__(self, store: Store, component: type[C]) -> None:
        self._store, self._component = store, component

    def __getitem__(self, entity: int) -> C:
        if (found := self._store.get(entity, self._component)) is None:
            raise KeyError(entity)
        return found

    def __iter__(self) -> Iterator[int]:
        return (entity for entity, _ in self._store.each(self._component))

    def __len__(self) -> int:
        return self._store.count(self._component)
