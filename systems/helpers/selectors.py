"""Selectors: how data says which entities it means."""

from components import Tags
from components.values import Selector
from resources.world import World
from systems.engine.plan import Step


def matches(world: World, entity: int, selector: Selector) -> bool:
    """Whether the entity has any of the components or tags that the selector names."""
    for name in selector:
        component = world.catalogue.components.get(name)
        if component is not None:
            if world.has(entity, component):
                return True
        elif (tags := world.get(entity, Tags)) and name in tags.names:
            return True
    return False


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
