"""Hints, dead-end verdicts and solutions for the window, without holding up a frame."""

from game.levels.level import Level
from game.play.recording import record
from game.play.session import Session
from game.solver.answer import Optimal
from game.solver.processes import Worker


class HintClient(Worker):
    """A worker that runs a `HintServer`. It replies with a `Hint`, a `DeadEnd` or an `Answer`."""

    def __init__(self) -> None:
        super().__init__("game.solver.hint_server:serve")

    def ask_hint(self, session: Session) -> None:
        self.ask(session.level, "hint", record(session))

    def ask_dead_end(self, session: Session) -> None:
        self.ask(session.level, "dead_end", record(session))

    def ask_solution(self, level: Level, seconds: float = 30, optimal: Optimal = None) -> None:
        self.ask(level, "solution", None, seconds, optimal)
