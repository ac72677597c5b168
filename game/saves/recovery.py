"""The progress file's backup, and the mending of a damaged file."""

import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterable
from contextlib import closing, suppress
from pathlib import Path

from game.saves import progress_file
from game.saves.atomic import replace_file
from game.saves.locking import set_aside
from game.saves.progress_file import DamagedFileError, Statement
from game.saves.salvage import Row, pages_of_rows

# A page does not say whose it is, but the types of its rows do.
_TABLES_BY_TYPES: dict[tuple[type, ...], str] = {
    (str, str, int, int, str): "solutions",
    (str, int, str): "times",
    (str, int): "scores",
    (str, str): "positions",
    (str, str, str): "bookmarks",
    (str, int, str, int, int, str): "arcade",
    (str, str, str, int, int, str): "runs",
    (str, int, str, str): "best_runs",
    (str, int, int): "visits",
}
_MARKS = ("par_met", "no_rewind", "hinted")


def backup_of(path: Path) -> Path:
    return path.with_stem(f"{path.stem}.backup")


def load(path: Path, timeout: float) -> sqlite3.Connection:
    """As `progress_file.load`. An empty file that has a backup is not new, but emptied."""
    if path.is_file() and not path.stat().st_size and backup_of(path).exists():
        raise DamagedFileError
    return progress_file.load(path, timeout)


def back_up(path: Path, timeout: float) -> None:
    """Copy the file. It is checked first, so that damage never replaces a good backup."""
    with suppress(OSError, sqlite3.Error), closing(load(path, timeout)) as store:
        if path.exists():
            replace_file(backup_of(path), store.serialize())


def mend(path: Path, known: Iterable[Statement]) -> Path:
    """Replace a damaged file with its readable rows, then the `known` ones, then its backup's.

    Gives the name under which the damaged one is kept. Call this within `exclusively`.
    """
    mended = path.with_name(f".{path.name}.mended")
    with closing(progress_file.empty_copy()) as store:
        for statement in (*readable_rows(path), *known, *readable_rows(backup_of(path))):
            store.execute(*statement)
        replace_file(mended, store.serialize())  # First, as the disk may be full.
    kept = set_aside(path)
    mended.replace(path)
    return kept


def readable_rows(path: Path) -> list[Statement]:
    """Statements that add what can be made out of a store, in any state, to another."""
    tables: defaultdict[str, list[tuple[int, Row]]] = defaultdict(list)
    with suppress(OSError):
        for page in pages_of_rows(path.read_bytes()):
            fitting = {rowid: row for rowid, row in page.items() if _table_of(row)}
            if fitting:
                ((usual, _),) = Counter(map(_table_of, fitting.values())).most_common(1)
                tables[usual] += (each for each in fitting.items() if _table_of(each[1]) == usual)
    return [
        progress_file.insertion(table, row)
        for table, rows in tables.items()
        for _, row in sorted(rows)
    ]


def _table_of(row: Row) -> str:
    table = _TABLES_BY_TYPES.get(tuple(map(type, row)), "")
    return "marks" if table == "positions" and row[1] in _MARKS else table
