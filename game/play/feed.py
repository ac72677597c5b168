"""How the picture and the sound follow a game without touching it."""

from collections import deque
from dataclasses import dataclass, field
from typing import Any

from resources.events import Event, Refusal
from systems.engine.plan import Plan

_NOWHERE: Any = deque(maxlen=0)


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


class EntityFeed:
    """Makes a feed gather only the changed `entities`, so that it can go unread for any time."""

    def __init__(self, feed: Feed) -> None:
        self.entities: set[int] = set()  # The reader clears it.
        self._feed = feed
        feed.pending = Changes(self.entities, _NOWHERE, _NOWHERE, _NOWHERE)
