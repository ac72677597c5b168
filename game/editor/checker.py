"""Run the level checks in the background, so that they never hold up a frame."""

import pickle
import threading
from contextlib import suppress
from multiprocessing.connection import Connection

from game.editor.checks import Finding, findings
from game.editor.document import Document
from game.editor.page import PackContents
from game.editor.wins import stored_length
from game.levels.level import Level
from game.solver.processes import Worker
from resources.errors import InputError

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
        self._worker: Worker | None = None
        self._sender: threading.Thread | None = None
        self._is_working = False

    def update(self, seconds: float) -> None:
        contents, subject = self._document.contents, self._subject
        if contents is not subject:
            if self._is_working:
                self.close()
            if subject is None or _place(subject) != _place(contents):
                self.findings = []  # Their cells mean nothing here.
            self._subject, self._wait, self.is_current = contents, PAUSE, False
        elif self._wait is not None:
            self._wait -= seconds
            if self._wait <= 0:
                self._wait = None
                self._begin(self._document.level())
        elif self._is_working and self._worker and self._worker.pipe.poll():
            try:
                self._finish(self._worker.pipe.recv())
            except (EOFError, OSError):
                self.close()
                self._finish([Finding("note", "The checks could not be run")])

    def close(self) -> None:
        if self._worker and self._sender:
            self._worker.kill()
            self._sender.join()
            self._worker.close()
        self._worker, self._is_working = None, False

    def _begin(self, level: Level) -> None:
        length = stored_length(level)
        self.has_stored_win = length is not None
        is_small = level.width * level.height <= _MOST_CELLS_AT_ONCE
        if is_small and (length or 0) <= _MOST_MOVES_AT_ONCE:
            self._finish(findings(level))
            return
        self._worker = self._worker or Worker(_serve)
        self._is_working = True
        # A large level does not fit in the pipe, and a new worker takes a while to start reading.
        job = self._worker.pipe, pickle.dumps(level)
        self._sender = threading.Thread(target=_send, args=job, daemon=True)
        self._sender.start()

    def _finish(self, found: list[Finding]) -> None:
        self.findings, self.is_current, self._is_working = found, True, False


def _place(contents: PackContents) -> tuple[int, int, int]:
    return contents.index, contents.page.width, contents.page.height


def _send(pipe: Connection, job: bytes) -> None:
    with suppress(OSError):  # The worker was stopped, as the level has changed again.
        pipe.send_bytes(job)


def _serve(pipe: Connection) -> None:
    while True:
        try:
            pipe.send(findings(pipe.recv()))
        except InputError as error:  # A mod has changed on disk since the editor loaded it.
            pipe.send([Finding("note", f"The checks could not be run: {error}")])
