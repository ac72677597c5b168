"""The components, kinds and systems that a level was loaded with."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, TypeVar

import components
from components.display import Display, Layer

C = TypeVar("C")
_PLAIN = Display()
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

    @cached_property
    def parts(self) -> Mapping[str, Any]:
        """A new entity's components by name, since a mod may have replaced a class."""
        return {part.__name__: part(**values) for part, values in self.components.items()}

    def get(self, component: type[C]) -> C | None:
        return self.parts.get(component.__name__)

    def has(self, component: type) -> bool:
        return component.__name__ in self.parts


@dataclass(frozen=True)
class Catalogue:
    """What one `load()` registered, by name. Nothing is registered globally."""

    components: Mapping[str, type]
    kinds: Mapping[str, Template]
    systems: Mapping[str, type[Any]]  # In schedule order.
    mod_files: Mapping[str, str]  # The mod that each Python file belongs to, for blame.

    @cached_property
    def hidden(self) -> frozenset[str]:
        """The bookkeeping components, which files and JSON never show."""
        return frozenset(name for name, each in self.components.items() if display_of(each).hidden)


@lru_cache(maxsize=512)
def field_names(component: type) -> tuple[str, ...]:
    return tuple(field.name for field in fields(component))


def values_of(component: object) -> dict[str, Any]:
    kind: type = type(component)
    return {name: getattr(component, name) for name in field_names(kind)}


def requirements(component: type) -> Iterable[type]:
    """The components that this one brings along."""
    needed: Iterable[type] = getattr(component, "requires", ())
    return () if "requires" in field_names(component) else needed


# The built-in components that make a block of an entity, and say how it is moved.
BLOCK_MAKERS = tuple(each for each in components.ALL if components.Block in requirements(each))


def display_of(component: type) -> Display:
    """A component's own `display`, or else that of the built-in that it replaces."""
    for owner in (component, getattr(components, component.__name__, None)):
        if isinstance(display := getattr(owner, "display", None), Display):
            return display
    return _PLAIN


def layer_of(parts: Iterable[object]) -> Layer:
    """The layer of an entity with these components."""
    return max((display_of(type(part)).layer for part in parts), default=Layer.FLOOR)


def summary(documented: type) -> str:
    """The first paragraph of a class's docstring, on one line."""
    return " ".join((documented.__doc__ or "").strip().split("\n\n")[0].split())
