"""What every effect shares: the fields that say when it fires."""

from dataclasses import KW_ONLY, dataclass
from typing import Annotated, Any, ClassVar, Literal

from msgspec import Meta

from components.display import HIDDEN
from components.values import Condition, KindName, Selector

When = Literal[
    "moved",
    "entered",
    "left",
    "spent",
    "bumped",
    "stopped",
    "appeared",
    "gone",
    "timer",
    "signal",
    "holding",
    "beside",
    "around",
    "lined_up",
    "always",
]


@dataclass(frozen=True, slots=True)
class Triggered:
    """Marks what has a trigger or a condition to watch, so that other levels pay nothing."""

    display: ClassVar = HIDDEN


@dataclass(frozen=True, slots=True)
class Effect:
    """A component that acts `when` its trigger is set off `by` something, and `only_if`.

    An entity has one component of a class, so further effects of that class are in `also`.
    """

    when: When = "moved"
    by: Selector = ()
    _: KW_ONLY
    signal: str = ""
    at_least: Annotated[int, Meta(ge=1, le=99)] = 1
    only_if: Condition = ""
    also: Annotated[tuple[Any, ...], Meta(title="also")] = ()

    @property
    def is_triggered(self) -> bool:
        return True


@dataclass(frozen=True)
class NamesKind:
    """A base class that puts `kind` first among an effect's fields."""

    kind: KindName = "floor"
