"""The SQLite progress file: its schema, its version and its integrity checks."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from game.saves.locking import error_code
from game.saves.salvage import PAGE_BYTES

Statement = tuple[str, tuple[object, ...]]

FORMAT_VERSION = 3
TABLES = {
    "solutions": """level TEXT NOT NULL, measure TEXT NOT NULL, moves INTEGER NOT NULL,
        pushes INTEGER NOT NULL, text TEXT NOT NULL, PRIMARY KEY (level, measure)""",
    "times": "level TEXT PRIMARY KEY, ticks INTEGER NOT NULL, recording TEXT NOT NULL",
    "scores": "level TEXT PRIMARY KEY, score INTEGER NOT NULL",
    "marks": "level TEXT NOT NULL, mark TEXT NOT NULL, PRIMARY KEY (level, mark)",
    "positions": "level TEXT PRIMARY KEY, recording TEXT NOT NULL",
    "bookmarks": """level TEXT NOT NULL, name TEXT NOT NULL, recording TEXT NOT NULL,
        PRIMARY KEY (level, name)""",
    "arcade": """id TEXT PRIMARY KEY, easy INTEGER NOT NULL, name TEXT NOT NULL,
        score INTEGER NOT NULL, difficulty INTEGER NOT NULL, day TEXT NOT NULL""",
    "runs": """id TEXT PRIMARY KEY, board TEXT NOT NULL, name TEXT NOT NULL,
        score INTEGER NOT NULL, ticks INTEGER NOT NULL, day TEXT NOT NULL""",
    "best_runs": """board TEXT PRIMARY KEY, score INTEGER NOT NULL, curve TEXT NOT NULL,
        recording TEXT NOT NULL""",
    "visits": "stop TEXT PRIMARY KEY, won INTEGER NOT NULL, number INTEGER NOT NULL",
}
# The format that brought each table, if not the first.
_ADDED_IN = {"runs": 2, "best_runs": 2, "visits": 3}

_MAGIC = b"SQLite format 3\x00"
_HEADER_BYTES = 100
_VERSION_BYTES = slice(60, 64)
_LAST_LIKELY_VERSION = 0xFFFF
_JOURNAL_MODE_BYTES = slice(18, 20)  # With any other value, SQLite takes the file as read-only.
_DAMAGE_CODES = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


class DamagedFileError(Exception):
    """The file is not a whole progress store."""


class NewerFormatError(Exception):
    """The file was written by a later release."""


def empty_copy() -> sqlite3.Connection:
    """An empty store in memory."""
    copy = _connect(":memory:", 0)
    _upgrade(copy, 0)
    return copy


def load(path: Path, timeout: float) -> sqlite3.Connection:
    """A checked copy of the file in memory. Nothing is created on disk."""
    copy = empty_copy()
    try:
        if path.exists():
            with _opened(path, timeout) as disk:
                disk.execute("BEGIN")
                if version := _version(disk):
                    _copy(disk, copy, version)
    except BaseException:
        copy.close()
        raise
    return copy


def commit(path: Path, statements: Iterable[Statement], timeout: float) -> None:
    """Run the statements on the file, all or none. It is created or upgraded first."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with _opened(path, timeout) as disk:
        disk.execute("BEGIN IMMEDIATE")
        if (version := _version(disk)) < FORMAT_VERSION:
            _upgrade(disk, version)
        for statement in statements:
            disk.execute(*statement)
        disk.execute("COMMIT")


def contents(store: sqlite3.Connection) -> list[Statement]:
    """Statements that add this store's rows to another."""
    return [
        insertion(table, row)
        for table in TABLES
        for row in store.execute(f"SELECT * FROM {table} ORDER BY rowid")
    ]


def insertion(table: str, row: tuple[object, ...]) -> Statement:
    """A statement that adds a row, unless there is one with its key."""
    return f"INSERT OR IGNORE INTO {table} VALUES ({', '.join('?' * len(row))})", row


def _connect(target: Path | str, timeout: float) -> sqlite3.Connection:
    return sqlite3.connect(target, timeout=timeout, isolation_level=None, check_same_thread=False)


@contextmanager
def _opened(path: Path, timeout: float) -> Iterator[sqlite3.Connection]:
    _check_header(path)
    try:
        with closing(_connect(path, timeout)) as disk:
            yield disk
    except UnicodeDecodeError as error:  # SQLite quotes a damaged schema in its message.
        raise DamagedFileError from error
    except sqlite3.Error as error:
        # Python's own complaint, about text that is not UTF-8, has no code.
        undecodable = isinstance(error, sqlite3.OperationalError) and not error_code(error)
        if undecodable or error_code(error) in _DAMAGE_CODES:
            raise DamagedFileError from error
        raise


def _check_header(path: Path) -> None:
    """Look before SQLite does: merely opening a store can make it finish or drop a journal."""
    try:
        with path.open("rb") as file:
            header = file.read(_HEADER_BYTES)
    except FileNotFoundError:
        return
    if header.startswith(_MAGIC):
        version = int.from_bytes(header[_VERSION_BYTES])
        if version > _LAST_LIKELY_VERSION or not set(header[_JOURNAL_MODE_BYTES]) <= {1, 2}:
            raise DamagedFileError
        if version > FORMAT_VERSION:
            raise NewerFormatError
    elif header and not path.with_name(f"{path.name}-journal").exists():
        raise DamagedFileError


def _version(disk: sqlite3.Connection) -> int:
    """The file's format, or 0 if it is empty."""
    (version,) = disk.execute("PRAGMA user_version").fetchone()
    if version > FORMAT_VERSION:
        raise NewerFormatError
    names = {name for (name,) in disk.execute("SELECT name FROM sqlite_master")}
    if names and (version < 1 or names.intersection(_tables_after(version))):
        raise DamagedFileError
    return int(version)


def _tables_after(version: int) -> list[str]:
    return [table for table in TABLES if _ADDED_IN.get(table, 1) > version]


def _upgrade(store: sqlite3.Connection, version: int) -> None:
    """Every format so far has only added tables, so no stored row is touched."""
    store.execute(f"PRAGMA page_size = {PAGE_BYTES}")
    for table in _tables_after(version):
        store.execute(f"CREATE TABLE {table} ({TABLES[table]})")
    store.execute(f"PRAGMA user_version = {FORMAT_VERSION}")


def _copy(disk: sqlite3.Connection, copy: sqlite3.Connection, version: int) -> None:
    if disk.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
        raise DamagedFileError
    for table in TABLES.keys() - _tables_after(version):
        layout = copy.execute(f"PRAGMA table_info({table})").fetchall()
        if disk.execute(f"PRAGMA table_info({table})").fetchall() != layout:
            raise DamagedFileError
        types = [int if column[2] == "INTEGER" else str for column in layout]
        rows = disk.execute(f"SELECT * FROM {table} ORDER BY rowid").fetchall()
        if any(list(map(type, row)) != types for row in rows):
            raise DamagedFileError
        copy.executemany(f"INSERT INTO {table} VALUES ({', '.join('?' * len(types))})", rows)
