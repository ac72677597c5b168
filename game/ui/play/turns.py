"""The player's controls in a turn-based level."""

from collections import deque
from typing import NamedTuple

from components import Ghost, Gives, Moves, Timer
from game.play.recording import Recording, record
from game.play.session import Session
from game.ui.input.actions import Action
from game.ui.input.events import Press
from game.ui.play.controller import Controller, KeyHint, fresh_start
from game.ui.play.timestep import Timestep

_WALK_RATE = 24  # Moves a second,
_LONGEST_WALK = 1.5  # or faster, to be done in this many seconds,
_FASTEST_WALK = 10_000  # but a paste of millions must not freeze the window.


class _Attempt(NamedTuple):
    """A game that was left by a restart, with its undo groups."""

    recording: Recording
    groups: dict[int, int]
    hinted: bool


class TurnController(Controller):
    """Moves, undo and redo. A key is played as it arrives, so none is lost to an animation."""

    def __init__(self, session: Session, timestep: Timestep) -> None:
        super().__init__(session, timestep)
        self._walk: deque[str] = deque()
        self._walk_rate = 0.0
        self._walk_start = 0
        self._groups: dict[int, int] = {}  # The first and last tick of moves that undo as one.
        self._earlier: list[_Attempt] = []  # Left by a restart, and reached again by undo.
        self._later: list[_Attempt] = []

    @property
    def busy(self) -> bool:
        return bool(self._walk)

    def key_hints(self) -> list[KeyHint]:
        is_restless = any(map(self.session.world.count, (Ghost, Gives, Moves, Timer)))
        wait = [(Action.WAIT, "Wait")] if is_restless else []
        others = [(Action.RESTART, "Restart"), (Action.HINT, "Hint"), (Action.REDO, "Redo")]
        return [(Action.UNDO, "Undo"), *wait, *others]

    def on_press(self, press: Press) -> bool:
        if press.direction or press.means(Action.WAIT):
            self.finish_walk()
            self._move(press.direction or "w")
        elif press.letter:
            if not press.repeat:
                self.finish_walk()
                self._move(press.letter)
        elif self.leap(press):
            pass
        elif press.means(Action.UNDO):
            self.undo(across_restart=not press.repeat)
        elif press.means(Action.REDO):
            self.redo(across_restart=not press.repeat)
        elif press.means(Action.RESTART):
            self.restart()
        else:
            return False
        return True

    def update(self, seconds: float) -> None:
        if self._walk:
            self._walk_on(self.timestep.advance(seconds, self._walk_rate))

    def step(self) -> None:
        if self._walk:
            self._walk_on(1)
        else:
            self._move("w")

    def walk(self, moves: str) -> None:
        """Play several moves, quickly enough to follow. One undo takes them all back."""
        self.finish_walk()
        self._walk.extend(moves.lower())
        self._walk_rate = min(_FASTEST_WALK, max(_WALK_RATE, len(moves) / _LONGEST_WALK))
        self._walk_start = self.session.world.tick
        self._walk_on(1)

    def finish_walk(self) -> None:
        self._walk_on(_FASTEST_WALK)
        self._walk.clear()

    def hold(self) -> None:
        self._walk.clear()

    def take(self, session: Session) -> None:
        self._groups = {}
        super().take(session)

    def undo(self, across_restart: bool = True) -> None:
        self.hold()
        tick = self.session.world.tick
        if tick:
            starts = (first for first, last in self._groups.items() if last == tick)
            self.session.seek(next(starts, tick - 1))
        elif self._earlier and across_restart:
            self.session.seek(self.session.length)
            self._later.append(self._attempt())
            self._resume(self._earlier.pop())
        else:
            return
        self.sounds.append("undo")

    def redo(self, across_restart: bool = True) -> None:
        self.finish_walk()
        tick = self.session.world.tick
        if tick < self.session.length:
            if self.session.runner is self.session.simulation:  # Breakpoints must see each move.
                self.session.seek(self._groups.get(tick, tick + 1) - 1)
            self.session.advance()
        elif self._later and across_restart:
            self._earlier.append(self._attempt())
            self._resume(self._later.pop())
            self.session.seek(0)

    def restart(self) -> None:
        if self.session.world.tick or self.session.assisted or self.session.hinted:
            self.jump(fresh_start(self.session, self.session.seed))
            self.sounds.append("undo")

    def jump(self, session: Session) -> None:
        """Go to another attempt at the level. Undo leads back through it to this one."""
        if self.session.world.tick:
            self._earlier.append(self._attempt())
        self._later.clear()
        self.take(session)

    def _move(self, letter: str) -> bool:
        tick = self.session.world.tick
        had_future = tick < self.session.length
        if not self.session.move(letter):
            return False
        self._later.clear()
        if had_future:
            self._groups = {first: last for first, last in self._groups.items() if last <= tick}
        return True

    def _walk_on(self, count: int) -> None:
        for _ in range(min(count, len(self._walk))):
            if not (self._walk and self._move(self._walk.popleft())):  # A breakpoint ends it.
                self._walk.clear()
                return
            self._groups[self._walk_start] = self.session.world.tick

    def _attempt(self) -> _Attempt:
        return _Attempt(record(self.session), self._groups, self.session.hinted)

    def _resume(self, attempt: _Attempt) -> None:
        # Lenient, as the level's file may have been saved since.
        session = attempt.recording.replay(self.session.level, lenient=True)
        session.hinted = attempt.hinted or self.session.hinted
        self.take(session)
        self._groups = attempt.groups
