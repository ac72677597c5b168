"""Queries on a game's entities. esper holds the only copy of every component.

Three indexes keep a tick's cost down to what moves: who is in each cell, how many have each
component, and each query's result. esper would rebuild all its queries whenever any component
comes or goes, and in no fixed order; these are sorted, and last until one of their own does.
"""

import weakref
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, count
from operator import itemgetter
from typing import Any, TypeVar, overload

import esper

from components import Position
from resources.catalogue import Catalogue
from resources.errors import unknown
from resources.grid import Grid

A = TypeVar("A")
B = TypeVar("B")
C = TypeVar("C")
D = TypeVar("D")
Rows = Sequence[tuple[int, A]]
_context_numbers = count(1)
overwrite = object.__setattr__  # Components are frozen to everyone but the world.


class _Canary:
    """No entity has this. esper's cached query for it is replaced whenever anything changes."""


class Store:
    """The reading half of the `World`, over an esper world context of its own.

    esper's functions act on whichever context is current. `with store:` makes this one so, and
    afterwards puts back the one that was. A read outside it works too, but is slower.
    """

    # With this many attributes, Python finds methods far sooner on a class that has slots.
    __slots__ = (
        *("catalogue", "grid", "cells", "on_presence", "context_name", "_entered_from"),
        *("_has_mods", "_canary", "_position", "_counts", "_keys", "_queries", "_queries_on"),
        *("_highest_id", "reindexed", "__dict__", "__weakref__"),
    )

    def __init__(self, catalogue: Catalogue, grid: Grid) -> None:
        self.catalogue = catalogue
        self.grid = grid
        self.cells: dict[int, int] = {}  # Every living entity's cell.
        # Called when a component gains its first entity or loses its last, or with None for any.
        self.on_presence: Callable[[type | None], None] | None = None
        self.context_name = f"chompoban-{next(_context_numbers)}"
        self._entered_from: list[str] = []
        self._has_mods = bool(catalogue.mod_files)  # Only they call esper in the middle of a tick.
        self._position = catalogue.components["Position"]
        self._counts: dict[type, int] = {}
        # The class under which esper keeps each one asked for, or None while no entity has it.
        self._keys: dict[type, Any] = {}
        self._queries: dict[object, list[Any]] = {}
        self._queries_on: dict[type, set[object]] = {}
        self._canary: object = None
        self._highest_id = 0
        self.reindexed = 0  # How many times. After the start, only a mod's use of esper adds one.
        weakref.finalize(self, _delete_context, self.context_name)

    def __enter__(self) -> None:
        previous = esper.current_world
        self._entered_from.append(previous)
        if previous != self.context_name:
            esper.switch_world(self.context_name)
            if esper.get_component(_Canary) is not self._canary:
                self._reindex()

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        if (previous := self._entered_from.pop()) != self.context_name:
            esper.switch_world(previous)

    @overload
    def each(self, component: type[A], *, without: type = ...) -> Rows[A]: ...
    @overload
    def each(self, a: type[A], b: type[B], /, *, without: type = ...) -> Rows[tuple[A, B]]: ...
    @overload
    def each(
        self, a: type[A], b: type[B], c: type[C], /, *, without: type = ...
    ) -> Rows[tuple[A, B, C]]: ...
    @overload
    def each(
        self, a: type[A], b: type[B], c: type[C], d: type[D], /, *, without: type = ...
    ) -> Rows[tuple[A, B, C, D]]: ...
    def each(self, component: Any, *others: Any, without: type | None = None) -> Rows[Any]:
        """As `esper.get_component`, or `get_components` for several, but in order of id."""
        if self._has_mods:
            self.follow_esper()
        key = (component, others, without) if others or without else component
        try:
            return self._queries[key]
        except KeyError:
            return self._query(key, (component, *others), without)

    def count(self, component: type) -> int:
        """How many entities have this component."""
        if self._has_mods:
            self.follow_esper()
        try:
            return self._counts[component]
        except KeyError:
            return self._counts[self.registered(component)]

    def get(self, entity: int, component: type[C]) -> C | None:
        """The entity's component, or None. It is live: it shows later changes."""
        try:
            if (key := self._keys[component]) is None:
                return None
            if esper.current_world == self.context_name:
                return esper.try_component(entity, key)
        except KeyError:
            key = self.registered(component)
            self._keys[component] = key if self._has_mods or self._counts[key] else None
        with self:
            return esper.try_component(entity, key)

    def has(self, entity: int, component: type) -> bool:
        try:
            if (key := self._keys[component]) is None:
                return False
            if esper.current_world == self.context_name:
                return esper.has_component(entity, key)
        except KeyError:
            pass
        return self.get(entity, component) is not None

    def components_of(self, entity: int) -> list[Any]:
        """All of an entity's components, by name. A destroyed entity has none."""
        with self:
            found = esper.components_for_entity(entity) if esper.entity_exists(entity) else ()
        return sorted(found, key=lambda component: type(component).__name__)

    def cell_of(self, entity: int) -> int:
        return self.cells[entity]

    def at(self, cell: int, component: type = Position) -> list[int]:
        """The entities in a cell that have this component, in order of id."""
        here = self.grid.occupants[cell]
        if not here or self._keys.get(component, component) is None:
            return []
        if component is Position:
            return [*here]
        found = []
        for entity in here:
            if self.has(entity, component):
                found.append(entity)
        return found

    def beside(self, cell: int, component: type = Position) -> list[int]:
        """The entities in the four cells next to this one that have this component."""
        return [near for side in self.grid.neighbours(cell) for near in self.at(side, component)]

    def registered(self, component: type[C]) -> type[C]:
        """The class that goes by this one's name here, since a mod can replace a component."""
        known = self.catalogue.components
        if component.__name__ not in known:
            raise LookupError(unknown("component", component.__name__, known))
        is_set_aside = self.catalogue.set_aside.get(component.__name__) is component
        return component if is_set_aside else known[component.__name__]

    def _query(self, key: object, components: Sequence[type], without: type | None) -> Rows[Any]:
        wanted: list[Any] = [self.registered(each) for each in components]
        query: Any = esper.get_components if len(wanted) > 1 else esper.get_component
        with self:
            rows = sorted(query(*wanted), key=itemgetter(0))
            if without:
                rows = [row for row in rows if not self.has(row[0], without)]
                wanted.append(self.registered(without))
        for each in wanted:
            self._queries_on.setdefault(each, set()).add(key)
        self._queries[key] = rows
        return rows

    def follow_esper(self) -> None:
        """Rebuild the indexes if somebody has changed esper's world directly."""
        is_current = esper.current_world == self.context_name
        if is_current and esper.get_component(_Canary) is not self._canary:
            self._reindex()

    def _reindex(self) -> None:
        self.reindexed += 1
        self._canary = esper.get_component(_Canary)
        self._queries.clear()
        self._keys.clear()
        entities = list(esper.get_entities())
        parts: Iterator[object] = chain.from_iterable(map(esper.components_for_entity, entities))
        known = self.catalogue
        self._counts = dict.fromkeys((*known.components.values(), *known.set_aside.values()), 0)
        self._counts.update(Counter(map(type, parts)))
        for entity in list(self.cells):
            self.grid.move(entity, self.cells.pop(entity), None)
        for entity in entities:
            if position := self.get(entity, Position):
                self._locate(entity, position)
        if self.on_presence:
            self.on_presence(None)

    def _attach(self, entity: int, component: Any) -> None:
        with self:
            self.follow_esper()
            while self._highest_id < entity:
                self._highest_id = esper.create_entity()
            if not esper.has_component(entity, type(component)):
                esper.add_component(entity, component)
                self._index(entity, component, 1)

    def _detach(self, entity: int, component: type) -> None:
        # A destroyed entity stays in esper with no components, as a deleted id cannot come back.
        with self:
            self.follow_esper()
            if esper.has_component(entity, component):
                self._index(entity, esper.remove_component(entity, component), -1)

    def _index(self, entity: int, component: Any, change: int) -> None:
        self._canary = esper.get_component(_Canary)
        kind = type(component)
        for query in self._queries_on.pop(kind, ()):
            self._queries.pop(query, None)
        if kind is self._position:
            if change > 0:
                self._locate(entity, component)
            else:
                self.grid.move(entity, self.cells.pop(entity), None)
        before = self._counts[kind]
        self._counts[kind] += change
        if 0 in (before, before + change):
            self._keys.pop(kind, None)
            if self.on_presence:
                self.on_presence(kind)

    def _locate(self, entity: int, position: Position) -> None:
        cell = self.cells[entity] = self.grid.cell(position.x, position.y)
        self.grid.move(entity, None, cell)

    def _relocate(self, entity: int, cell: int) -> None:
        grid, position = self.grid, self.get(entity, Position)
        grid.move(entity, self.cells[entity], cell)
        self.cells[entity] = cell
        x, y = cell % grid.width, cell // grid.width
        if position and position.x != x:
            overwrite(position, "x", x)
        if position and position.y != y:
            overwrite(position, "y", y)


def _delete_context(name: str) -> None:
    # The program may have made the context current, or deleted it.
    if name != esper.current_world and name in esper.list_worlds():
        esper.delete_world(name)
