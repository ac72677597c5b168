"""What every entity has."""

from dataclasses import KW_ONLY, dataclass
from typing import Annotated, ClassVar

from msgspec import Meta

from components.display import HIDDEN
from components.values import Count


@dataclass(frozen=True, slots=True)
class Position:
    """The cell that it is in. `x` grows to the right and `y` downward, from 0."""

    x: Count = 0
    y: Count = 0


@dataclass(frozen=True, slots=True)
class Kind:
    """The name of the kind that it was made from. Rules never depend on it."""

    display: ClassVar = HIDDEN

    name: str = ""


@dataclass(frozen=True, slots=True)
class Look:
    """Drawn as a built-in `tile`, or as picture `index` of a PNG `sheet`, with a `tint`.
    It plays so many `frames` from `index` on. Its `badge` is a tile, up to three letters,
    or "none" to leave off those that its components would add."""

    tile: str = ""
    tint: Annotated[str, Meta(pattern="^(#[0-9a-fA-F]{6})?$")] = ""
    sheet: str = ""
    index: Count = 0
    _: KW_ONLY
    frames: Annotated[int, Meta(ge=1, le=16)] = 1
    badge: str = ""


@dataclass(frozen=True, slots=True)
class Tags:
    """Lower-case labels that selectors can ask for."""

    names: tuple[Annotated[str, Meta(pattern="^[^A-Z]")], ...] = ()
