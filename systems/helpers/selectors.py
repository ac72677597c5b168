"""Selectors: the lists of component names and tags by which data says which entities it means."""

from collections.abc import Callable
from typing import Any

from components import Admits
from components.values import Selector
from resources.catalogue import Template
from resources.world import World
from systems.engine.plan import Step

BODY: Selector = ("Solid", "Player", "Ghost")  # What takes up a cell.


def matches(world: World, entity: int, selector: Selector) -> bool:
    """Whether the entity has any of the components or tags that the selector names."""
    known = world.catalogue.components
    return _selects(
        selector, lambda name: world.get(entity, known[name]) if name in known else None
    )


def kind_matches(kind: Template, selector: Selector) -> bool:
    """As `matches`, for a new entity of this kind."""
    return _selects(selector, kind.parts.get)


def mover_matches(world: World, step: Step, selector: Selector) -> bool:
    """As `matches`, but what walks by itself is no block: a pushable ghost avoids pits."""
    if step.cause == "walk" and "Block" in selector:
        selector = tuple(name for name in selector if name != "Block")
    return matches(world, step.entity, selector)


def holds(world: World, floor: int, selector: Selector) -> bool:
    """Whether something that matches shares the floor's cell."""
    for entity in world.grid.occupants[world.cells[floor]]:
        if entity != floor and matches(world, entity, selector):
            return True
    return False


def lets_in(admits: Admits, is_match: Callable[[Selector], bool]) -> bool:
    """Whether a floor admits something, given the test of that thing against a selector."""
    return not is_match(admits.never) and (not admits.only or is_match(admits.only))


def _selects(selector: Selector, component_named: Callable[[str], Any]) -> bool:
    for name in selector:
        if component_named(name) is not None:
            return True
        if not name[:1].isupper() and (tags := component_named("Tags")) and name in tags.names:
            return True
    return False
