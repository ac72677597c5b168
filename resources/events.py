"""What happened during a tick, for other systems, the picture and the sound."""

from dataclasses import dataclass
from typing import Any, NamedTuple


class Event(NamedTuple):
    """Something that happened, with whatever of an entity, a cell and a number it concerns."""

    name: str
    entity: int | None = None
    cell: int | None = None
    value: int = 0


class Removal(Event):
    """An entity with effects has been destroyed. These were its `components`."""

    components: list[Any]


class Sound(Event):
    """A `sound` to play: a built-in's name, or a file beside the mod that defines the `kind`."""

    sound: str
    kind: str


@dataclass(slots=True)
class Refusal:
    """Why a move cannot be made."""

    system: str
    reason: str
    culprit: int  # The cell to blame.
    movers: tuple[int, ...]  # The entities that would have moved, the one that asked first.
    direction: str
