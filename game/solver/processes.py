"""`Worker`: calls a function in another process, and never makes its caller wait."""

import math
import multiprocessing
import os
import pickle
import signal
import sys
import threading
import time
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection, wait
from pkgutil import resolve_name
from typing import Any

from game.formats.terminal import plain_output
from game.solver.answer import Failure
from resources.errors import InputError


class Crash(Failure):
    """The process ended, or could not be started."""


@dataclass
class _Call:
    subject: object
    arguments: tuple[object, ...]
    states: int = 0
    deadline: float = math.inf


class Worker:
    """Calls `function(subject, progress, *arguments)` in a process, one call at a time.

    The function is named as "module:name", so that only that process imports it. The process keeps
    the subject for as long as calls give the same one. A thread starts it and does all the talking.
    A cancelled call stops at its next `progress`, or has its process killed after `grace` seconds.
    """

    def __init__(self, function: str, grace: float = 10, low_priority: bool = True) -> None:
        self.reply: Future[Any] | None = None  # To the latest call, until `poll` has given it.
        self._function, self._grace, self._low_priority = function, grace, low_priority
        self._call = _Call(None, ())
        self._thread = ThreadPoolExecutor(1, "worker")
        self._is_closing = False
        self._process: multiprocessing.context.SpawnProcess | None = None
        self._subject: object = None  # The one that the process has.

    @property
    def busy(self) -> bool:
        return self.reply is not None

    @property
    def states(self) -> int:
        """The latest progress that the present call has reported."""
        return self._call.states if self.busy else 0

    def ask(self, subject: object, *arguments: object) -> None:
        """Cancels the call before. A process is started if there is none."""
        self.cancel()
        self._call = _Call(subject, arguments)
        self.reply = self._thread.submit(self._make, self._call)

    def poll(self) -> Any:
        """The function's result or a `Failure`, once. Otherwise None."""
        if self.reply is None or not self.reply.done():
            return None
        reply, self.reply = self.reply, None
        return reply.result()

    def cancel(self) -> None:
        if self.reply is not None:
            self.reply.cancel()
            self.reply, self._call.deadline = None, time.monotonic() + self._grace

    def close(self, wait: bool = True) -> None:
        """End the process. One with a large heap takes several frames to go."""
        self.cancel()
        self._is_closing = True
        closed = self._thread.submit(self._stop)
        self._thread.submit(setattr, self, "_is_closing", False)
        if wait:
            closed.result()

    # The rest runs in the thread.

    def _make(self, call: _Call) -> object:
        try:
            if self._process is None or not self._process.is_alive():
                self._start()
            subject = None if call.subject is self._subject else pickle.dumps(call.subject)
            self._pipe.send((subject, call.arguments))
            self._subject = call.subject
            while isinstance(message := self._receive(call), int):
                call.states = message
                if call.deadline < math.inf:
                    self._pipe.send(None)
        except (pickle.PicklingError, AttributeError, TypeError) as error:
            return Failure(f"the level cannot be sent to another process: {error}")
        except (EOFError, OSError) as error:
            status = self._stop()
            cause = error if status is None else f"exit status {status}"
            return Crash(f"the worker process stopped unexpectedly ({cause})")
        return message

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        process = context.Process(target=_serve, args=(self._function, theirs), daemon=True)
        if sys.platform != "win32":
            # Ctrl-C goes to the whole group. A child inherits the mask, so it starts up quietly.
            resource_tracker.ensure_running()  # Its first start clears the mask.
            signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        with theirs:
            process.start()
        self._process, self._subject = process, None
        if sys.platform != "win32" and self._low_priority:
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, process.pid or 0, 10)  # The window comes first.
        # On Windows we hold the child's end of the pipe until it takes it. If it died before that,
        # a long send would never return. So it speaks first.
        self._receive(_Call(None, ()))

    def _receive(self, call: _Call) -> object:
        assert self._process is not None
        while not self._is_closing and time.monotonic() < call.deadline:
            if ready := wait([self._pipe, self._process.sentinel], 0.05):
                if self._pipe in ready:
                    return self._pipe.recv()
                break
        raise EOFError

    def _stop(self) -> int | None:
        process, self._process = self._process, None
        if process is None:
            return None
        if not self._is_closing:
            process.join(0.25)  # One that is ending by itself gives its own status.
        process.kill()
        process.join()
        self._pipe.close()
        return process.exitcode


class _CancelledError(Exception):
    """The parent no longer wants the result."""


@plain_output()
def _serve(name: str, pipe: Connection) -> None:
    """Hears (pickled subject or None, arguments), or None to cancel. Says counts, then a result."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    function, pickled, subject = resolve_name(name), b"", None

    def progress(states: int) -> None:
        if pipe.poll():
            raise _CancelledError
        pipe.send(states)

    with suppress(EOFError, ConnectionError):
        pipe.send(None)
        while True:
            if (message := pipe.recv()) is None:
                continue
            if message[0] is not None:
                pickled, subject = message[0], None
            try:
                subject = subject or pickle.loads(pickled)  # It runs mods, which may have changed.
                pipe.send(function(subject, progress, *message[1]))
            except _CancelledError:
                pipe.send(None)
            except InputError as error:
                pipe.send(Failure(str(error)))


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
