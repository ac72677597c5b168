"""Standing at any call of a tick, even in the middle of a move."""

from bisect import bisect_left
from contextlib import suppress
from typing import cast

from components.values import Direction
from game.debugger.source import Place, RefusingLines, place_of_class
from game.debugger.tick_log import Entry, TickLog, log_next_tick
from game.play.session import Session
from resources.events import Refusal
from resources.journal import Journal


class Stepper:
    """Keeps the log of the tick in question, and puts the game at any of its entries.

    Whole systems really run. Inside one, the game shows the log's changes as far as the entry.
    """

    def __init__(self, session: Session) -> None:
        self._session, self._world = session, session.world
        self._log: TickLog | None = None
        self._logged_for: object = None
        self._is_redo = False
        self._inside: Entry | None = None

    @property
    def log(self) -> TickLog | None:
        """Of the tick that is under way, or has just raised or been refused, or else the last."""
        session, world = self._session, self._world
        moment = world.tick, session.history.edition, self._attempt()
        if not session.unfinished and moment != self._logged_for:
            self._logged_for, self._log = moment, self._make_log()
        return self._log

    @property
    def cursor(self) -> int:
        """The index of the last entry that has happened: -1 before the first."""
        session, entries = self._session, self.log.entries if self.log else []
        if not session.unfinished:
            return len(entries) - 1
        if self._inside and self.is_inside:
            return entries.index(self._inside)
        return bisect_left(entries, session.systems_run, key=lambda entry: entry.slot) - 1

    @property
    def is_inside(self) -> bool:
        """Whether the game stands part of the way through a system."""
        session, entry = self._session, self._inside
        return bool(entry and session.unfinished and entry.slot == session.systems_run)

    def begin(self, letter: str = "w", redo: bool = False) -> None:
        """Stop before the first system of a tick, given as to `Session.next_input`."""
        session = self._session
        if (code := session.next_input(letter, redo)) is not None:
            self._log, self._logged_for = log_next_tick(session.simulation, code), None
            self._is_redo, self._inside = redo, None
            session.begin_tick(code, redo)

    def go_to(self, index: int) -> None:
        """Show the game as it is after this entry of the log."""
        session, log = self._session, self.log
        if log is None:
            return
        entry = log.entries[index]
        if not session.unfinished:
            self._is_redo, self._logged_for = log.tick == self._world.tick, None
            session.seek(log.tick - 1)
        if not session.unfinished or session.systems_run > entry.slot:
            session.begin_tick(log.code, self._is_redo)
        while session.unfinished and session.systems_run < entry.slot:
            session.step_system()
        if start := session.unfinished:
            session.preview(Journal())
            made = len(session.simulation.journal) - start.length
            session.preview(Journal(log.changes[made : entry.end]))
            self._inside = entry

    def _attempt(self) -> int | None:
        """The code of a tick that was tried from here and came to nothing."""
        session, world = self._session, self._world
        if session.failed_input is not None or not (world.turns and world.refusal):
            return session.failed_input
        return next(reversed(session.history.refused.get(world.tick, b"")), None)

    def _make_log(self) -> TickLog | None:
        simulation, history = self._session.simulation, self._session.history
        if (code := self._attempt()) is not None:
            log = log_next_tick(simulation, code)
            if not log.is_accepted:  # Or an edit has cleared the way since.
                return log
        if not (tick := self._world.tick):
            return None
        with simulation.looking_ahead(), history.before_last_tick():
            return log_next_tick(simulation, history.inputs[tick - 1])


def refusing_line(session: Session, refusal: Refusal) -> Place | None:
    """The line that refuses this move, or if it would now be allowed, the system's first."""
    world, lines = session.world, RefusingLines()
    with world, lines.watching(), suppress(Exception):  # The mover is gone, or a mod raises.
        for may_push in (True, False) if refusal.movers else ():
            if not lines.of(refusal):
                session.pipeline.plan(
                    refusal.movers[0], cast(Direction, refusal.direction), may_push
                )
    if not lines.of(refusal) and world.turns and not session.unfinished:
        # It came later in the turn, as for a slide that would never end.
        for code in session.history.refused.get(world.tick, b""):
            entries = log_next_tick(session.simulation, code).entries
            if found := next((e.place for e in entries if e.refusal == refusal), None):
                return found
    system = world.catalogue.systems.get(refusal.system)
    return lines.of(refusal) or (place_of_class(system) if system else None)
