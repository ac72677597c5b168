"""Things to stop at, as they happen or anywhere in a game's history."""

from collections.abc import Generator, Iterable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from typing import NamedTuple

from components.values import Direction
from game.debugger.narration import Narrator
from game.debugger.observing import Examine, around_plans
from game.debugger.rerun import check_room_for_copy
from game.debugger.tick_log import Entry, TickLog
from game.formats.text import plain_line
from game.play import history
from game.play.session import Session
from resources.events import Event, Refusal
from resources.journal import Change
from systems.engine.plan import Plan, Step
from systems.engine.simulation import Simulation

Happening = Change | Event | Refusal


@dataclass(frozen=True)
class OnChange:
    """A component is changed, added or removed. With no `entity`, it is anyone's or a resource."""

    component: str
    entity: int | None = None

    def matches(self, what: Happening) -> bool:
        if not isinstance(what, Change):
            return False
        return what.component.__name__ == self.component and self.entity in (None, what.entity)


@dataclass(frozen=True)
class OnEvent:
    """The event of this name happens, or with no name, any."""

    name: str = ""

    def matches(self, what: Happening) -> bool:
        return isinstance(what, Event) and self.name in ("", what.name)


@dataclass(frozen=True)
class OnRefusal:
    """This system, or any, refuses the player's move, or with `any_plan`, whatever is asked."""

    system: str = ""
    any_plan: bool = False

    def matches(self, what: Happening) -> bool:
        return isinstance(what, Refusal) and self.system in ("", what.system)


Breakpoint = OnChange | OnEvent | OnRefusal


def is_met(breakpoint: Breakpoint, entry: Entry, log: TickLog) -> bool:
    """Whether this is a call that the breakpoint stops for."""
    counts = entry.refusal is log.refusal or getattr(breakpoint, "any_plan", False)
    refusals = [entry.refusal] if entry.refusal and counts else []
    happenings: list[Happening] = [*entry.changes, *entry.events, *refusals]
    return any(map(breakpoint.matches, happenings))


class Hit(NamedTuple):
    """A breakpoint that was met."""

    breakpoint: Breakpoint
    tick: int  # Where the game then stands. A refused turn takes none.
    words: str
    refused: int | None  # The code of that turn.


class Watch:
    """Runs a simulation's ticks in place of `Simulation.step`, and notes the last one's hit."""

    def __init__(self, simulation: Simulation, breakpoints: Sequence[Breakpoint]) -> None:
        self._simulation, self._world = simulation, simulation.world
        self._breakpoints = breakpoints
        self._asked: list[Refusal] = []
        self.hit: Hit | None = None

    def step(self, pressed: Direction | None, held: Direction | None, action: str) -> bool:
        simulation, world = self._simulation, self._world
        self.hit = None
        if world.tally.status != "playing":
            return False
        # In real time a key that is held against a wall is refused in every tick. That is one stop.
        ongoing = None if world.turns else world.refusal
        self._asked.clear()
        listens = any(isinstance(each, OnRefusal) and each.any_plan for each in self._breakpoints)
        with around_plans(simulation.pipeline, self._examine) if listens else nullcontext():
            is_accepted = simulation.step(pressed, held, action)
        for breakpoint in self._breakpoints:
            if what := next(filter(breakpoint.matches, self._among(breakpoint, ongoing)), None):
                code = None if is_accepted else history.CODES[pressed, held, action]
                self.hit = Hit(breakpoint, world.tick, self._words(what), code)
                break
        return is_accepted

    def _among(self, breakpoint: Breakpoint, ongoing: Refusal | None) -> Iterable[Happening]:
        simulation, world = self._simulation, self._world
        if isinstance(breakpoint, OnChange):
            return simulation.journal.since(simulation.tick_start)
        if isinstance(breakpoint, OnEvent):
            return world.events
        refusals = [world.refusal, *self._asked * breakpoint.any_plan]
        return [each for each in refusals if each and each != ongoing]

    def _examine(self, examine: Examine, plan: Plan) -> Step | None:
        refused, first = examine(plan), plan.steps[0]
        if plan.refusal and first.origin == self._world.cells[first.entity]:
            self._asked.append(plan.refusal)
        return refused

    def _words(self, what: Happening) -> str:
        narrator, simulation = Narrator(self._world), self._simulation
        changes = list(simulation.journal.since(simulation.tick_start))
        narrator.changes(changes)  # It learns the names of those that are gone.
        if isinstance(what, Refusal):
            mover = f"{narrator.name(what.movers[0])} " if what.movers else ""
            return plain_line(f"{what.system} refuses {mover}{what.direction}: {what.reason}")
        if isinstance(what, Event):
            return narrator.event(what)
        return f"{narrator.changes([what])[0]}, by {what.system}"


Search = Generator[float, None, Hit | None]  # It yields the share that is done, after each tick.


def search(
    session: Session, breakpoints: Sequence[Breakpoint], backwards: bool, here: Hit | None = None
) -> Search:
    """The nearest hit before or after the present, which is the hit `here` if it stands at one.

    It plays a copy of the game, a span of ticks at a time, so the cost is that of the distance.
    """
    check_room_for_copy(session.level)
    now = session.world.tick
    # A tick's refused turns come after the tick itself, in the order in which they were tried.
    tried = [None, *session.history.refused.get(now, ())]
    present = (now, tried.index(here.refused) if here and here.refused in tried else 0)
    if session.unfinished:
        now, present = now - 1, (now - 1, len(history.CONTROLS))
    copy = Session(session.level, session.seed, session.disabled, session.first_score)
    copy.history.follow(session.history)
    watch, length = Watch(copy.simulation, tuple(breakpoints)), session.length
    for tick in range(0, now - 1, history.SPAN):
        copy.history.seek(tick)
        yield 0
    first = max(0, now - 2) // history.SPAN * history.SPAN
    starts = (
        range(first, -1, -history.SPAN) if backwards else range(first, length + 1, history.SPAN)
    )
    for done, start in enumerate(starts):
        found = None
        for moment, hit in _span(copy, watch, start, now if backwards else length):
            if hit and backwards and moment < present:
                found = hit
            elif hit and not backwards and moment > present:
                session.history.share_checkpoints(copy.history)  # Of a replay not yet played.
                return hit
            yield done / len(starts)
        if found:
            return found
    return None


def _span(
    copy: Session, watch: Watch, start: int, last: int
) -> Iterable[tuple[tuple[int, int], Hit | None]]:
    """Each tick and refused turn after a checkpoint, with its hit.

    A span's first tick belongs to the span before, which knows if its refusal is a new one.
    """
    world, timeline = copy.world, copy.history
    timeline.seek(start)
    world.refusal = None
    while True:
        if start == 0 or world.tick > start + 1:
            if world.tick:
                yield (world.tick, 0), watch.hit
            for number, code in enumerate(timeline.refused.get(world.tick, ()), 1):
                with copy.simulation.looking_ahead():
                    is_accepted = watch.step(*history.CONTROLS[code])
                yield (world.tick, number), None if is_accepted else watch.hit
        if world.tick >= min(last, start + history.SPAN + 1, copy.length):
            return
        with world:
            timeline.redo(watch)
