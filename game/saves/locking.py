"""A lock between processes on the saves' folder, and the renaming of damaged files under it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path


@contextmanager
def exclusively(folder: Path, timeout: float) -> Iterator[None]:
    """Hold the folder's lock, or raise sqlite3.Error after `timeout` seconds.

    The lock is an empty database's: it works on every platform and dies with its process.
    """
    folder.mkdir(parents=True, exist_ok=True)
    lock = sqlite3.connect(folder / ".lock", timeout=timeout, check_same_thread=False)
    with closing(lock):
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN IMMEDIATE")
        yield


def is_busy(error: Exception) -> bool:
    """Whether another process holds a lock, so that trying again will do."""
    return error_code(error) in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED)


def error_code(error: Exception) -> int:
    """SQLite's primary result code, or 0 for another sort of error."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def set_aside(path: Path) -> Path:
    """Rename a damaged file to a name that is still free. Call this within `exclusively`."""
    names = (path.with_stem(f"{path.stem}.damaged-{number}") for number in count(1))
    return path.rename(next(name for name in names if not name.exists()))
