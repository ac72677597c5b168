"""What is left of a store of 300 records after damage."""

import random

import pytest

from game.saves import progress_file
from game.saves.progress import Progress
from game.saves.recovery import backup_of, readable_rows
from game.saves.salvage import PAGE_BYTES


def fill(path):
    """Each table but `times` has rows, some longer than a page, and some have been deleted."""
    progress = Progress(path)
    for number in range(300):
        progress.record_solution(f"1-{number:032x}", "lr" * (number % 40 + 1), 1, number < 9)
    progress.record_score("a", 2**40)
    progress.record_arcade("Zoë", 10, 1)
    progress.runs.record("a", "Zoë", 18_000, range(0, 90_000, 300), "0:r," * 2000)
    progress.save_position("a", "long" * 3000)
    for number in range(40):
        progress.save_bookmark("a", str(number), "r" * 900)
    progress.close()
    for number in range(2, 40):
        progress.delete_bookmark("a", str(number))
    progress.close()


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    path = tmp_path_factory.mktemp("store") / "progress.sqlite3"
    fill(path)
    return path


def reopened(folder, data, backup=None):
    folder.mkdir()
    path = folder / "progress.sqlite3"
    path.write_bytes(data)
    if backup:
        backup_of(path).write_bytes(backup)
    progress = Progress(path)
    progress.close()
    return progress


def solved(progress):
    return {key for key, summary in progress.summaries().items() if summary.solved}


def flipped(data, place):
    return data[:place] + bytes([data[place] ^ 0xFF]) + data[place + 1 :]


def test_the_pages_give_the_same_rows_as_sqlite_and_the_backup_is_current(whole):
    store = progress_file.load(whole, 1)
    rows = set(progress_file.contents(store))
    store.close()
    assert set(readable_rows(whole)) == set(readable_rows(backup_of(whole))) == rows


def test_with_no_backup_a_damaged_page_header_costs_no_record(whole, tmp_path):
    data, records = whole.read_bytes(), solved(Progress(whole))
    for place in (16, 18, 28, 47, 60, 100, PAGE_BYTES - 30, *range(0, len(data), PAGE_BYTES)):
        assert solved(reopened(tmp_path / str(place), flipped(data, place))) == records, place
        assert solved(Progress(tmp_path / str(place) / whole.name)) == records


def test_with_no_backup_a_damaged_byte_costs_at_most_its_own_row(whole, tmp_path):
    data, rows, chance = whole.read_bytes(), set(readable_rows(whole)), random.Random(1)
    for page in range(len(data) // PAGE_BYTES):
        path = tmp_path / "damaged"
        path.write_bytes(flipped(data, page * PAGE_BYTES + chance.randrange(8, PAGE_BYTES)))
        assert len(rows - set(readable_rows(path))) <= 1


def test_the_backup_makes_up_for_any_lost_page(whole, tmp_path):
    data, records = whole.read_bytes(), Progress(whole).summaries()
    for start in range(0, len(data), 3 * PAGE_BYTES):
        damaged = data[:start] + bytes(PAGE_BYTES) + data[start + PAGE_BYTES :]
        assert reopened(tmp_path / str(start), damaged, data).summaries() == records


def test_a_damaged_version_still_shows_the_records(whole, tmp_path):
    data = whole.read_bytes()
    assert len(solved(reopened(tmp_path / "a", flipped(data, 63)))) == 300


def test_a_record_newer_than_the_backup_wins(home):
    progress = Progress()
    progress.record_score("a", 1)
    progress.close()
    path = home / "progress.sqlite3"
    old = backup_of(path).read_bytes()
    progress.record_score("a", 2)
    progress.close()
    assert reopened(home / "b", flipped(path.read_bytes(), 0), old).summary("a").score == 2


def test_damage_never_reaches_the_backup(whole, tmp_path):
    data = whole.read_bytes()
    progress = reopened(tmp_path / "a", data, data)
    path = tmp_path / "a" / whole.name
    path.write_bytes(flipped(data, PAGE_BYTES))
    progress.record_score("new", 1)
    progress.close()
    assert len(solved(Progress(backup_of(path)))) == 300
