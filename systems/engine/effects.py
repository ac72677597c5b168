"""The one way for an effect to happen. What sets one off, and what it does, are for systems."""

from collections import deque
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from components.triggers import Triggered
from components.values import Direction
from resources.catalogue import Template
from resources.errors import RunawayError
from resources.world import World

_LONGEST_CHAIN = 2_000  # Effects that one trigger may lead to, and more on a larger board.
_CULPRITS = 8


class Firing(NamedTuple):
    """An effect that is due. Its entity may be gone by then, so this says where and what it was."""

    effect: Any
    entity: int
    cell: int
    kind: Template
    heading: Direction | None
    other: int | None  # What set it off.


class Effects:
    """Hands each effect that is due to its system. Those that it sets off wait their turn."""

    def __init__(self, world: World) -> None:
        self.world = world
        # Each class of effect with its system's name and `apply`, in the order of the schedule.
        self.systems: dict[type, tuple[str, Callable[[Firing], None]]] = {}
        self._queue: deque[Firing] | None = None

    def fire(self, firings: Iterable[Firing]) -> None:
        """Carry out effects that are due together, a class at a time."""
        order = list(self.systems)
        due = sorted(firings, key=lambda firing: order.index(type(firing.effect)))
        # A plain `Becomes` acts at once, as mods that move things on hearing "became" expect.
        if self._queue is not None and self.world.count(Triggered):
            self._queue += due
            return
        outer, self._queue = self._queue, deque(due)
        try:
            self._drain(self._queue)
        finally:
            self._queue = outer

    def _drain(self, queue: deque[Firing]) -> None:
        world, caller = self.world, self.world.author
        left = len(queue) + _LONGEST_CHAIN + 10 * len(world.grid.walls)
        while queue:
            left -= 1
            if len(queue) > left:
                raise _runaway(list(queue)[-_CULPRITS:])
            firing = queue.popleft()
            world.author, apply = self.systems[type(firing.effect)]
            if world.is_on(world.author):
                apply(firing)
        world.author = caller


def _runaway(firings: list[Firing]) -> RunawayError:
    names = {
        f'{each.kind.name}\'s {type(each.effect).__name__} when "{each.effect.when}"'
        for each in firings
    }
    cause = f"effects set each other off for ever: {', '.join(sorted(names))}"
    return RunawayError(cause, firings[0].cell)
