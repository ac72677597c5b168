"""Finding entities by what they have."""

from collections.abc import Iterable

from components import Look, Position
from resources.world import World
from systems.engine.system import System


def find(world: World, having: Iterable[str], lacking: Iterable[str] = ()) -> list[int]:
    """The entities with all of the first components and none of the second, in order of id."""
    components = world.catalogue.components
    rows = world.each(Position, *(components[name] for name in having))
    unwanted = {entity for name in lacking for entity, _ in world.each(components[name])}
    return [entity for entity, _ in rows if entity not in unwanted]


def public_components(world: World) -> list[str]:
    return sorted(world.catalogue.components.keys() - world.catalogue.hidden)


def entities_of(world: World, system: System, among: Iterable[int]) -> set[int]:
    """Those that have a component that it needs, or if it names none, reads, or else writes."""
    telling = set(public_components(world)) - {Position.__name__, Look.__name__}
    for declared in (system.needs, system.reads, system.writes):
        if components := [each for each in declared if each.__name__ in telling]:
            with world:
                return {each for each in among if any(world.has(each, c) for c in components)}
    return set()
