"""The progress store when things go wrong."""

import random
import sqlite3
import time
from contextlib import closing

import pytest

from game.saves.progress import Progress, Summary
from tests.saves.processes import files_in, output_of, posix_only, start


@pytest.fixture
def store(home):
    """A store on disk that holds one solution."""
    progress = Progress()
    progress.record_solution("old", "rr", 1)
    progress.close()
    return home / "progress.sqlite3"


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def eventually(condition):
    deadline = time.monotonic() + 30
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return result


def test_a_record_reaches_the_disk_unasked(store):
    Progress().record_score("new", 5)
    watcher = Progress()
    eventually(lambda: watcher.refresh() or watcher.summary("new").score)
    watcher.close()


def test_leaving_without_closing_still_saves():
    output_of(start("Progress().record_score('a', 5)"))
    assert Progress().summary("a").score == 5


def test_being_killed_in_the_middle_of_a_write_loses_nothing_saved(store):
    script = """
        progress = Progress()
        for score in itertools.count((progress.summary("a").score or 0) + 1):
            progress.record_score("a", score)
            progress.close()
            print(score)
            progress.save_position("a", str(score % 10) * 3_000_000)
    """
    journal = store.with_name(f"{store.name}-journal")
    interrupted = 0
    while interrupted < 2:
        with start(script) as process:
            saved = max(int(process.stdout.readline()) for _ in range(2))
            eventually(journal.exists)
            process.kill()
        interrupted += journal.exists()
        progress = Progress()
        assert progress.take_notices() == []
        assert progress.summary("a").score >= saved
        assert progress.summary("old").solved
        position = progress.position("a")
        assert position == position[0] * 3_000_000
        progress.close()


def test_copies_that_start_and_save_at_once_keep_everything():
    script = """
        progress, me = Progress(), int(sys.argv[1])
        for number in range(25):
            progress.record_score(f"{me}/{number}", 1)
            progress.record_solution("shared", "r" * (50 + me - number), 1)
            progress.close()
        progress.record_arcade(str(me), 10, 1)
    """
    for process in [start(script, me) for me in range(3)]:
        output_of(process)
    progress = Progress()
    assert len(progress.summaries()) == 3 * 25 + 1
    assert (progress.summary("shared").moves, len(progress.top_ten())) == (26, 3)


def test_a_stale_copy_cannot_spoil_a_better_record(store):
    stale, other = Progress(), Progress()
    for progress, moves, score in ((other, "r", 90), (stale, "rrr", 10)):
        progress.record_solution("a", moves, 1)
        progress.record_score("a", score)
        progress.close()
    stale.refresh()
    assert stale.summary("a") == Summary(moves=1, pushes=1, score=90)


def test_play_goes_on_while_the_store_is_locked_and_is_saved_afterwards(store):
    with closing(sqlite3.connect(store)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        progress = Progress()
        assert progress.record_score("new", 5)
        progress.refresh()
        assert progress.summaries() == {"new": Summary(score=5)}
        (notice,) = eventually(progress.take_notices)
        assert "locked" in notice
    progress.close()
    assert progress.summaries().keys() == Progress().summaries().keys() == {"old", "new"}


@posix_only
def test_a_full_disk_is_reported_and_saving_resumes(store):
    script = """
        progress = Progress()
        limit_files_to(int(sys.argv[1]))
        progress.save_position("a", "r" * 500_000)
        progress.close()
        print(*progress.take_notices())
        assert progress.position("a")
        limit_files_to(None)
        assert Progress().summaries().keys() == {"old"}
        progress.record_score("b", 1)
    """
    before = store.read_bytes()
    for room in (0, len(before) + 8192):
        store.write_bytes(before)
        assert "Progress cannot be saved" in output_of(start(script, room))
        assert Progress().summaries().keys() == {"old", "a", "b"}


@posix_only
def test_a_read_only_folder_is_still_read(store, read_only_copy):
    folder = read_only_copy(store.parent)
    script = """
        give_up_root()
        progress = Progress(Path(sys.argv[1]))
        progress.record_score("new", 5)
        progress.close()
        print(sorted(progress.summaries()), *progress.take_notices())
    """
    assert "['new', 'old'] Progress cannot be saved" in output_of(
        start(script, folder / store.name)
    )
    assert "['new'] Progress cannot be saved" in output_of(start(script, folder / "no" / "folder"))
    assert files_in(folder) == files_in(store.parent)


DAMAGE = {
    "not a database": lambda path: path.write_bytes(b"my notes" * 100),
    "emptied": lambda path: path.write_bytes(b""),
    "cut off": lambda path: path.write_bytes(path.read_bytes()[:10000]),
    "pages zeroed": lambda path: path.write_bytes(path.read_bytes()[:4096].ljust(61440, b"\0")),
    "table dropped": lambda path: run_sql(path, "DROP TABLE marks"),
    "wrong type": lambda path: run_sql(path, "UPDATE solutions SET moves = 'many'"),
    "not utf-8": lambda path: run_sql(path, "UPDATE solutions SET text = CAST(x'ff' AS TEXT)"),
    "another program's": lambda path: run_sql(path, "PRAGMA user_version = 0"),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_store_is_set_aside(store, damage):
    DAMAGE[damage](store)
    damaged = store.read_bytes()
    store.with_name("progress.damaged-1.sqlite3").write_bytes(b"earlier")
    progress = Progress()
    (notice,) = progress.take_notices()
    progress.record_score("new", 5)
    progress.close()
    files = files_in(store.parent)
    assert "progress.damaged-2.sqlite3" in notice
    assert files["progress.damaged-1.sqlite3"] == b"earlier"
    assert files["progress.damaged-2.sqlite3"] == damaged
    assert Progress().summaries() == {"old": Summary(moves=2, pushes=1), "new": Summary(score=5)}


def test_damage_during_play_loses_nothing_that_was_read(store):
    progress = Progress()
    progress.save_position("a", "r")
    progress.close()
    DAMAGE["not a database"](store)
    progress.clear_position("a")
    progress.record_score("new", 5)
    progress.close()
    assert "damaged" in progress.take_notices()[0]
    assert Progress().summaries().keys() == {"old", "new"}


def test_a_store_that_reads_but_cannot_be_written_does_not_hang_the_game(store):
    run_sql(store, "CREATE TRIGGER t BEFORE INSERT ON scores BEGIN SELECT * FROM gone; END")
    progress = Progress()
    progress.record_score("new", 5)
    progress.close()
    assert "cannot be saved" in progress.take_notices()[0]


def test_no_damage_stops_play(store, rounds=40):
    whole, chance = store.read_bytes(), random.Random(1)
    written = [place for place, byte in enumerate(whole) if byte or place < 100]
    for number in range(rounds):
        data = bytearray(whole)
        data[chance.choice(written)] = chance.randrange(256)
        path = store.with_stem(str(number))
        path.write_bytes(data)
        progress = Progress(path)
        progress.record_solution("new", "r", 1)
        progress.close()
        assert progress.summaries()["new"].solved
        assert progress.take_notices() or Progress(path).summary("new").solved


@pytest.mark.parametrize("already_running", [False, True])
def test_a_newer_store_is_left_untouched(store, already_running):
    running = Progress()
    run_sql(store, "PRAGMA journal_mode = WAL; PRAGMA user_version = 99; DROP TABLE scores")
    before = files_in(store.parent)
    progress = running if already_running else Progress()
    assert progress.record_score("new", 5)
    progress.close()
    assert "newer Chompoban" in progress.take_notices()[0]
    assert progress.summary("new").score == 5
    assert files_in(store.parent) == before
