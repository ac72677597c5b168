"""What happened during a tick, for other systems, the picture and the sound."""

from dataclasses import dataclass
from typing import Any, NamedTuple

# What the built-in systems emit.
BUILT_IN_EVENTS = frozenset(
    """pellet power_pellet fruit fruit_appeared fright ghost_eaten revived released wave caught
    respawn extra_life spent became absorbed gate_opened gate_shut spawned given counted scored
    beam_moved kicked crushed multiplied refilled won lost""".split()  # noqa: SIM905
)
# What the engine tells the systems that ask. These have no sound.
ENGINE_EVENTS = frozenset(("level started", "entity removed", "pressed_in_freeze"))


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
