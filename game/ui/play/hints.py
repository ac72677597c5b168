"""Hints, and the warning that a position can no longer be won."""

from collections.abc import Callable, Iterator
from itertools import groupby
from typing import TYPE_CHECKING

from game.play.players import lead_player
from game.play.session import MOVE_CODES, MOVE_CONTROLS, Session
from game.solver.answer import DeadEnd, Failure, Hint
from game.solver.hint_client import HintClient

if TYPE_CHECKING:  # The solver is imported when it is first needed, to keep the launch short.
    from game.solver.deadlock.watch import ReachWatch

_THINKING_TIME = 0.3  # Seconds without a move before a position is worth examining.


class Hints:
    """A session's current hint and dead-end warning. The searching is done in another process."""

    def __init__(self, session: Session, refuse: Callable[[str], None]) -> None:
        self.hint = ""  # Moves, from the present position.
        self.hint_cells: list[int] = []  # Where the player is, and will be after each.
        self.hint_pending = False
        self._refuse = refuse
        self._client = HintClient()
        self.follow(session)

    def follow(self, session: Session) -> None:
        self.dead_end = ""  # Why the level cannot be won from here.
        self.last_winnable: int | None = None
        self.stranded_cell: int | None = None
        self._session = session
        self._watch: ReachWatch | None = None
        self._position = self._present()
        self._dead_inputs: bytes | None = None
        self._until_examined: float | None = _THINKING_TIME if session.world.tick else None
        self._drop_question()

    def ask_hint(self) -> str:
        """The hint, if one is showing. Otherwise start to work one out."""
        self._notice_moves()
        if not (self.hint or self.hint_pending):
            self.hint_pending, self._until_examined = True, None
            self._client.ask_hint(self._session)
        return self.hint

    def stops(self) -> Iterator[tuple[int, str, int]]:
        """The hint's waits and actions: the cell, the letter, and how many there are in a row."""
        for (letter, cell), run in groupby(zip(self.hint.lower(), self.hint_cells, strict=False)):
            if letter not in "lurd":
                yield cell, letter, len(list(run))

    def update(self, seconds: float, warn: bool) -> None:
        session = self._session
        if session.unfinished:  # The debugger has stopped in the middle of a tick.
            return
        if not session.world.turns:
            self._watch_real_time(warn)
            return
        self._notice_moves()
        if self._until_examined is not None:
            self._until_examined -= seconds
            if self._until_examined <= 0:
                self._until_examined = None
                if warn and self._can_be_won() and not (self.hint or self.dead_end):
                    self._client.ask_dead_end(session)
        self._take_reply(self._client.poll())

    def close(self) -> None:
        self._client.close(wait=False)

    def _can_be_won(self) -> bool:
        world = self._session.world
        is_playing = world.tally.status == "playing"
        return is_playing and bool(world.rules.win) and world.is_on("win_check")

    def _present(self) -> tuple[bytes, int]:
        """The inputs so far, and a count of the debugger's changes."""
        session = self._session
        if not session.world.turns:
            return b"", 0
        tick, history = session.world.tick, session.history
        changes = sum(len(each) for when, each in history.interventions.items() if when <= tick)
        return bytes(history.inputs[:tick]), changes

    def _notice_moves(self) -> None:
        (before, changes_before), (inputs, changes) = self._position, self._present()
        if (before, changes_before) == (inputs, changes):
            return
        self._position = inputs, changes
        unedited = changes == changes_before
        planned = before + bytes(MOVE_CODES[letter] for letter in self.hint.lower())
        taken = len(inputs) - len(before)
        hint, cells = self.hint[taken:], self.hint_cells[taken:]
        self._drop_question()
        if unedited and taken > 0 and planned.startswith(inputs) and hint:
            self.hint, self.hint_cells = hint, cells
        # What follows from a lost position is lost too, so the warning need not flicker.
        is_lost = self._dead_inputs is not None and inputs.startswith(self._dead_inputs)
        if not (unedited and is_lost):
            self.dead_end, self._dead_inputs = "", None
        self._until_examined = _THINKING_TIME

    def _drop_question(self) -> None:
        self._client.cancel()
        self.hint, self.hint_cells, self.hint_pending = "", [], False

    def _take_reply(self, reply: object) -> None:
        match reply:
            case Hint(result="solved"):
                self.hint, self.hint_cells = reply.moves, self._route(reply.moves)
                self._session.hinted = True
            case Hint(result="unsolvable") | DeadEnd(dead=True):
                self.dead_end = "This can no longer be won."
                self.last_winnable, self._dead_inputs = reply.last_winnable, self._position[0]
            case Hint():
                self._refuse("No hint was found in time.")
            case Failure() if self.hint_pending:
                self._refuse(reply.message)
        if reply is not None:
            self.hint_pending = False

    def _route(self, moves: str) -> list[int]:
        simulation, world = self._session.simulation, self._session.world
        cells: list[int] = []
        with simulation.looking_ahead():
            for letter in [None, *moves.lower()]:
                if letter:
                    simulation.step(*MOVE_CONTROLS[letter])
                player = lead_player(world)
                cells += cells[-1:] if player is None else [world.cells[player]]
        return cells

    def _watch_real_time(self, warn: bool) -> None:
        from game.solver.deadlock.watch import ReachWatch

        stranded = None
        if warn and self._can_be_won():
            self._watch = self._watch or ReachWatch(self._session)
            stranded = self._watch.update()
        self.dead_end = f"{stranded.reason}." if stranded else ""
        self.stranded_cell = stranded.cell if stranded else None
        self.last_winnable = stranded.last_winnable if stranded else None
