"""What a mod's `register` function is given. The built-ins go through it too."""

import inspect
from dataclasses import is_dataclass
from pathlib import Path
from typing import Any, TypeVar, get_args, get_origin

import components
from game.levels.fields import field_types
from game.levels.kinds import Definition, Source
from resources.catalogue import field_names, requirements
from systems.engine.system import System
from systems.schedule import BUILT_IN

C = TypeVar("C")
S = TypeVar("S", bound=System)

# Traces name these resources as they do components.
_RESERVED = ("Tally", "Switches", "Fright", "Wave")


class Registry:
    """Collects components, systems and kinds. A name that is taken replaces the built-in."""

    def __init__(self) -> None:
        self._components: dict[str, type] = {}
        self._systems: dict[str, type[System]] = {}
        self._kinds: list[Definition] = []
        for component in components.ALL:
            self.component(component)
        for system in BUILT_IN:
            self.system(system)

    def component(self, component: type[C]) -> type[C]:
        """Register a frozen dataclass, which kinds can then list by its class name."""
        name = getattr(component, "__name__", repr(component))
        if not (is_dataclass(component) and component.__dataclass_params__.frozen):  # type: ignore[attr-defined]
            raise TypeError(f"component {name} must be a @dataclass(frozen=True)")
        if not name[:1].isupper() or name in _RESERVED:
            raise ValueError(f"{name} cannot be a component's name: it is reserved or lower case")
        for field, hint in field_types(component).items():
            if _is_mutable(hint):
                raise TypeError(f"{name}.{field} must be immutable, for undo's sake: use a tuple")
        if isinstance(requirements(component), type):
            raise TypeError(f"{name}.requires must be a tuple: add a comma")
        if replaced := self._components.get(name):
            if lost := set(field_names(replaced)) - set(field_names(component)):
                raise TypeError(f"{name} must keep the field {min(lost)!r}, which systems read")
            if requirements(replaced) and not requirements(component):
                component.requires = requirements(replaced)  # type: ignore[attr-defined]
        self._components[name] = component
        return component

    def system(self, system: type[S]) -> type[S]:
        """Register a subclass of `System` under its `name`."""
        if not (isinstance(system, type) and issubclass(system, System)):
            raise TypeError(f"{system!r} must be a subclass of System, not an instance")
        if not system.name or "," in system.name:
            raise ValueError(f"{system.__name__} needs a `name`, without commas")
        for attribute in ("stages", "before", "after", "needs", "reads", "writes", "hears"):
            if not isinstance(getattr(system, attribute), tuple | list):
                raise TypeError(f"{system.__name__}.{attribute} must be a tuple: add a comma")
        self._systems[system.name] = system
        return system

    def kind(self, name: str, /, **table: Any) -> None:
        """Define a kind, with the keys of a `[kind.NAME]` table as keywords."""
        caller = inspect.stack(0)[1]
        source = Source(caller.filename, Path(caller.filename).parent, {"": caller.lineno})
        self._kinds.append(Definition(name, table, source))


def _is_mutable(hint: Any) -> bool:
    mutable = (list, dict, set, bytearray)
    return hint in mutable or get_origin(hint) in mutable or any(map(_is_mutable, get_args(hint)))
