"""The `Game` class that programs use."""

import os
from collections.abc import Callable, Hashable, Iterable
from contextlib import suppress
from copy import deepcopy
from operator import index
from pathlib import Path
from typing import Any, Generic, Self, TypeVar

from components.values import DIRECTIONS
from game.formats.moves import expand_moves
from game.levels.level import Level
from game.play.branches import SharedWorld
from game.play.queries import Point, cells_of, legal_moves
from game.play.recording import record_timeline
from game.play.session import MOVE_CODES, Session
from game.play.snapshot import board_text, state_from, state_of
from resources.errors import InputError

T = TypeVar("T")
_PLAIN_MOVES = frozenset("lurdw")
STEERING = {name: direction for direction in DIRECTIONS for name in (direction, direction[0])}


class _Read(Generic[T]):
    """As `property`, but a program that has an attribute of its own by this name keeps it."""

    def __init__(self, read: Callable[["Game"], T]) -> None:
        self._read, self.__doc__ = read, read.__doc__

    def __get__(self, game: "Game | None", _: type) -> T:
        return self if game is None else self._read(game)  # type: ignore[return-value]


class Game:
    """One level being played, without a window. A call for the wrong pace raises ValueError."""

    # The dictionary holds only what a program adds.
    __slots__ = ("__dict__", "__weakref__", "_actions", "_branch", "_shared", "_turns")

    def __init__(self, level: Level, seed: int | None = None, disabled: Iterable[str] = ()) -> None:
        """`seed` defaults to the level's. A broken level raises LevelError."""
        if isinstance(level, str | list | os.PathLike):
            raise TypeError("Game takes one level, as in Game(load(path)[0])")
        names = [disabled] if isinstance(disabled, str) else disabled
        self._take(Session(level, None if seed is None else index(seed), names))

    def move(self, moves: str) -> int:
        """Play moves up to the first refusal, win or loss, and return how many were accepted."""
        if not self._turns:
            raise ValueError("this level runs in real time: use steer() and tick(), not move()")
        branch, accepted = self._branch, 0
        session = branch.session if self._shared.current is branch else self._session
        with session.world:
            for letter in moves if moves in _PLAIN_MOVES else expand_moves(moves, self._actions):
                if not session.play(MOVE_CODES[letter]):
                    break
                accepted += 1
        return accepted

    def steer(self, direction: str | None) -> None:
        """Hold "l", "u", "r" or "d", or let go with None. Both between two ticks is a tap.

        An action's letter takes that action in the next tick, and leaves the held key as it is.
        """
        self._need_real_time("steer")
        session = self._branch.session  # The controls are the branch's own.
        if isinstance(direction, str) and direction in self._actions:
            session.action = direction
            return
        if direction is not None and str(direction).lower() not in STEERING:
            raise ValueError(f"steer with 'l', 'u', 'r', 'd' or None, not {direction!r}")
        session.steer(None if direction is None else STEERING[direction.lower()])

    def tick(self, ticks: int = 1) -> None:
        """Advance real time, which stops at a win or loss. A second is 60 ticks."""
        self._need_real_time("tick")
        branch = self._branch
        (branch.session if self._shared.current is branch else self._session).run(_count(ticks))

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
        world = self._session.world
        if world.catalogue.mod_files:  # Their code could change a component behind the journal.
            return state_of(world)
        return state_from(world, self._shared.catch_up().forms)

    @_Read
    def status(self) -> str:
        """One of "playing", "won" and "lost"."""
        return self._session.world.tally.status

    @_Read
    def score(self) -> int:
        """The points so far."""
        return self._session.world.tally.score

    @_Read
    def walls(self) -> frozenset[Point]:
        """The `(x, y)` of every wall. They never change."""
        return self._shared.world.grid.wall_points()

    def find(self, name: str) -> list[Point]:
        """The `(x, y)` of each entity of this kind, or with this component, in order of id."""
        return cells_of(self._session.world, name)

    def legal_moves(self) -> str:
        """The letters that `move` would accept. In real time, the ways open and the actions."""
        return legal_moves(self._session)

    def key(self) -> Hashable:
        """A value that is equal for positions of this level that play alike."""
        from game.solver.keys import key_of  # Only searches need it, and it is slow to import.

        self._check_out()
        return key_of(self._shared.catch_up())

    def copy(self) -> Self:
        """An independent game, with the same past, undone future, switches and held key."""
        return self.__deepcopy__({})

    __copy__ = copy

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the game so far as a recording, which `verify` and the window play."""
        from game.play.recording_file import recording_file
        from game.saves.atomic import write_atomically

        level = self._branch.session.level
        origin = level.loaded_pack.source
        source = origin.folder and origin.folder / Path(origin.name).name
        with suppress(OSError):
            if source and level.pack.recording is None and source.samefile(path):
                raise InputError(f"{path}: that is the level's file; save under another name")
        write_atomically(path, recording_file(self._session)[1])

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        self._check_out()
        twin = memo[id(self)] = object.__new__(type(self))
        twin._shared, twin._branch = self._shared, self._shared.fork()
        twin._actions, twin._turns = self._actions, self._turns
        if own := vars(self):
            vars(twin).update(deepcopy(own, memo))
        return twin

    def __getstate__(self) -> dict[str, Any]:
        """The entities live in esper, where `pickle` cannot reach, so it stores the input."""
        session = self._session
        world = session.world
        moment = world.tick, world.refusal, session.pressed, session.held, session.action
        return vars(self) | {"_session": (session.level, record_timeline(session), *moment)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        level, recording, tick, refusal, *controls = state.pop("_session")
        session = recording.replay(level)
        session.seek(tick)
        session.world.refusal = refusal
        session.pressed, session.held, session.action = controls
        self._take(session)
        vars(self).update(state)

    def __str__(self) -> str:
        return board_text(self._session.world, self._session.level)

    def _take(self, session: Session) -> None:
        # Nothing draws this game, and holding many ghosts' plans sets the garbage collector off.
        session.pipeline.keeps_committed = False
        self._shared = SharedWorld(session)
        self._branch = self._shared.current
        self._actions = session.level.catalogue.actions
        self._turns = session.world.turns

    def _check_out(self) -> Session:
        """The session, whose world shows this game until one of its copies is used."""
        shared, branch = self._shared, self._branch
        if shared.current is not branch and not shared.check_out(branch):
            self._take(branch.replayed())
        return self._branch.session

    _session = _Read(_check_out)

    def _need_real_time(self, call: str) -> None:
        if self._turns:
            raise ValueError(f"this level runs in turns: use move(), not {call}()")


def _count(ticks: int) -> int:
    if index(ticks) < 0:
        raise ValueError(f"a number of ticks cannot be negative: {ticks}")
    return ticks
