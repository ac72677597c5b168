"""A write-behind cache over SQLite, so that play never waits for the disk."""

import atexit
import sqlite3
import threading
import time
from collections.abc import Hashable
from pathlib import Path
from typing import Any

from game.saves import progress_file, recovery
from game.saves.atomic import cause_of
from game.saves.locking import exclusively, is_busy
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
        self._is_backed_up = True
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
        with self._memory_lock:
            self._start_writer()
        if writer := self._writer:
            writer.join()
        self._wake.clear()
        self._deadline = None

    def _has_work(self) -> bool:
        owes_backup = self._deadline is not None and not self._is_backed_up
        return not self._read_only and (bool(self._unsaved) or not self._loaded or owes_backup)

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
                if not self._failures:  # Mending fails on a full disk, and is then tried again.
                    self._show(self._path, recovery.backup_of(self._path))
                self._mend(timeout)
                self._exchange(timeout, save)
        except NewerFormatError:
            self._read_only = True
            # One damaged byte can look the same, and must not hide the records.
            self._show(self._path, recovery.backup_of(self._path))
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
            loaded = recovery.load(self._path, timeout)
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
            self._is_backed_up = False
        # Positions, which have slots, come too often to copy the whole file for each.
        has_record = any(slot is statement for slot, statement in batch.items())
        if save and not self._is_backed_up and (has_record or self._deadline):
            recovery.back_up(self._path, timeout)
            self._is_backed_up = True

    def _show(self, *paths: Path) -> None:
        """Add to memory alone whatever can be made out of these files."""
        rows = [row for path in paths for row in recovery.readable_rows(path)]
        with self._memory_lock:
            for statement in (*rows, *self._unsaved.values()):
                self._memory.execute(*statement)

    def _mend(self, timeout: float) -> None:
        with exclusively(self._path.parent, timeout):
            try:
                # Another copy may have dealt with it meanwhile.
                recovery.load(self._path, timeout).close()
            except DamagedFileError:
                with self._memory_lock:
                    known = progress_file.contents(self._memory)
                kept = recovery.mend(self._path, known)
                self.notices.add(
                    "The saved progress was damaged. All that could be read from it and from its "
                    f"backup is carried over, and the damaged file is kept as {kept}."
                )
        self._loaded = False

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
