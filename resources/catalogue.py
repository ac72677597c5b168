"""The components, kinds and systems that a level was loaded with."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from functools import lru_cache
from pathlib import Path
from typing import Any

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


@dataclass(frozen=True)
class Catalogue:
    """What one `load()` registered, by name. Nothing is registered globally."""

    components: Mapping[str, type]
    hidden: frozenset[str]  # Bookkeeping components, which files and JSON never show.
    kinds: Mapping[str, Template]
    systems: Mapping[str, type[Any]]  # In schedule order.
    mod_files: Mapping[str, str]  # The mod that each Python file belongs to, for blame.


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


def summary(documented: type) -> str:
    """The first paragraph of a class's docstring, on one line."""
    return " ".join((documented.__doc__ or "").strip().split("\n\n")[0].split())
