"""Values that differ once something has changed: the world, and what a mod keeps outside it."""

import inspect
import random
from collections import deque
from collections.abc import Hashable, Iterable, Iterator, Mapping
from functools import cached_property
from itertools import count
from typing import Any

from resources.catalogue import values_of
from resources.state import RESOURCES
from resources.world import World
from systems.engine.system import System

_DEEPEST = 6


def world_print(world: World) -> dict[str, Hashable]:
    """Everything that undo must put back, by a name fit for a message."""
    parts: dict[str, Hashable] = {"the walls": bytes(world.grid.walls)}
    parts |= {each.__name__: repr(world.resource(each)) for each in RESOURCES}
    with world:
        for entity in world.cells:
            for part in world.components_of(entity):
                parts[f"{type(part).__name__} of entity {entity}"] = repr(values_of(part))
    return parts


def outside_print(
    world: World, systems: Iterable[System], modules: Iterable[Mapping[str, Any]]
) -> dict[str, Hashable]:
    """All that mods keep where undo cannot reach, by the name that their code has for it."""
    modules = list(modules)
    own = {names["__name__"] for names in modules}
    places = [(f"`world.{name}`", value) for name, value in vars(world).items()]
    for names in modules:
        places += _places_in(names, "", own)
    for system in systems:
        for name, value in vars(system).items():
            # A replay shows whether what is cached should have changed.
            if not isinstance(getattr(type(system), name, None), cached_property):
                places.append((f"`self.{name}`", value))
        for base in (base for base in type(system).__mro__ if base.__module__ in own):
            places += _places_in(vars(base), f"{base.__name__}.", own)
    found: dict[str, Hashable] = {}
    for name, value in places:
        found[name] = found.get(name), _print(value, own, _DEEPEST)
    return found


def differences(before: Mapping[str, Hashable], after: Mapping[str, Hashable]) -> list[str]:
    names = () if before == after else {**before, **after}
    return [name for name in names if before.get(name) != after.get(name)]


def _places_in(names: Mapping[str, Any], prefix: str, own: set[str]) -> Iterator[tuple[str, Any]]:
    """The variables of a module or class, with its functions' closures and default arguments."""
    for name, value in names.items():
        if name.startswith("__"):
            continue
        if not inspect.isfunction(value):
            yield f"`{prefix}{name}`", value
        elif value.__module__ in own:
            yield f"a default argument of `{name}`", value.__defaults__
            for free, cell in zip(value.__code__.co_freevars, value.__closure__ or (), strict=True):
                yield f"`{free}`", cell.cell_contents if "empty" not in repr(cell) else None


def _print(value: Any, own: set[str], depth: int) -> Hashable:
    if value is None or isinstance(value, str | bytes | int):
        return value
    if isinstance(value, float | count | bytearray):
        return repr(value)
    if isinstance(value, random.Random):
        return hash(value.getstate())
    if depth and isinstance(value, dict):
        return tuple(_print(item, own, depth - 1) for item in value.items())
    if depth and isinstance(value, list | tuple | set | deque):
        return tuple(_print(item, own, depth - 1) for item in value)
    # A component in hand changes with the world, and the systems are looked at by themselves.
    is_frozen = getattr(getattr(value, "__dataclass_params__", None), "frozen", False)
    if depth and type(value).__module__ in own and not (is_frozen or isinstance(value, System)):
        return _print(getattr(value, "__dict__", None), own, depth - 1)
    return id(value)
