"""How the picture and the sound follow a game without touching it."""

from dataclasses import dataclass, field

from resources.events import Event, Refusal
from systems.engine.plan import Plan


@dataclass
class Changes:
    """What has happened since a reader last looked."""

    entities: set[int] = field(default_factory=set)  # Changed, created or destroyed.
    moves: list[Plan] = field(default_factory=list)  # In order. A slide is one for each cell.
    events: list[Event] = field(default_factory=list)
    refusals: list[Refusal] = field(default_factory=list)
    jumped: bool = False  # History was rewound or skipped, so there is nothing to animate.


class Feed:
    """Gathers changes until they are taken. A session drops a feed that nobody else holds."""

    def __init__(self) -> None:
        self.pending = Changes()

    def take(self) -> Changes:
        changes, self.pending = self.pending, Changes()
        return changes
