"""A function in a user's file that plays a game: `--bot FILE.py`."""

import ctypes
import os
import reprlib
import sys
import threading
import traceback
from collections import deque
from collections.abc import Callable
from pathlib import Path
from types import ModuleType

import esper

from components import Block, Player
from game.api import STEERING, Game
from game.formats.moves import expand_moves
from game.formats.reading import read_bytes
from game.formats.text import decode
from game.play.session import Session
from resources.errors import InputError, ModError
from resources.rules import TICKS_PER_SECOND

PATIENCE = {"turns": 1000, "realtime": 60 * TICKS_PER_SECOND}  # Ticks in which nothing is new.
_MODULE = "_chompoban_bot"


class BotError(InputError):
    """The bot cannot be read, raised, or gave a bad answer. The message names its line."""


class BotStopped(BotError):
    """The bot gave up, or is getting nowhere."""


class _Overdue(BaseException):
    """Raised inside a bot that has had its time. `except Exception` does not catch it."""


class Bot:
    """Asks the file's `play(game)` for input. It gets a copy, in a world of its own."""

    def __init__(self, path: str | os.PathLike[str], seconds: float = 10) -> None:
        self.path, self.seconds = Path(path), seconds
        self._place = str(self.path)  # To blame, when no line of it is running.
        self._play = self._load()
        if (code := getattr(self._play, "__code__", None)) and code.co_filename == self._place:
            self._place += f":{code.co_firstlineno}"
        self._mirror = _Mirror()
        self._plan: deque[str] = deque()
        self._seen: set[int] = set()
        self._idle = 0

    def step(self, session: Session) -> None:
        """Play one tick of a game that is not over."""
        letter = self.decide(session)
        if not session.world.turns:
            session.tick()
        elif not session.move(letter):
            self._plan.clear()
            refusal = session.world.refusal
            why = f" by {refusal.system}: {refusal.reason}" if refusal else ""
            tick = session.world.tick
            raise BotError(f"{self._place}: the bot's move {tick + 1}, {letter!r}, is refused{why}")

    def decide(self, session: Session) -> str:
        """In turns, the next move. In real time, the session's controls are set instead."""
        if not self._mirror.follow(session):  # It was rewound, edited or restarted.
            self._plan.clear()
            self._seen.clear()
        self._mirror.game._session.held = session.held
        self._check_progress(session)
        actions = session.world.catalogue.actions
        if session.world.turns:
            if not self._plan:
                self._plan.extend(self._moves_in(self._ask(), session))
            return self._plan.popleft()
        answer = self._ask()
        if answer is None or (isinstance(answer, str) and answer.lower() in ("w", *STEERING)):
            session.steer(STEERING.get(str(answer).lower()))
        elif isinstance(answer, str) and answer in actions:
            session.action = answer
        else:
            raise self._nonsense(answer, f"one of {' '.join([*'lurd', *actions])}, or None")
        return "w"

    def _load(self) -> Callable[[Game], object]:
        module = sys.modules[_MODULE] = ModuleType(_MODULE)  # Dataclasses look their module up.
        module.__file__ = str(self.path)
        source = decode(read_bytes(self.path))
        # As for a script, but after all else, so that a game.py beside it cannot hide this one.
        if (folder := str(self.path.absolute().parent)) not in sys.path:
            sys.path.append(folder)
        vars(module)["__source__"] = source.encode()  # The debugger shows what runs.
        self._run(lambda: exec(compile(source, self._place, "exec", 0, True), vars(module)))
        play: Callable[[Game], object] | None = getattr(module, "play", None)
        if not callable(play):
            raise BotError(f"{self.path}: a bot must define play(game), which returns its move")
        return play

    def _ask(self) -> object:
        game = self._mirror.game.copy()
        return self._run(lambda: self._play(game))

    def _moves_in(self, answer: object, session: Session) -> str:
        actions = session.world.catalogue.actions
        if answer is None or (isinstance(answer, str) and not answer.strip()):
            raise BotStopped(f"{self._place}: the bot gave up: play() returned {answer!r}")
        if isinstance(answer, str):
            try:
                way = STEERING.get(answer.lower())
                if moves := way[0] if way else expand_moves(answer, actions):
                    return moves
            except InputError:
                pass
        raise self._nonsense(answer, f"a string of the moves {' '.join([*'lurdw', *actions])}")

    def _nonsense(self, answer: object, wanted: str) -> BotError:
        shown = reprlib.repr(answer)
        return BotError(f"{self._place}: the bot's play() returned {shown}; it must be {wanted}")

    def _check_progress(self, session: Session) -> None:
        """Ghosts and clocks move by themselves, so only the score, players and blocks count."""
        world = session.world
        cells = (world.cells[each] for part in (Player, Block) for each, _ in world.each(part))
        situation = hash((world.tally.score, world.tally.lives, *cells))
        self._idle = self._idle + 1 if situation in self._seen else 0
        self._seen.add(situation)
        if self._idle >= (idle := PATIENCE[session.level.pace]) and not self._plan:
            self._idle = 0
            span = f"{idle:,} moves" if world.turns else f"{idle // TICKS_PER_SECOND} seconds"
            raise BotStopped(
                f"{self._place}: the bot was stopped: it has scored nothing "
                f"and got nowhere new in {span}"
            )

    def _run(self, code: Callable[[], object]) -> object:
        """Whatever the user's code raises, or if it takes too long, say where."""
        context, watchdog = esper.current_world, _Watchdog(self.seconds)
        try:
            try:
                watchdog.start()
                return code()
            finally:
                watchdog.stop()
        except (Exception, SystemExit, _Overdue) as error:
            watchdog.stop()  # Again, as it may have struck in the middle of that.
            self._mirror = _Mirror()  # It may have been stopped in the middle of anything.
            place = self._place
            for frame, line in traceback.walk_tb(error.__traceback__):
                if frame.f_code.co_filename == str(self.path):
                    place = f"{self.path}:{line}"
            cause = f"raised {type(error).__name__}: {error}".removesuffix(": ")
            if isinstance(error, SyntaxError) and error.filename == str(self.path):
                place, cause = f"{self.path}:{error.lineno}", f"is not valid Python: {error.msg}"
            elif isinstance(error, _Overdue):
                cause = f"was stopped here, with no answer after {self.seconds:g} s (see --time)"
            elif isinstance(error, ModError):
                cause = f"tried a move in which {error}"
            raise BotError(f"{place}: the bot {cause}") from error
        finally:
            esper.switch_world(context)


