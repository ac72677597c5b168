"""Run the level checks in the background, so that they never hold up a frame."""

from game.editor.checks import Finding, findings
from game.editor.document import Document
from game.editor.page import PackContents
from game.editor.wins import stored_length
from game.levels.level import Level
from game.solver.answer import Failure
from game.solver.processes import Worker

PAUSE = 0.15  # Seconds without a change before a check begins.
_MOST_CELLS_AT_ONCE = 1200
_MOST_MOVES_AT_ONCE = 200


class Checker:
    """A document's latest findings. A small level is checked inline, any other in a worker."""

    def __init__(self, document: Document) -> None:
        self.findings: list[Finding] = []
        self.is_current = False
        self.has_stored_win = False
        self._document = document
        self._subject: PackContents | None = None
        self._wait: float | None = None
        self._worker = Worker("game.editor.checker:serve", grace=1)  # Checks report nothing.

    def update(self, seconds: float) -> None:
        contents, subject = self._document.contents, self._subject
        if contents is not subject:
            self._worker.cancel()
            if subject is None or _place(subject) != _place(contents):
                self.findings = []  # Their cells mean nothing here.
            self._subject, self._wait, self.is_current = contents, PAUSE, False
        elif self._wait is not None:
            self._wait -= seconds
            if self._wait <= 0:
                self._wait = None
                self._begin(self._document.level())
        elif isinstance(reply := self._worker.poll(), Failure):
            self._finish([Finding("note", f"The checks could not be run: {reply.message}")])
        elif reply is not None:
            self._finish(reply)

    def close(self) -> None:
        self._worker.close(wait=False)

    def _begin(self, level: Level) -> None:
        length = stored_length(level)
        self.has_stored_win = length is not None
        is_small = level.width * level.height <= _MOST_CELLS_AT_ONCE
        if is_small and (length or 0) <= _MOST_MOVES_AT_ONCE:
            self._finish(findings(level))
        else:
            self._worker.ask(level)

    def _finish(self, found: list[Finding]) -> None:
        self.findings, self.is_current = found, True


def _place(contents: PackContents) -> tuple[int, int, int]:
    return contents.index, contents.page.width, contents.page.height


def serve(level: Level, _progress: object) -> list[Finding]:
    return findings(level)
