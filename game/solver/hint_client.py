"""Hints, dead-end verdicts and solutions for the window, without holding up a frame."""

import pickle
from concurrent.futures import ThreadPoolExecutor

from game.levels.level import Level
from game.play.recording import record
from game.play.session import Session
from game.solver.answer import Failure, Optimal
from game.solver.hint_server import Question, Reply, serve
from game.solver.processes import Worker


class HintClient:
    """Asks a hint server, which the first question starts. A new one cancels the one before."""

    def __init__(self) -> None:
        self.busy = False
        self.states = 0  # Positions searched so far for the present question.
        self._number = 0
        self._failure: Failure | None = None
        self._level: Level | None = None  # The one that the process has.
        self._line: tuple[Worker, ThreadPoolExecutor] | None = None

    def ask_hint(self, session: Session) -> None:
        self._ask(session.level, Question("hint", record(session)))

    def ask_dead_end(self, session: Session) -> None:
        self._ask(session.level, Question("dead_end", record(session)))

    def ask_solution(self, level: Level, seconds: float = 30, optimal: Optimal = None) -> None:
        self._ask(level, Question("solution", seconds=seconds, optimal=optimal))

    def poll(self) -> Reply | None:
        """The reply to the latest question, once."""
        reply: Reply | None = self._failure
        try:
            while reply is None and self._line is not None and self._line[0].pipe.poll():
                number, message = self._line[0].pipe.recv()
                if number == self._number and isinstance(message, int):
                    self.states = message
                elif number == self._number:
                    reply = message
        except (EOFError, OSError):
            reply = Failure("the solver stopped unexpectedly") if self.busy else None
            self.close()
        if reply is not None:
            self.busy, self._failure = False, None
        return reply

    def cancel(self) -> None:
        if self.busy and self._line is not None:
            self._send(None)
        self._number += 1
        self.busy, self.states, self._failure = False, 0, None

    def close(self) -> None:
        """End the process. A later question starts another."""
        line, self._line, self._level = self._line, None, None
        self.cancel()
        if line is not None:
            worker, sender = line
            worker.kill()
            sender.shutdown(cancel_futures=True)
            worker.close()

    def _ask(self, level: Level, question: Question) -> None:
        self.cancel()
        self.busy = True
        try:
            if level is not self._level:
                self._send(pickle.dumps(level))
                self._level = level
            self._send((self._number, question))
        except (pickle.PicklingError, AttributeError, OSError) as error:
            self._failure = Failure(f"the solver cannot be started: {error}")

    def _send(self, message: object) -> None:
        """A full pipe blocks until the process has started up, so a thread does the waiting."""
        if self._line is None:
            self._line = Worker(serve), ThreadPoolExecutor(1)
        worker, sender = self._line
        sender.submit(worker.pipe.send, message)
