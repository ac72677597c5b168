"""An entity at one moment, as a value that its world can be put back to."""

from collections.abc import Callable
from functools import lru_cache
from operator import attrgetter, call
from typing import Any

import esper

from components import Position
from resources.catalogue import field_names
from resources.grid import OFF_BOARD
from resources.journal import CELL
from resources.state import RESOURCES
from resources.world import World

Values = tuple[Any, ...]  # A component's fields, in order.


class Form:
    """An entity's cell and the values of its components. They never change, so games share it."""

    __slots__ = ("cell", "code", "json", "parts")

    def __init__(self, cell: int, parts: dict[type, Values]) -> None:
        self.cell = cell
        self.parts = parts
        # Worked out when first wanted: its share of a position's key, and its entry in the state.
        self.code = 0
        self.json = b""


ABSENT = Form(OFF_BOARD, {})


def form_of(world: World, entity: int) -> Form:
    """Call it inside `with world:`."""
    if entity not in world.cells:
        return ABSENT
    parts = {}
    part: object
    for part in esper.components_for_entity(entity):
        kind: type = type(part)
        parts[kind] = _reader(kind)(part)
    return Form(world.cells[entity], parts)


def resource_reader(world: World) -> Callable[[], list[Values]]:
    """A function that gives the values of the world's `RESOURCES`, in their order."""
    readers = list(map(_reader, RESOURCES))
    live: list[object] = list(map(world.resource, RESOURCES))
    return lambda: list(map(call, readers, live))


def restore_form(world: World, entity: int, old: Form, new: Form) -> None:
    """Change an entity in place, unjournalled."""
    for kind in old.parts:
        if kind not in new.parts:
            world.restore(entity, kind, None, None)
    for kind, values in new.parts.items():
        if (before := old.parts.get(kind)) is None:
            world.restore(entity, kind, None, dict(zip(field_names(kind), values, strict=True)))
        elif before != values:
            restore_values(world, entity, kind, values)
    if old.cell != new.cell and ABSENT not in (old, new):
        world.restore(entity, Position, CELL, new.cell)


def restore_values(world: World, entity: int | None, kind: type, values: Values) -> None:
    if kind.__name__ != Position.__name__:  # A mod can replace the class.
        for name, value in zip(field_names(kind), values, strict=True):
            world.restore(entity, kind, name, value)


@lru_cache(maxsize=512)
def _reader(kind: type) -> Callable[[object], Values]:
    names = field_names(kind)
    if not names:
        return lambda _: ()
    read = attrgetter(*names)
    return read if len(names) > 1 else lambda part: (read(part),)