class _Mirror:
    """A `Game` that is kept at the same position as a session, by being given the same input."""

    game: Game

    def __init__(self) -> None:
        self._source: object = None

    def follow(self, session: Session) -> bool:
        """Returns whether the session has only gone on by one tick since the last call."""
        tick, history = session.world.tick, session.history
        source = session, {at: made for at, made in history.interventions.items() if at <= tick}
        wanted = history.inputs[:tick]
        if source == self._source:
            own = self.game._session
            had = own.history.inputs[: own.world.tick]
            if wanted.startswith(had) or had.startswith(wanted):
                own.seek(min(tick, len(had)))
                for code in wanted[len(had) :]:
                    own.play(code)
                return len(had) == tick - 1
        own = Session(session.level, session.seed, session.disabled, session.first_score)
        own.history.follow(history)
        own.seek(tick)
        self._source, self.game = source, object.__new__(Game)
        self.game._take(own)
        return False


class _Watchdog(threading.Thread):
    """Raises `_Overdue` in the thread that made it, once the time is up. Windows has no alarm."""

    def __init__(self, seconds: float) -> None:
        super().__init__(daemon=True)
        self._seconds = min(seconds, threading.TIMEOUT_MAX)
        self._watched = ctypes.c_ulong(threading.get_ident())
        self._lock, self._done = threading.Lock(), threading.Event()

    def run(self) -> None:
        while not self._done.wait(self._seconds):
            with self._lock:
                if not self._done.is_set():
                    error = ctypes.py_object(_Overdue)
                    ctypes.pythonapi.PyThreadState_SetAsyncExc(self._watched, error)
            self._seconds = 0.5  # A bare `except` may have swallowed it.

    def stop(self) -> None:
        with self._lock:
            self._done.set()
