"""The solve button and test play, which both store the win that they find."""

from functools import partial

from game.art import palette
from game.editor import wins
from game.editor.document import Document
from game.editor.page import PackContents
from game.levels.level import Level
from game.play.session import Session
from game.solver.answer import Answer, Failure, Optimal
from game.solver.hint_client import HintClient
from game.ui.shell.destinations import Playtest
from game.ui.shell.screen import Navigator
from game.ui.shell.services import Services
from resources.errors import InputError

SECONDS = 60


class SolverRunner:
    """Starts the solver or a playtest on the open level, and stores a win."""

    def __init__(self, nav: Navigator, services: Services, document: Document) -> None:
        self._nav, self._services, self._document = nav, services, document
        self._client = HintClient()
        self._asked: PackContents | None = None

    @property
    def is_busy(self) -> bool:
        return self._asked is not None

    def status(self) -> str:
        return f"Solving: {self._client.states:,} positions tried"

    def test_play(self) -> None:
        level = self._playable()
        self.stop()
        self._nav.push(Playtest(Session(level), partial(self._won, self._document.contents)))

    def solve(self, optimal: Optimal = None) -> None:
        if self.is_busy:
            self.stop()
        elif (level := self._playable()).pace == "turns":
            self._asked = self._document.contents
            self._client.ask_solution(level, SECONDS, optimal)
        else:
            note = "win a test play to store its recording"
            self._services.toast(f"This level runs in real time: {note}")

    def stop(self) -> None:
        self._client.cancel()
        self._asked = None

    def update(self) -> None:
        if self._asked is None:
            return
        if self._asked is not self._document.contents:
            self.stop()
            self._services.toast("The level has changed, so the solver has stopped")
        elif (reply := self._client.poll()) is not None:
            self._asked = None
            if isinstance(reply, Failure):
                self._services.refuse(f"Not solved: {reply.message}")
            elif isinstance(reply, Answer):
                self._report(reply)

    def close(self) -> None:
        self._client.close(wait=False)

    def _report(self, answer: Answer) -> None:
        if answer.moves is not None:
            self._services.toast(wins.keep_solution(self._document, answer.moves), palette.GOOD)
        elif answer.result == "unsolvable":
            self._services.refuse("This level cannot be won: the solver has ruled out every way")
        else:
            note = "It may still be winnable: a won test play is stored too"
            self._services.warn(f"The solver gave up. {note}")

    def _won(self, played: PackContents, session: Session) -> None:
        if played is self._document.contents:
            self._services.toast(wins.keep_game(self._document, session), palette.GOOD)

    def _playable(self) -> Level:
        level = self._document.level()
        if level.error is not None:
            raise InputError(f"It cannot be played yet: {level.error}")
        return level
