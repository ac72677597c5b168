"""Finding entities by what they have."""

from collections.abc import Iterable

from components import Look, Position
from resources.world import World
from systems.engine.system import System


def find(world: World, having: Iterable[str], lacking: Iterable[str] = ()) -> list[int]:
    """The entities with all of the first components and none of the second, in order of id."""
    components = world.catalogue.components
    found = set(world.cells)
    for name in having:
        found &= world.table(components[name]).keys()
    for name in lacking:
        found -= world.table(components[name]).keys()
    return sorted(found)


def public_components(world: World) -> list[str]:
    return sorted(world.catalogue.components.keys() - world.catalogue.hidden)


def entities_of(world: World, system: System, among: Iterable[int]) -> set[int]:
    """Those that have a component that it needs, or if it names none, reads, or else writes."""
    telling = set(public_components(world)) - {Position.__name__, Look.__name__}
    for declared in (system.needs, system.reads, system.writes):
        if components := [each for each in declared if each.__name__ in telling]:
            candidates = set(among)
            return set().union(*(world.table(each).keys() & candidates for each in components))
    return set()
