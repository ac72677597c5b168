"""How a component shows. It says so itself, in a class attribute named `display`."""

from dataclasses import dataclass
from enum import IntEnum, auto


class Layer(IntEnum):
    """What lies on top in a cell, from the bottom up."""

    FLOOR = auto()
    GOAL = auto()
    FOOD = auto()
    BLOCK = auto()
    MARK = auto()  # A sign over a block, of the goal or plate that it hides.
    GHOST = auto()
    PLAYER = auto()


@dataclass(frozen=True)
class Display:
    """An entity lies on the highest `layer` of its components, and wears each one's `badge` tile.

    A `hidden` component is bookkeeping, which level files and JSON never show.
    """

    layer: Layer = Layer.FLOOR
    badge: str = ""
    hidden: bool = False

    def __post_init__(self) -> None:
        if not isinstance(self.layer, Layer):
            raise TypeError(f"a layer must be a Layer, such as Layer.BLOCK, not {self.layer!r}")


HIDDEN = Display(hidden=True)
