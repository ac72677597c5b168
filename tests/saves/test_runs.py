"""Top tens and best runs, and the way from the first format of the store to the second."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from game import load
from game.levels.identity import level_key
from game.saves import progress_file
from game.saves.progress import Progress
from game.saves.recovery import backup_of, readable_rows
from game.saves.runs import BestRun, Run
from game.ui.play.progress_saver import decoded_game

FIXTURES = Path(__file__).parents[1] / "fixtures"


def copy_of(fixture, folder):
    return Path(shutil.copy(FIXTURES / fixture / "progress.sqlite3", folder))


def as_stored(path):
    """The version and every row, read without the game's code."""
    with closing(sqlite3.connect(path)) as disk:
        names = disk.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        rows = {name: disk.execute(f"SELECT rowid, * FROM {name}").fetchall() for (name,) in names}
        return disk.execute("PRAGMA user_version").fetchone()[0], rows


def test_a_board_keeps_its_ten_best_and_the_whole_of_the_first(tmp_path):
    progress = Progress(tmp_path / "store")
    scores = (50, 70, 70, 0, *range(10, 17), 10, 60)
    places = [progress.runs.record("a", f"N{n}", n, [0, s], str(n)) for n, s in enumerate(scores)]
    progress.close()
    runs = Progress(tmp_path / "store").runs
    assert places == [1, 1, 2, None, 4, 4, 4, 4, 4, 4, 4, None, 3]
    assert [run.score for run in runs.top_ten("a")] == [70, 70, 60, 50, 16, 15, 14, 13, 12, 11]
    assert runs.best("a") == BestRun(70, [0, 70], "1")
    assert (runs.top_ten("b"), runs.best("b")) == ([], None)


def test_of_two_copies_the_better_run_is_the_best(tmp_path):
    first, second = Progress(tmp_path / "store"), Progress(tmp_path / "store")
    for progress, score in ((first, 2**70), (second, 20)):
        progress.runs.record("a", "N", 1, [score], str(score))
        progress.close()
    runs = Progress(tmp_path / "store").runs
    assert (runs.best("a").recording, len(runs.top_ten("a"))) == (str(2**70), 2)


def test_a_released_store_is_only_read_until_a_save_upgrades_it_with_every_row(tmp_path):
    path = copy_of("format-1", tmp_path)
    released, (version, before) = path.read_bytes(), as_stored(path)
    assert version == 1
    assert all(before.values())
    progress = Progress(path)
    progress.close()
    assert path.read_bytes() == released
    progress.runs.record("a", "N", 5, [0, 10], "r")
    progress.close()
    assert progress.take_notices() == []
    for file in (path, backup_of(path)):
        version, after = as_stored(file)
        assert (version, len(after.pop("runs")), len(after.pop("best_runs"))) == (3, 1, 1)
        assert after.pop("visits") == []
        assert after == before


def test_an_upgrade_that_fails_leaves_the_released_store_as_it_was(tmp_path):
    path = copy_of("format-1", tmp_path)
    before = as_stored(path)
    with pytest.raises(sqlite3.IntegrityError):
        progress_file.commit(path, [("INSERT INTO scores VALUES ('a', NULL)", ())], 1)
    assert as_stored(path) == before


@pytest.mark.parametrize(
    ("fixture", "version"), [("format-1", 2), ("format-2", 1), ("format-2", 3), ("format-3", 2)]
)
def test_a_store_with_the_other_formats_number_loses_no_row(tmp_path, fixture, version):
    path = copy_of(fixture, tmp_path)
    rows = set(readable_rows(path))
    with closing(sqlite3.connect(path)) as disk:
        disk.execute(f"PRAGMA user_version = {version}")
    progress = Progress(path)
    progress.close()
    assert "damaged" in progress.take_notices()[0]
    assert set(readable_rows(path)) == rows


@pytest.mark.parametrize("is_damaged", [False, True])
def test_the_second_format_opens_or_comes_back_from_its_backup(tmp_path, is_damaged):
    path = copy_of("format-2", tmp_path)
    if is_damaged:
        path.rename(backup_of(path))
        path.write_bytes(b"notes")
    (level,) = load(FIXTURES / "format-2" / "pack.toml")
    progress, key = Progress(path), level_key(level)
    progress.close()
    assert bool(progress.take_notices()) == is_damaged
    assert progress.top_ten()[0].score == 12340
    for board in (key, f"{key}@2026-12-25"):
        (run,), best = progress.runs.top_ten(board), progress.runs.best(board)
        world = decoded_game(best.recording).replay(level).world
        assert run == Run("ZOË", world.tally.score, world.tick, "2026-12-25")
        assert best.curve[-1] == best.score == run.score > 0
