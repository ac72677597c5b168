"""A game's past and its undone future: the inputs, and a checkpoint for every span of ticks.

Only the current span keeps its whole journal. An earlier one is squashed to its net changes, so
a checkpoint costs what changed, not what exists. Any tick is reached by crossing whole spans
through their checkpoints and replaying the inputs of the last.
"""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from copy import copy
from itertools import product
from typing import NamedTuple, Protocol

from components.values import DIRECTIONS, Direction
from game.formats.moves import ACTION_LETTERS
from game.play.interventions import Intervention
from resources.journal import Change, Journal
from systems.engine.simulation import Mark, Simulation

SPAN = 256

# What was pressed, what is held, and an action's letter. An action puts a press off by a tick.
Controls = tuple[Direction | None, Direction | None, str]
_WAYS = (None, *DIRECTIONS)
CONTROLS: list[Controls] = [*product(_WAYS, _WAYS, [""]), *product([None], _WAYS, ACTION_LETTERS)]
CODES = {controls: code for code, controls in enumerate(CONTROLS)}


class Runner(Protocol):
    """What runs a tick: the simulation, or breakpoints that watch it."""

    def step(self, pressed: Direction | None, held: Direction | None, action: str) -> bool: ...


class Checkpoint(NamedTuple):
    """The net changes of one span."""

    changes: Journal
    ticks: list[int]  # When each change was last made.


