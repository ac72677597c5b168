"""What happened during a tick, for other systems, the picture and the sound."""

from dataclasses import dataclass
from typing import NamedTuple


class Event(NamedTuple):
    """Something that happened, with whatever of an entity, a cell and a number it concerns."""

    name: str
    entity: int | None = None
    cell: int | None = None
    value: int = 0


@dataclass(slots=True)
class Refusal:
    """Why a move cannot be made."""

    system: str
    reason: str
    culprit: int  # The cell to blame.
    movers: tuple[int, ...]  # The entities that would have moved, the one that asked first.
    direction: str
