"""How the picture and the sound follow a game without touching it."""

from dataclasses import dataclass, field

from resources.events import Event, Refusal
from systems.engine.plan import Plan


@dataclass
class Changes:
    entities: set[int] = field(default_factory=set)  # Changed, created or destroyed.
    moves: list[Plan] = field(default_factory=list)  # In order. A slide is one for each cell.
    events: list[Event] = field(default_factory=list)
    refusals: list[Refusal] = field(default_factory=list)
    jumped: bool = False  # History was rewound or skipped, so there is nothing to animate.


class Feed:
    """Gathers news until it is taken. A session drops a feed that nobody else holds."""

    def __init__(self) -> None:
        self.news = Changes()

    def take(self) -> Changes:
        news, self.news = self.news, Changes()
        return news