class History:
    """The undo and redo history of one simulation."""

    def __init__(self, simulation: Simulation) -> None:
        self.simulation = simulation
        self.world = simulation.world
        self.inputs = bytearray()  # A code of `CONTROLS` for each tick.
        self.interventions: dict[int, list[Intervention]] = {}  # Made after the tick.
        self.refused: dict[int, bytes] = {}  # The codes of turns that were tried after the tick.
        self.edition = 0  # Counts the times that the past or the future has been rewritten.
        self._checkpoints: list[Checkpoint] = []
        self._starts: list[int] = []  # Where each tick of this span starts in the journal.
        self._may_have_future = False

    def copy(self) -> "History":
        """Another history of the same simulation. A checkpoint never changes, so both hold it."""
        twin = copy(self)
        twin.inputs, twin._starts = self.inputs[:], self._starts[:]
        twin._checkpoints, twin.interventions = self._checkpoints[:], {**self.interventions}
        twin.refused = {}  # Only the debugger asks, and a random player leaves thousands.
        return twin

    def record(self, code: int, start: int) -> None:
        """Note a new tick, whose changes begin at `start` in the journal."""
        if self._may_have_future:
            self._drop_future(self.world.tick - 1)
        self.inputs.append(code)
        self._starts.append(start)
        if len(self._starts) == SPAN:
            self._close_span()

    def note_refused(self, code: int) -> None:
        """Note a turn that came to nothing, for breakpoints to find. The newest is last."""
        tick, new = self.world.tick, bytes([code])
        self.refused[tick] = self.refused.get(tick, b"").replace(new, b"") + new

    def cue(self, inputs: Iterable[int]) -> None:
        """Give a new game a future that has not been played yet."""
        self.inputs, self._may_have_future = bytearray(inputs), True

    def follow(self, other: "History") -> None:
        """Give a new game another's whole timeline, to seek in while that one stays as it is."""
        twin = other.copy()
        self.cue(twin.inputs)
        self.interventions, self.refused = twin.interventions, {**other.refused}
        self.share_checkpoints(twin)
        self._intervene_again()

    def share_checkpoints(self, other: "History") -> None:
        """Take those that another history of the same timeline has, and this one lacks."""
        self._checkpoints += other._checkpoints[len(self._checkpoints) :]

    def intervene(self, intervention: Intervention) -> None:
        intervention.apply(self.world)
        self._drop_future(self.world.tick)
        earlier = self.interventions.get(self.world.tick, [])  # A copy may hold this list too.
        self.interventions[self.world.tick] = [*earlier, intervention]

    def redo(self, runner: Runner | None = None) -> set[int]:
        """Play the next tick of the future again, and return the entities that it changed."""
        start = len(self.world.journal)
        if not (runner or self.simulation).step(*CONTROLS[self.inputs[self.world.tick]]):
            self._drop_future(self.world.tick)  # A cued recording has ended sooner than it did.
            return set()
        return self.redone(start)

    def redone(self, start: int) -> set[int]:
        """Note that the future's next tick has run, from `start` in the journal."""
        touched = self.world.journal.entities(start)
        self._starts.append(start)
        if len(self._starts) == SPAN:
            self._close_span()
        return touched | self._intervene_again()

    def seek(self, tick: int) -> set[int]:
        """Go to any tick up to `len(inputs)`, and return the entities that may have changed."""
        self._may_have_future = True
        touched: set[int] = set()
        span, wanted = self.world.tick // SPAN, min(tick // SPAN, len(self._checkpoints))
        if span != wanted:
            touched.update(self.simulation.rewind(Mark(span * SPAN, 0)).entities())
            self._starts.clear()
            for checkpoint in reversed(self._checkpoints[wanted:span]):
                self.world.undo(checkpoint.changes)
                touched.update(checkpoint.changes.entities())
            for checkpoint in self._checkpoints[span:wanted]:
                self.world.redo(checkpoint.changes)
                touched.update(checkpoint.changes.entities())
            self.world.set_tick(wanted * SPAN)
            touched.update(self._intervene_again())
        elif tick < self.world.tick:
            touched.update(self.simulation.rewind(Mark(tick, self._starts[tick % SPAN])).entities())
            del self._starts[tick % SPAN :]
        while self.world.tick < min(tick, len(self.inputs)):
            touched.update(self.redo())
        return touched

    @contextmanager
    def before_last_tick(self) -> Iterator[None]:
        """Take the last tick back for a look at it. What is played inside must be taken back."""
        tick = self.world.tick
        if not self._starts:  # It is in a checkpoint.
            self.seek(tick - 1)
            try:
                yield
            finally:
                self.seek(tick)
            return
        undone = self.simulation.rewind(Mark(tick - 1, self._starts[-1]))
        try:
            yield
        finally:
            self.simulation.replay(undone, tick)

    def latest_changes(
        self, entity: int | None, unfinished: Mark | None = None
    ) -> Iterator[tuple[int, Change]]:
        """An entity's changes with their ticks, newest first. None stands for the resources.

        Earlier spans give only each field's last. `unfinished` is the start of a tick in progress.
        """
        journal = self.world.journal
        starts = [*self._starts, unfinished.length] if unfinished else self._starts
        first_tick = self.world.tick - len(starts)
        for index, change in journal.newest_first(entity):
            yield first_tick + bisect_right(starts, index), change
        for changes, ticks in reversed(self._checkpoints[: first_tick // SPAN]):
            for index, change in changes.newest_first(entity):
                yield ticks[index], change

    def _intervene_again(self) -> set[int]:
        start = len(self.world.journal)
        for intervention in self.interventions.get(self.world.tick, ()):
            intervention.apply(self.world)
        return self.world.journal.entities(start)

    def _drop_future(self, tick: int) -> None:
        self._may_have_future = False
        del self.inputs[tick:]
        del self._checkpoints[tick // SPAN :]
        for by_tick in (self.interventions, self.refused):
            for later in [when for when in by_tick if when > tick]:
                del by_tick[later]
        self.edition += 1

    def _close_span(self) -> None:
        first_tick = self.world.tick - SPAN
        if len(self._checkpoints) == first_tick // SPAN:
            changes, places = self.world.journal.squashed()
            ticks = [first_tick + bisect_right(self._starts, place) for place in places]
            self._checkpoints.append(Checkpoint(changes, ticks))
        self.world.journal.cut()
        self._starts.clear()
