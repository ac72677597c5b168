"""One tick, call by call: the real systems play it while their hooks are wrapped."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from components.values import Direction
from game.debugger.narration import Narrator
from game.debugger.observing import Examine, around_hooks, around_plans
from game.debugger.source import (
    Failure,
    Place,
    RefusingLines,
    failure_of,
    place_of_asker,
    place_of_hook,
)
from game.play.history import CONTROLS
from resources.events import Event, Refusal
from resources.grid import OFF_BOARD
from resources.journal import Change
from systems.engine.plan import Plan, Step
from systems.engine.scheduler import Hook
from systems.engine.simulation import Simulation

MOST_ENTRIES = 3000  # Past this, a system's hooks are left inside its own entry.
_STEP_HOOKS = ("aim_step", "route", "expand", "veto")
_HOOKS = ("process", *_STEP_HOOKS, "commit", "react", "hear", "apply")
_MOST_MOVERS = 40


class Mover(NamedTuple):
    """A `Step` as it stood. Until it is routed, its target is its origin."""

    entity: int
    origin: int
    target: int
    direction: Direction
    optional: int | None
    via: tuple[int, ...]


class Sketch(NamedTuple):
    """A plan as it stood."""

    steps: list[Mover]
    cleared: tuple[int, ...]
    subject: int | None  # The mover that the hook was asked about.


@dataclass(eq=False)
class Entry:
    """One call, or the part of it between two calls that it made."""

    phase: str  # A hook's name, or "plan", "again" or "verdict".
    system: str
    words: str
    depth: int
    slot: int  # How many of the tick's systems had run before.
    place: Place | None = None
    sketch: Sketch | None = None
    refusal: Refusal | None = None
    changes: list[Change] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # The changes and then the events, in words.
    end: int = 0  # How many of the tick's changes have been made once it is done.
    is_idle: bool = True  # Nothing came of it, or of any call that it made.


@dataclass
class TickLog:
    """All that a tick did, or would have done before it was refused or raised."""

    tick: int
    code: int
    entries: list[Entry] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)
    is_accepted: bool = False
    refusal: Refusal | None = None
    failure: Failure | None = None


def log_next_tick(simulation: Simulation, code: int) -> TickLog:
    """Play the controls with this code, and take them back."""
    recorder, world = _Recorder(simulation, code), simulation.world
    with (
        simulation.looking_ahead(),
        around_hooks(simulation.scheduler, recorder.wrap),
        around_plans(simulation.pipeline, recorder.examine),
        recorder.lines.watching(),
    ):
        try:
            recorder.log.is_accepted = simulation.step(*CONTROLS[code])
        except Exception as error:
            recorder.log.failure = failure_of(error)
        return recorder.finish(world.refusal)


class _Recorder:
    """Cuts the journal and the events into entries, wherever a call begins or ends."""

    def __init__(self, simulation: Simulation, code: int) -> None:
        self._world = world = simulation.world
        self.log, self.lines = TickLog(world.tick + 1, code), RefusingLines()
        self._systems = {system.name: system for system in simulation.scheduler.systems}
        self._narrator = Narrator(world)
        self._start, self._events_read, self._slot = len(simulation.journal), 0, -1
        self._journal = simulation.journal
        self._calls: list[Entry] = []  # Those that have not returned, outermost first.
        self._examined: Plan | None = None  # The plan whose hooks are being noted.
        self._routed: set[Step] = set()
        self._uncommitted: dict[Plan, list[Entry]] = {}

    def wrap(self, system: str, hook: Hook) -> Hook:
        owner = self._systems[system]
        phase = next(name for name in _HOOKS if getattr(owner, name, None) == hook)

        def noted(*arguments: Any) -> Any:
            if phase in _STEP_HOOKS:
                is_noted = arguments[0] is self._examined and self._has_room
                return self._ask(system, phase, hook, *arguments) if is_noted else hook(*arguments)
            if phase != "process" and not self._has_room:
                return hook(*arguments)
            self._slot += phase == "process"
            with self._call(phase, system, self._subject(phase, *arguments)) as entry:
                entry.place = place_of_hook(hook)
                if phase in ("commit", "react"):
                    entry.sketch, entry.depth = _sketch(arguments[0]), entry.depth + 1
                    self._uncommitted.pop(arguments[0], None)
                return hook(*arguments)

        return noted

    def examine(self, examine: Examine, plan: Plan) -> Step | None:
        first, entries, name = plan.steps[0], self.log.entries, self._narrator.name
        if not (self._calls and self._has_room) or first.origin != self._world.cells[first.entity]:
            return examine(plan)  # A path search asks about cells where nobody stands.
        differences = ["by the other route"] * plan.is_fallback
        differences += (f"without {name(entity)}" for entity in plan.left_behind)
        words = ", ".join([f"{name(first.entity)} {first.direction}", *differences])
        outer, self._examined = self._examined, plan
        try:
            with self._call("again" if differences else "plan", self._calls[-1].system, words) as e:
                e.place, e.sketch, begin = place_of_asker(), _sketch(plan), len(entries) - 1
                refused = examine(plan)
                self._give_verdict(plan, refused)
        finally:
            self._examined = outer
        if plan.refusal is None:
            self._uncommitted[plan] = entries[begin:]
        return refused

    def finish(self, refusal: Refusal | None) -> TickLog:
        log = self.log
        for entries in self._uncommitted.values():
            entries[-1].words += ", but only asked"
            for entry in entries:
                entry.is_idle = not entry.notes
        if refusal and log.entries and all(e.refusal is not refusal for e in log.entries):
            last = self._add("verdict", refusal.system, f"refuses: {refusal.reason}")
            last.refusal, last.place, last.is_idle = refusal, self.lines.of(refusal), False
        log.refusal = refusal
        busy_below = 0  # Going backwards, the depth of the last entry that was not idle.
        for entry in reversed(log.entries):
            if not entry.is_idle or entry.depth < busy_below:
                entry.is_idle, busy_below = False, entry.depth
        return log

    @property
    def _has_room(self) -> bool:
        return len(self.log.entries) < MOST_ENTRIES

    def _ask(self, system: str, phase: str, hook: Hook, plan: Plan, step: Step) -> Any:
        """Call a hook about one step, and say what it did to the plan."""
        name, cell = self._narrator.name, self._narrator.cell
        if phase != "aim_step" and step not in self._routed:
            self._routed.add(step)
            words = f"{name(step.entity)} heads for {cell(step.target)}"
            entry = self._add("route", "", words)
            entry.sketch, entry.is_idle = _sketch(plan, step), False
            entry.place = place_of_hook(type(self._systems[system].pipeline)._examine)
        direction, target = step.direction, step.target
        movers, cleared = len(plan.steps), len(plan.cleared)
        with self._call(phase, system, name(step.entity)) as entry:
            entry.place, entry.sketch = place_of_hook(hook), _sketch(plan, step)
            answer = hook(plan, step)
            did = [f"turns {step.direction}"] * (step.direction != direction)
            if step.target != target:
                did += ["leaves" if step.target == OFF_BOARD else f"goes to {cell(step.target)}"]
            for added in plan.steps[movers:]:
                optional = " if it can" * (added.optional == added.entity)
                did.append(f"brings {name(added.entity)}{optional}")
            did += (f"clears {name(entity)}" for entity in plan.cleared[cleared:])
            did += ["is refused"] * bool(answer and phase in ("route", "veto"))
            if did:
                entry.words += f" {', '.join(did)}"
                entry.sketch, entry.is_idle = _sketch(plan, step), False
            return answer

    def _give_verdict(self, plan: Plan, refused: Step | None) -> None:
        refusal, asked = plan.refusal, self.log.entries[-1]
        words = f"refuses: {refusal.reason}" if refusal else "allowed"
        entry = self._add("verdict", refusal.system if refusal else "", words)
        entry.sketch, entry.refusal, entry.is_idle = _sketch(plan, refused), refusal, False
        entry.place = self.lines.of(refusal) if refusal else self._calls[-1].place
        if refusal and asked.words.endswith("is refused"):
            asked.place = entry.place

    def _subject(self, phase: str, about: Any = None) -> str:
        if phase == "hear":
            return str(about.name)
        if phase == "apply":
            return f"{type(about.effect).__name__} of {about.kind.name} {about.entity}"
        return ""

    @contextmanager
    def _call(self, phase: str, system: str, words: str) -> Iterator[Entry]:
        self._collect()
        entry = self._add(phase, system, words)
        self._calls.append(entry)
        try:
            yield entry
        except Exception as error:
            self._collect()
            if not any(each.phase == "error" for each in self.log.entries[-1:]):
                failure = failure_of(error)
                raised = self._add("error", system, failure.message)
                raised.place, raised.is_idle = next(reversed(failure.frames), entry.place), False
                raised.sketch = entry.sketch
            raise
        else:
            self._collect()
        finally:
            self._calls.pop()

    def _add(self, phase: str, system: str, words: str) -> Entry:
        depth = self._calls[-1].depth + 1 if self._calls else 0
        entry = Entry(phase, system, words, depth, self._slot, end=len(self.log.changes))
        self.log.entries.append(entry)
        return entry

    def _collect(self) -> None:
        """Give what has happened since the last cut to the call that is running."""
        log, narrator = self.log, self._narrator
        if not self._calls:
            return
        changes = list(self._journal.since(self._start + len(log.changes)))
        events = self._world.events[self._events_read :]
        if not (changes or events):
            return
        entry = call = self._calls[-1]
        if call is not log.entries[-1]:
            entry = self._add(call.phase, call.system, "goes on")
            entry.place, entry.sketch = call.place, call.sketch
        log.changes += changes
        self._events_read += len(events)
        entry.changes += changes
        entry.events += events
        entry.notes += [*narrator.changes(changes), *map(narrator.event, events)]
        entry.end, entry.is_idle = len(log.changes), False


def _sketch(plan: Plan, subject: Step | None = None) -> Sketch:
    """Of a long plan, the part around the subject. The whole would take quadratic memory."""
    steps = plan.steps
    if len(steps) > _MOST_MOVERS:
        first = max(0, steps.index(subject) - _MOST_MOVERS // 2) if subject in steps else 0
        steps = steps[first : first + _MOST_MOVERS]
    movers = [Mover(s.entity, s.origin, s.target, s.direction, s.optional, s.via) for s in steps]
    return Sketch(movers, plan.cleared, subject.entity if subject else None)
