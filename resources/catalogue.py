"""The components, kinds and systems that a level was loaded with."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, fields
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import components
from components.display import Display, Layer

C = TypeVar("C")
_PLAIN = Display()
_LATER = {c.__name__: c for c in components.ALL if c.__name__ not in components.ORIGINAL}
FLOOR = "floor"  # The name of no kind at all.
WALL = "wall"  # On a map, this kind is terrain rather than an entity.


@dataclass(frozen=True)
class Template:
    """A kind, flattened: all that a new entity of that kind starts with."""

    name: str
    components: Mapping[type, Mapping[str, Any]]  # Every field of every component.
    symbol: str = ""
    description: str = ""
    folder: Path | None = None  # Where `Look.sheet` is.
    folders: tuple[Path, ...] = ()  # Where its sounds may be: its own, and then its ancestors'.

    @cached_property
    def parts(self) -> Mapping[str, Any]:
        """A new entity's components by name, since a mod may have replaced a class."""
        return {part.__name__: part(**values) for part, values in self.components.items()}

    def get(self, component: type[C]) -> C | None:
        return self.parts.get(component.__name__)

    def has(self, component: type) -> bool:
        return component.__name__ in self.parts


class Action(NamedTuple):
    """Something that the player can do besides moving. `letter` stands for it among the moves."""

    name: str
    letter: str
    key: str
    button: str


@dataclass(frozen=True)
class Catalogue:
    """What one `load()` registered, by name. Nothing is registered globally."""

    components: Mapping[str, type]
    kinds: Mapping[str, Template]
    systems: Mapping[str, type[Any]]  # In schedule order.
    mod_files: Mapping[str, str]  # The mod that each Python file belongs to, for blame.
    actions: Mapping[str, Action] = field(default_factory=dict)  # By letter.
    wins: Mapping[str, Callable[[Any], bool]] = field(default_factory=dict)  # Mods' conditions.

    @cached_property
    def set_aside(self) -> Mapping[str, type]:
        return set_aside(self.components)

    @cached_property
    def hidden(self) -> frozenset[str]:
        """The bookkeeping components, which files and JSON never show."""
        return frozenset(name for name, each in self.components.items() if display_of(each).hidden)


def is_namesake(component: type) -> bool:
    """Whether a mod's component only shares its name with a built-in that came after it."""
    built_in = _LATER.get(component.__name__)
    return built_in is not None and not issubclass(component, built_in)


def set_aside(known: Mapping[str, type]) -> dict[str, type]:
    """The built-ins whose names mean a mod's namesake here. Built-in systems go on using them."""
    return {name: each for name, each in _LATER.items() if is_namesake(known[name])}


@lru_cache(maxsize=512)
def field_names(component: type) -> tuple[str, ...]:
    return tuple(each.name for each in fields(component))


def stray_attributes(component: type) -> list[str]:
    """Plain values on a component's class that were likely meant as fields, but lack a type."""
    known = {"requires", *field_names(component), *vars(component).get("__annotations__", ())}
    names = (name for name in vars(component) if name[0].islower() and name not in known)
    return [name for name in names if isinstance(vars(component)[name], int | float | str | tuple)]


def values_of(component: object) -> dict[str, Any]:
    kind: type = type(component)
    return {name: getattr(component, name) for name in field_names(kind)}


def requirements(component: type) -> Iterable[type]:
    """The components that this one brings along."""
    needed: Iterable[type] = getattr(component, "requires", ())
    return () if "requires" in field_names(component) else needed


def is_triggered(component: object) -> bool:
    """Whether these values bring `Triggered` along."""
    can_be = isinstance(component, components.Effect) or type(component) is components.Gate
    return can_be and component.is_triggered  # type: ignore[attr-defined]


# The built-in components that make a block of an entity, and say how it is moved.
BLOCK_MAKERS = tuple(each for each in components.ALL if components.Block in requirements(each))


def display_of(component: type) -> Display:
    """A component's own `display`, or else that of the built-in that it replaces."""
    replaced = None if is_namesake(component) else getattr(components, component.__name__, None)
    for owner in (component, replaced):
        if isinstance(display := getattr(owner, "display", None), Display):
            return display
    return _PLAIN


def layer_of(parts: Iterable[object]) -> Layer:
    """The layer of an entity with these components."""
    return max((display_of(type(part)).layer for part in parts), default=Layer.FLOOR)


def summary(documented: type) -> str:
    """The first paragraph of a class's docstring, on one line."""
    return " ".join((documented.__doc__ or "").strip().split("\n\n")[0].split())
