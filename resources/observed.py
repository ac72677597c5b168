"""The world of a turn-based level, which notes who reads it."""

from typing import TypeVar

from resources.journal import Journal
from resources.rules import SUBTICKS
from resources.state import Tally
from resources.world import World, draw

C = TypeVar("C")


class ObservedWorld(World):
    """Fills `readers` in, so that the solver knows what a position depends on.

    Real time is never searched, so it is spared the cost.
    """

    __slots__ = ("_tick",)

    @property
    def tick(self) -> int:  # type: ignore[override]
        self.readers.clock.add(self.author)
        return self._tick

    now = tick  # Turns are never frozen.

    @property
    def time(self) -> int:
        return self.tick * SUBTICKS

    @property
    def journal(self) -> Journal:
        self.readers.tally.add(self.author)  # It holds the count of moves.
        return self._journal

    def resource(self, resource: type[C]) -> C:
        if resource is Tally:
            self.readers.tally.add(self.author)
        found: C = self._resources[resource]
        return found

    def random(self, entity: int, purpose: str, below: int) -> int:
        self.readers.random.add(self.author)
        return draw(self.seed, self._tick, entity, purpose, below)

    def set_tick(self, tick: int) -> None:
        self._tick = tick
