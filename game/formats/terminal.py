"""The standard streams, through which no file's text can act on a terminal."""

import errno
import io
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any, TextIO, cast

from game.formats.text import plain


class OutputError(OSError):
    """A standard stream could not be written."""

    @property
    def is_closed_pipe(self) -> bool:
        return self.errno in (errno.EPIPE, errno.EINVAL)  # Windows gives the second.


@contextmanager
def plain_output() -> Iterator[None]:
    """Drop escapes, control characters and bidirectional overrides from all that is printed."""
    streams = sys.stdout, sys.stderr
    out, err = (cast(TextIO, _PlainStream(stream or io.StringIO())) for stream in streams)
    hook, sys.excepthook = sys.excepthook, plain_output()(sys.excepthook)
    with redirect_stdout(out), redirect_stderr(err):
        yield
    sys.excepthook = hook  # Not after an exception, whose traceback is yet to be printed.


class _PlainStream:
    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        if isinstance(stream, io.TextIOWrapper):
            # Titles can be in any script, but Windows gives a file or a pipe its old code page.
            is_chosen = stream.isatty() or os.environ.get("PYTHONIOENCODING")
            stream.reconfigure(encoding=None if is_chosen else "utf-8", errors="backslashreplace")

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        self._attempt(self._stream.write, plain(text))
        return len(text)

    def writelines(self, lines: Iterable[str]) -> None:
        self.write("".join(lines))

    def flush(self) -> None:
        self._attempt(self._stream.flush)

    def _attempt(self, action: Callable[..., object], *text: str) -> None:
        try:
            action(*text)
        except OSError as error:
            # What is still in the buffer would make Python complain again on exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), self._stream.fileno())
            raise OutputError(error.errno, error.strerror) from None
