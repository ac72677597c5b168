"""Watches a mod's code as a game is played, and names the line that breaks undo or replay."""

import inspect
import sys
from collections import Counter
from collections.abc import Hashable, Iterator, Mapping
from contextlib import contextmanager
from types import FrameType
from typing import Any, NamedTuple

from game.checker.finding import Finding
from game.checker.fingerprints import differences, outside_print, world_print
from game.play.session import Session
from resources.events import Event
from resources.journal import Fields
from systems.engine.system import System

Place = tuple[str, int]
_ONLY_ASK = ("aim_step", "route", "expand", "veto", "awake")


class _Before(NamedTuple):
    """How things stood as a line began."""

    place: Place
    writes: int
    world: Mapping[str, Hashable]
    outside: Mapping[str, Hashable]


class Watcher:
    """Compares everything before and after a line of a mod, the 1st, 2nd, 4th... time it runs."""

    def __init__(self, modules: Mapping[str, Mapping[str, Any]]) -> None:
        self.found: dict[Place, Finding] = {}
        self.raised: set[str] = set()
        self.ran: set[type] = set()  # The systems that did anything.
        self._modules = modules
        self._runs: Counter[Place] = Counter()
        self._before: _Before | None = None
        self._writes = 0

    @contextmanager
    def watching(self, session: Session) -> Iterator[None]:
        self._world = world = session.world
        self._systems = session.simulation.scheduler.systems
        journal, record, tracer = world.journal, world.journal.record, sys.gettrace()

        def check_and_record(change: Fields) -> None:
            self._check_write(change)
            record(change)

        if self._modules:
            journal.record, world.events = check_and_record, _Events(self)
            sys.settrace(self._on_call)
        try:
            yield
        finally:
            sys.settrace(tracer)
            journal.record, world.events, self._before = record, list(world.events), None

    def check_event(self, event: Event) -> None:
        self.raised.add(event.name)
        self._check_asking(f"raises {event.name!r}")

    def _check_write(self, change: Fields) -> None:
        _, _, component, field, _, after = change
        self._writes += 1
        self._check_asking(f"changes {component.__name__}")
        for name, value in [(field, after)] if field else (after or {}).items():
            if not _is_immutable(value) and (place := self._place_of(sys._getframe())):
                given = f"{component.__name__}.{name} is given a {type(value).__name__}"
                self._report(place, f"{given}, which undo cannot restore: use a tuple")

    def _check_asking(self, deed: str) -> None:
        wins = {getattr(test, "__code__", None) for test in self._world.catalogue.wins.values()}
        for frame in _stack(sys._getframe()):
            code = frame.f_code
            if code.co_filename not in self._modules:
                continue
            if code in wins or (code.co_name in _ONLY_ASK and _system_in(frame)):
                reason = "is also asked about moves that are never made"
                reason = "only answers a question" if code.co_name not in _ONLY_ASK[:4] else reason
                text = f"`{code.co_name}` {deed}, but it {reason}: do that in `react` or `process`"
                self._report(self._place_of(sys._getframe()) or (code.co_filename, 0), text)
                return

    def _on_call(self, frame: FrameType, _event: str, _value: object) -> Any:
        if frame.f_code.co_filename not in self._modules:
            return None
        if frame.f_code.co_name != "awake" and (system := _system_in(frame)):
            self.ran.update(type(system).__mro__)
        return self._on_line

    def _on_line(self, frame: FrameType, event: str, _value: object) -> Any:
        if event in ("line", "return"):
            self._end_line()
            # After a return, the rest of the caller's line runs.
            if place := self._place_of(frame if event == "line" else frame.f_back):
                self._begin_line(place)
        return self._on_line

    def _begin_line(self, place: Place) -> None:
        self._runs[place] += 1
        if self._runs[place].bit_count() == 1 and place not in self.found:
            self._before = _Before(place, self._writes, world_print(self._world), self._outside())

    def _end_line(self) -> None:
        before, self._before = self._before, None
        if before is None:
            return
        for name in differences(before.outside, self._outside())[:1]:
            text = f"this keeps state in {name}, which undo cannot restore: use a component"
            self._report(before.place, text)
        if before.writes == self._writes:
            for name in differences(before.world, world_print(self._world))[:1]:
                advice = "use the world's `set`, `add`, `remove`, `spawn` or `destroy`"
                self._report(before.place, f"this changes {name} behind undo's back: {advice}")

    def _outside(self) -> Mapping[str, Hashable]:
        return outside_print(self._world, self._systems, self._modules.values())

    def _place_of(self, frame: FrameType | None) -> Place | None:
        """The innermost line of a mod, from this frame outward."""
        in_mods = (each for each in _stack(frame) if each.f_code.co_filename in self._modules)
        return next(((each.f_code.co_filename, each.f_lineno) for each in in_mods), None)

    def _report(self, place: Place, text: str) -> None:
        self.found.setdefault(place, Finding(*place, text))


class _Events(list[Event]):
    """A tick's events, which a watcher sees as they are raised."""

    def __init__(self, watcher: Watcher) -> None:
        self._watcher = watcher

    def append(self, event: Event) -> None:
        self._watcher.check_event(event)
        super().append(event)


def _stack(frame: FrameType | None) -> Iterator[FrameType]:
    while frame:
        yield frame
        frame = frame.f_back


def _system_in(frame: FrameType) -> System | None:
    """The `self` of a system's method."""
    arguments = inspect.getargvalues(frame)
    first = arguments.locals.get(arguments.args[0]) if arguments.args else None
    return first if isinstance(first, System) else None


def _is_immutable(value: object) -> bool:
    if isinstance(value, tuple):
        return all(map(_is_immutable, value))
    return isinstance(value, Hashable)
