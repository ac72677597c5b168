import pytest

from game.saves.progress import Progress, Solution, Summary


@pytest.fixture
def progress():
    store = Progress()
    yield store
    store.close()


def reopened(progress):
    progress.close()
    assert progress.take_notices() == []
    return Progress()


def test_looking_creates_nothing(progress, home):
    assert (progress.summary("a"), progress.summaries()) == (Summary(), {})
    assert (progress.best("a", "moves"), progress.position("a")) == (None, None)
    progress.close()
    assert not home.exists()


def test_the_best_by_moves_and_by_pushes_are_kept_apart(progress):
    assert progress.record_solution("a", "rrrrr", 3) == {"first", "moves", "pushes"}
    assert progress.record_solution("a", "uuuuuuu", 2) == {"pushes"}
    assert progress.record_solution("a", "llll", 4, par_met=True) == {"moves", "par"}
    assert progress.record_solution("a", "dddd", 3) == set()  # Wins the tie on pushes.
    assert progress.record_solution("a", "r" * 9, 9) == set()
    saved = reopened(progress)
    assert saved.best("a", "moves") == Solution("dddd", 4, 3)
    assert saved.best("a", "pushes") == Solution("uuuuuuu", 7, 2)
    assert saved.summaries() == {"a": Summary(moves=4, pushes=2, par_met=True)}
    assert saved.summary("a").solved


def test_a_slower_run_can_still_earn_a_mark(progress):
    assert progress.record_time("a", 500, "fast") == {"first", "ticks"}
    assert progress.record_time("a", 900, "slow", no_rewind=True) == {"no_rewind"}
    saved = reopened(progress)
    assert saved.summary("a") == Summary(ticks=500, no_rewind=True)
    assert saved.fastest_recording("a") == "fast"


def test_a_high_score_needs_no_win(progress):
    assert [progress.record_score("a", score) for score in (0, 50, 50, 20, 70)] == [0, 1, 0, 0, 1]
    progress.record_score("b", 10**30)
    saved = reopened(progress)
    assert (saved.summary("a").score, saved.summary("a").solved) == (70, False)
    assert saved.summary("b").score == 2**63 - 1


def test_positions_and_bookmarks_are_replaced_and_deleted(progress):
    for moves in ("r", "rr", "rrr"):
        progress.save_position("a", moves)
        progress.save_position("b", moves)
    progress.clear_position("b")
    for name, recording in (("Été'; --", "1"), ("two", "2"), ("three", "3"), ("three", "4")):
        progress.save_bookmark("a", name, recording)
    progress.delete_bookmark("a", "two")
    saved = reopened(progress)
    assert (saved.position("a"), saved.position("b")) == ("rrr", None)
    assert saved.summaries() == {"a": Summary(unfinished=True)}
    assert (saved.bookmarks("a"), saved.bookmarks("b")) == ({"Été'; --": "1", "three": "4"}, {})


def test_the_arcade_has_ten_places_and_easy_games_their_own(progress):
    for score in range(100, 1100, 100):
        assert progress.record_arcade("Ann", score, 1) == 1
    assert progress.arcade_place(100) is progress.record_arcade("Low", 100, 1) is None
    assert progress.record_arcade("Tie", 1000, 3) == 2
    assert (progress.arcade_place(0, easy=True), progress.record_arcade("E", 5, 1, True)) == (
        None,
        1,
    )
    saved = reopened(progress)
    table = [(entry.name, entry.score) for entry in saved.top_ten()]
    assert (len(table), table[:2], table[-1]) == (10, [("Ann", 1000), ("Tie", 1000)], ("Ann", 200))
    assert [entry.name for entry in saved.top_ten(easy=True)] == ["E"]
