"""What a mod's `register` function is given. The built-ins go through it too."""

import inspect
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import Any, TypeVar, get_args, get_origin

import components
from game.formats.moves import ACTION_LETTERS
from game.levels.fields import field_types
from game.levels.kinds import Definition, Source
from resources.catalogue import Action, field_names, is_namesake, requirements
from resources.world import World
from systems.engine.system import System
from systems.schedule import BUILT_IN, ORIGINAL

C = TypeVar("C")
S = TypeVar("S", bound=System)

# Traces name these resources as they do components.
_RESERVED = ("Tally", "Switches", "Fright", "Wave")


class Registry:
    """Collects components, systems and kinds. A name that is taken replaces the built-in."""

    def __init__(self) -> None:
        self._components = {component.__name__: component for component in components.ALL}
        self._systems = {system.name: system for system in BUILT_IN}
        self._kinds: list[Definition] = []
        self._actions: dict[str, Action] = {}
        self._wins: dict[str, Callable[[World], bool]] = {}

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
        replaced = self._components.get(name)
        if replaced and not (is_namesake(component) and replaced in components.ALL):
            for each in fields(replaced):
                # A built-in's later fields are keyword-only, and the mod may be older than they.
                is_later = each.kw_only and name in components.ORIGINAL
                if is_later and not hasattr(component, each.name):
                    setattr(component, each.name, each.default)
            kept = {*field_names(component), *(f.name for f in fields(replaced) if f.kw_only)}
            if lost := set(field_names(replaced)) - kept:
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
        built_in = self._systems.get(system.name)
        if built_in in BUILT_IN and built_in and _is_namesake(system, built_in):
            self._rename(built_in, f"built_in_{system.name}")
        self._systems[system.name] = system
        return system

    def action(self, name: str, letter: str, key: str = "X", button: str = "RS") -> None:
        """Give the player something to do besides moving. Doing it emits the event `name`."""
        if len(letter) != 1 or letter not in ACTION_LETTERS:
            raise ValueError(f"{letter!r} cannot be an action's letter: use a to z, but not lurdw")
        if (other := self._actions.get(letter)) and other.name != name:
            raise ValueError(f"the letter {letter!r} is taken by the action {other.name!r}")
        self._actions[letter] = Action(name, letter, key, button)

    def win(self, name: str, test: Callable[[World], bool]) -> None:
        """Add a condition that a level can list in its `win`."""
        if not callable(test):
            raise TypeError(f"the win condition {name!r} must be a function of the world")
        self._wins[name] = test

    def kind(self, name: str, /, **table: Any) -> None:
        """Define a kind, with the keys of a `[kind.NAME]` table as keywords."""
        caller = inspect.stack(0)[1]
        source = Source(caller.filename, Path(caller.filename).parent, {"": caller.lineno})
        self._kinds.append(Definition(name, table, source))

    def _rename(self, system: type[System], name: str) -> None:
        renamed: type[System] = type(
            system.__name__, (system,), {"name": name, "__doc__": system.__doc__}
        )
        systems = (renamed if each is system else each for each in self._systems.values())
        self._systems = {each.name: each for each in systems}


def _is_namesake(system: type[System], built_in: type[System]) -> bool:
    """One that means to replace a later built-in needs a later component too, as that one does."""
    shared = {each.__name__ for each in set(system.needs) & set(built_in.needs)}
    return system.name not in ORIGINAL and shared <= components.ORIGINAL


def _is_mutable(hint: Any) -> bool:
    mutable = (list, dict, set, bytearray)
    return hint in mutable or get_origin(hint) in mutable or any(map(_is_mutable, get_args(hint)))
