"""The `Game` class that programs use."""

from collections.abc import Iterable
from operator import index
from typing import Any

from components.values import DIRECTIONS
from game.formats.moves import expand_moves
from game.levels.level import Level
from game.play.recording import record_timeline
from game.play.session import MOVE_CODES, Session
from game.play.snapshot import board_text, state_of

_PLAIN_MOVES = frozenset("lurdw")
_STEERING = {name: direction for direction in DIRECTIONS for name in (direction, direction[0])}


class Game:
    """One level being played, without a window. A call for the wrong pace raises ValueError."""

    def __init__(self, level: Level, seed: int | None = None, disabled: Iterable[str] = ()) -> None:
        """`seed` defaults to the level's. A broken level raises LevelError."""
        names = [disabled] if isinstance(disabled, str) else disabled
        self._session = Session(level, None if seed is None else index(seed), names)
        # Nothing draws this game, and holding many ghosts' plans sets the garbage collector off.
        self._session.pipeline.keeps_committed = False
        self._actions = level.catalogue.actions
        self._turns = level.pace == "turns"

    def move(self, moves: str) -> int:
        """Play moves up to the first refusal, win or loss, and return how many were accepted."""
        if not self._turns:
            raise ValueError("this level runs in real time: use steer() and tick(), not move()")
        play, accepted = self._session.play, 0
        with self._session.world:
            for letter in moves if moves in _PLAIN_MOVES else expand_moves(moves, self._actions):
                if not play(MOVE_CODES[letter]):
                    break
                accepted += 1
        return accepted

    def steer(self, direction: str | None) -> None:
        """Hold "l", "u", "r" or "d", or let go with None. Both between two ticks is a tap.

        An action's letter takes that action in the next tick, and leaves the held key as it is.
        """
        self._need_real_time("steer")
        if isinstance(direction, str) and direction in self._actions:
            self._session.action = direction
            return
        if direction is not None and str(direction).lower() not in _STEERING:
            raise ValueError(f"steer with 'l', 'u', 'r', 'd' or None, not {direction!r}")
        self._session.steer(None if direction is None else _STEERING[direction.lower()])

    def tick(self, ticks: int = 1) -> None:
        """Advance real time, which stops at a win or loss. A second is 60 ticks."""
        self._need_real_time("tick")
        self._session.run(_count(ticks))

    def undo(self, ticks: int = 1) -> None:
        """Go back, as far as the start. Switches and the held direction go back too."""
        self._session.seek(self._session.world.tick - _count(ticks))

    def redo(self, ticks: int = 1) -> None:
        """Go forward through what was undone."""
        self._session.seek(self._session.world.tick + _count(ticks))

    def set_system(self, name: str, on: bool) -> None:
        self._session.set_system(name, bool(on))

    def state(self) -> dict[str, Any]:
        """A fresh dictionary of JSON values."""
        return state_of(self._session.world)

    def __getstate__(self) -> dict[str, Any]:
        """The entities live in esper, where `pickle` cannot reach, so a copy is a replay."""
        session, world = self._session, self._session.world
        moment = world.tick, world.refusal, session.pressed, session.held, session.action
        return vars(self) | {"_session": (session.level, record_timeline(session), *moment)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        level, recording, tick, refusal, *controls = state["_session"]
        session = recording.replay(level)
        session.seek(tick)
        session.world.refusal = refusal
        session.pressed, session.held, session.action = controls
        session.pipeline.keeps_committed = False
        vars(self).update(state, _session=session)

    def __str__(self) -> str:
        return board_text(self._session.world, self._session.level)

    def _need_real_time(self, call: str) -> None:
        if self._turns:
            raise ValueError(f"this level runs in turns: use move(), not {call}()")


def _count(ticks: int) -> int:
    if index(ticks) < 0:
        raise ValueError(f"a number of ticks cannot be negative: {ticks}")
    return ticks
