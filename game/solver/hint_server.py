"""The hint client's other end: answers questions about a game, in a process of its own."""

import os
import pickle
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from multiprocessing.connection import Connection
from typing import Literal

from game.formats.moves import expand_moves
from game.levels.level import Level
from game.play.recording import Recording
from game.play.session import Session
from game.solver.answer import Answer, DeadEnd, Failure, Hint, Optimal
from game.solver.budget import Progress
from game.solver.solve import solve, solve_position, winning_line
from resources.errors import InputError

HINT_SECONDS = 15.0
SHORTEST_HINT_SECONDS = 1.5  # A hint from a shortest solution is far easier to make sense of.
DEAD_END_SECONDS = 4.0
LOOK_BACK_SECONDS = 1.0

Reply = Hint | DeadEnd | Answer | Failure


@dataclass(frozen=True)
class Question:
    """A request about the position that a recording ends in, or about the whole level."""

    topic: Literal["hint", "dead_end", "solution"]
    recording: Recording = field(default_factory=Recording)
    seconds: float = 0
    optimal: Optimal = None


class HintServer:
    """Answers questions about one level, and caches lines so that following a hint is free."""

    def __init__(self, level: Level, progress: Progress | None = None) -> None:
        self._level = level
        self._progress = progress
        self._setting: Recording | None = None
        self._hinted = ""  # These three are moves from the start, in lower case.
        self._winning = ""
        self._losing: str | None = None

    def answer(self, question: Question) -> Reply:
        if question.topic == "solution":
            return solve(self._level, question.seconds, question.optimal, progress=self._progress)
        recording = question.recording
        setting = replace(recording, moves="", ticks=0, ending=None)
        if setting != self._setting or recording.changes:
            self._setting, self._hinted, self._winning, self._losing = setting, "", "", None
        session = recording.replay(self._level)
        played = "".join(expand_moves(recording.moves))
        if question.topic == "hint":
            return self._hint(session, played)
        world = session.world
        can_be_won = world.rules.win and world.is_on("win_check")
        if can_be_won and self._is_lost(session, played, DEAD_END_SECONDS):
            return DeadEnd(True, len(played), self._last_winnable(session, played))
        return DeadEnd(False, len(played))

    def _hint(self, session: Session, played: str) -> Hint:
        known = (self._hinted, *_stored_solutions(self._level))
        lines = (line[len(played) :] for line in known if line.startswith(played))
        moves = next(filter(None, (winning_line(session.simulation, line) for line in lines)), None)
        if moves is None:
            answer = self._solve(session, SHORTEST_HINT_SECONDS, "moves")
            if answer.result == "gave_up":
                answer = self._solve(session, HINT_SECONDS)
            if answer.moves is None:
                lost = answer.result == "unsolvable"
                last = self._last_winnable(session, played) if lost else None
                return Hint(answer.result, "", len(played), last)
            moves = answer.moves
        self._hinted = self._winning = played + moves.lower()
        walk = len(moves) - len(moves.lstrip("lurdw"))
        return Hint("solved", moves[: walk + 1], len(played))

    def _is_lost(self, session: Session, played: str, seconds: float) -> bool:
        if self._winning and self._winning.startswith(played):
            return False
        if self._losing is not None and played.startswith(self._losing):
            return True
        session.seek(len(played))
        answer = self._solve(session, seconds)
        if answer.moves is not None:
            self._winning = played + answer.moves.lower()
        elif answer.result == "unsolvable":
            self._losing = played
        return answer.result == "unsolvable"

    def _last_winnable(self, session: Session, played: str) -> int | None:
        """The latest tick that is not provably lost. The slip is usually recent, so start there."""
        hopeful, lost, stride = -1, len(played), 1
        while lost - hopeful > 1:
            tick = max(lost - stride, (hopeful + lost) // 2)
            if self._is_lost(session, played[:tick], LOOK_BACK_SECONDS):
                lost, stride = tick, 2 * stride
            else:
                hopeful = tick
        return None if hopeful < 0 else hopeful

    def _solve(self, session: Session, seconds: float, optimal: Optimal = None) -> Answer:
        return solve_position(session, seconds, optimal, progress=self._progress)


def _stored_solutions(level: Level) -> Iterator[str]:
    for moves in level.draft.solutions:
        with suppress(InputError):
            yield "".join(expand_moves(moves)).lower()


class _SupersededError(Exception):
    """A newer message is waiting."""


def serve(pipe: Connection) -> None:
    """Hears a pickled level, (number, question), or None to stop. Says (number, count or reply)."""
    if hasattr(os, "nice"):
        os.nice(10)  # The window comes first.
    number, pickled, server = 0, b"", None

    def report(states: int) -> None:
        if pipe.poll():
            raise _SupersededError
        pipe.send((number, states))

    while True:
        message = pipe.recv()
        if isinstance(message, bytes):
            pickled, server = message, None
        elif message is not None and not pipe.poll():
            number, question = message
            with suppress(_SupersededError):
                try:
                    server = server or HintServer(pickle.loads(pickled), report)
                    pipe.send((number, server.answer(question)))
                except InputError as error:
                    pipe.send((number, Failure(str(error))))
