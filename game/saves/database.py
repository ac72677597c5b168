"""A write-behind cache over SQLite, so that play never waits for the disk."""

import atexit
import sqlite3
import threading
import time
from collections.abc import Hashable
from pathlib import Path
from typing import Any

from game.saves import progress_file
from game.saves.atomic import cause_of
from game.saves.locking import exclusively, is_busy, set_aside
from game.saves.notices import Notices
from game.saves.progress_file import DamagedFileError, NewerFormatError, Statement

_PLAY_TIMEOUT = 0.02  # Seconds that the game itself may wait for a lock.
_WRITER_TIMEOUT = 0.5  # The same for the writer, which also rests this long after a failure.
_CLOSE_TIMEOUT = 3.0
_FAILURES_BEFORE_BUSY_NOTICE = 3


class Database:
    """An in-memory copy of the progress file, which a background thread saves.

    Every statement must be idempotent, and right whatever another process has saved.
    """

    def __init__(self, path: Path) -> None:
        self.notices = Notices()
        self._path = path
        self._memory = progress_file.empty_copy()
        self._unsaved: dict[Hashable, Statement] = {}
        self._writer: threading.Thread | None = None
        self._memory_lock = threading.Lock()  # Guards the three above.
        self._disk_lock = threading.Lock()  # Taken first, by whoever has the file open.
        self._wake = threading.Event()
        self._deadline: float | None = None
        self._loaded = False
        self._failures = 0
        self._read_only = False
        self.refresh()

    def __del__(self) -> None:
        self._memory.close()

    def query(self, sql: str, *values: object) -> list[Any]:
        with self._memory_lock:
            return self._memory.execute(sql, values).fetchall()

    def write(self, sql: str, *values: object, slot: Hashable = None) -> None:
        """Change the store. A later write to the same `slot` makes this one needless."""
        statement = (sql, values)
        with self._memory_lock:
            self._memory.execute(*statement)
            self._unsaved[slot or statement] = statement
            self._start_writer()

    def refresh(self) -> None:
        """Read the file again if it is free, or else as soon as it is."""
        self._loaded = False
        if self._disk_lock.acquire(timeout=_PLAY_TIMEOUT):
            try:
                self._try_disk(_PLAY_TIMEOUT, save=False)
            finally:
                self._disk_lock.release()
        with self._memory_lock:
            self._start_writer()

    def close(self) -> None:
        """Wait for what is unsaved: a few seconds for a lock, one more try for anything else."""
        self._deadline = time.monotonic() + _CLOSE_TIMEOUT
        self._wake.set()
        if writer := self._writer:
            writer.join()
        self._wake.clear()
        self._deadline = None

    def _has_work(self) -> bool:
        return not self._read_only and (bool(self._unsaved) or not self._loaded)

    def _start_writer(self) -> None:
        if self._writer is None and self._has_work():
            self._writer = threading.Thread(target=self._keep_saving, name="saves", daemon=True)
            self._writer.start()
            atexit.register(self.close)

    def _keep_saving(self) -> None:
        while True:
            deadline = self._deadline
            with self._disk_lock:
                error = self._try_disk(_WRITER_TIMEOUT, save=True)
            give_up = error and deadline and (not is_busy(error) or time.monotonic() > deadline)
            with self._memory_lock:
                if give_up or not self._has_work():
                    self._writer = None
                    atexit.unregister(self.close)
                    return
            if error:
                self._wake.wait(_WRITER_TIMEOUT)

    def _try_disk(self, timeout: float, save: bool) -> Exception | None:
        """Load and save what is due. Give the error if that should be tried again."""
        try:
            try:
                self._exchange(timeout, save)
            except DamagedFileError:
                self._start_afresh(timeout)
                self._exchange(timeout, save)
        except NewerFormatError:
            self._read_only = True
            self.notices.add(
                f"{self._path} was saved by a newer Chompoban and is left as it is. "
                "You can play, but progress will not be saved."
            )
        except (OSError, sqlite3.Error, DamagedFileError) as error:
            self._report(error)
            return error
        self._failures = 0
        return None

    def _exchange(self, timeout: float, save: bool) -> None:
        if not self._loaded:
            loaded = progress_file.load(self._path, timeout)
            with self._memory_lock:
                for statement in self._unsaved.values():
                    loaded.execute(*statement)
                self._memory.close()
                self._memory, self._loaded = loaded, True
        with self._memory_lock:
            batch = dict(self._unsaved) if save else {}
        if batch:
            progress_file.commit(self._path, batch.values(), timeout)
            with self._memory_lock:
                for slot, statement in batch.items():
                    if self._unsaved[slot] is statement:
                        del self._unsaved[slot]

    def _start_afresh(self, timeout: float) -> None:
        """Set a damaged file aside, and queue all that memory still knows for a new one."""
        with exclusively(self._path.parent, timeout):
            try:
                # Another copy may have dealt with it meanwhile.
                progress_file.load(self._path, timeout).close()
            except DamagedFileError:
                kept = set_aside(self._path)
                self.notices.add(
                    f"The saved progress was damaged. It is kept as {kept}, "
                    "and a new file takes its place."
                )
        with self._memory_lock:
            known = progress_file.contents(self._memory)
            self._unsaved = {statement: statement for statement in known} | self._unsaved

    def _report(self, error: Exception) -> None:
        self._failures += 1
        if not is_busy(error):
            cause = "it is damaged" if isinstance(error, DamagedFileError) else cause_of(error)
        elif self._failures >= _FAILURES_BEFORE_BUSY_NOTICE:
            cause = "another program has locked it"
        else:
            return
        self.notices.add(
            f"Progress cannot be saved in {self._path} for now: {cause}. "
            "Play on; the game keeps trying."
        )
