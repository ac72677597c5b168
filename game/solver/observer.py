"""Finds out what a position's key must hold, by observing what the systems read in a search.

The systems are deterministic. If none read something in any step that was tried, then none of
those steps would have gone differently with another value of it, and it can stay out of the key.
"""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from math import inf
from typing import Any, NamedTuple

from components import Becomes, Ghost, Hunts, Player, PowerPellet, Scared, Stride, Target, Velocity
from game.play.analysis import STANDARD, Analysis
from game.solver.pieces import DEADLINES
from resources.state import Finish, Freeze
from resources.world import World
from systems.helpers import conditions
from systems.schedule import BUILT_IN

# Whoever reads or writes a time that is not 0 may be using the clock without asking for it.
_TIMES: dict[type, list[str]] = {**DEADLINES, Stride: ["end"], Freeze: ["thaw"]}


class KeyParts(NamedTuple):
    """The optional parts of a position's key."""

    facing: bool = False  # The player's.
    counters: bool = False  # The score and the like.
    horizon: float = 0  # The tick is kept until `World.now` gets here...
    random: bool = False  # ...and for as long as a ghost may draw a random number.

    def bounded(self) -> "KeyParts":
        """Without the parts that can grow for ever."""
        return KeyParts(self.facing)


class Observer:
    """Collects the `KeyParts` that one position's searches have been seen to need."""

    def __init__(self, analysis: Analysis) -> None:
        self.analysis = analysis
        self._world = world = analysis.world
        self.player = min((player for player, _ in world.each(Player)), default=0)
        # Whatever components they meet, these use the clock only through deadlines.
        trusted = {system.name for system in BUILT_IN if system in world.catalogue.systems.values()}
        suspects = {*analysis.unknown, conditions.AUTHOR} - (trusted & STANDARD.systems)
        self._unknown = frozenset(suspects if analysis.unmodelled else ())
        world.readers.clock.clear()
        world.readers.random.clear()

        # A mod's own class of the same name cannot be watched, so expect the worst of it.
        known = world.catalogue.components
        self._facing = known[Velocity.__name__] is not Velocity
        self._counters = False
        self._clock = (
            world.resource(Freeze).thaw > world.tick
            or any(known.get(owner.__name__, owner) is not owner for owner in _TIMES)
            or any(stride.end for _, stride in world.each(Stride))
        )
        # A kind's deadline is a fixed tick, however late something turns into that kind.
        kinds = world.catalogue.kinds.values() if self._unknown else analysis.arrivals
        parts = [part for kind in kinds for part in kind.parts.values()]
        fixed = (getattr(part, field) for part in parts for field in DEADLINES.get(type(part), ()))
        self._horizon: int = max(fixed, default=0)
        self._ghosts_may_change = bool(
            analysis.may_appear & {"Ghost", "PowerPellet"} or world.each(Ghost, Becomes)
        )

    def needed(self) -> KeyParts:
        readers, unknown = self._world.readers, self._unknown
        tally = not unknown.isdisjoint(readers.tally)  # Its count of moves is the tick.
        random = bool(readers.random)
        clock = self._clock or tally or (unknown and (random or unknown & readers.clock))
        horizon = inf if clock else self._horizon
        return KeyParts(self._facing, self._counters or tally, horizon, random and not clock)

    def ghosts_may_draw(self) -> bool:
        """Whether a ghost may yet turn at random, from the position that the world shows."""
        return self._ghosts_may_change or ghosts_draw(self._world)

    @contextmanager
    def watching(self) -> Iterator[None]:
        """Inside, note the uses of fields. A component is live, so the World cannot see those."""
        with ExitStack() as stack:
            if not self._facing:
                stack.enter_context(_watched(Velocity, "direction", self._note_facing))
            if self._unknown:
                stack.enter_context(_watched(Finish, "open_goal", self._note_counter))
                for owner, fields in _TIMES.items():
                    for field in fields:
                        stack.enter_context(_watched(owner, field, self._note_time))
            yield

    def _note_facing(self, velocity: object, _: object) -> None:
        world = self._world
        if world.author == "ghost_ai" or world.author in self._unknown:
            self._facing |= velocity is world.get(self.player, Velocity)

    def _note_counter(self, *_: object) -> None:
        self._counters |= self._world.author in self._unknown

    def _note_time(self, _: object, time: object) -> None:
        self._clock |= bool(time) and self._world.author in self._unknown


def ghosts_draw(world: World) -> bool:
    """Whether the ghosts that there are, as they are, may yet turn at random."""
    may_flee = world.count(PowerPellet) and world.is_on("fright")
    return world.count(Scared) > 0 or any(
        may_flee or not (world.has(ghost, Hunts) or world.has(ghost, Target))
        for ghost, _ in world.each(Ghost)
    )


@contextmanager
def _watched(owner: type, field: str, note: Callable[[object, object], None]) -> Iterator[None]:
    """Call `note` with the instance and the value whenever this slot is read or written."""
    slot = getattr(owner, field)

    def read(instance: object) -> Any:
        note(instance, value := slot.__get__(instance))
        return value

    def write(instance: object, value: object) -> None:
        slot.__set__(instance, value)
        note(instance, value)

    setattr(owner, field, property(read, write))
    try:
        yield
    finally:
        setattr(owner, field, slot)
