from game import loads
from tests.formats.samples import BERKELEY, cells, only


def test_a_maze_runs_in_real_time():
    level = only(BERKELEY)
    assert level.pace == "realtime"
    assert level.counts == {"wall": 21, "player": 1, "pellet": 2, "power_pellet": 1, "ghost": 1}
    assert only("%%%%\n%P %\n%%%%").pace == "realtime"


def test_1_is_the_player_only_where_there_is_no_p():
    assert only("%%%%%%%\n%1.234%\n%%%%%%%").counts["ghost"] == 3
    assert only("%%%%%%%%\n%1.234P%\n%%%%%%%%").counts["ghost"] == 4
    assert only("%%%%\n%12%\n%%%%").counts["player"] == 1


def test_the_first_row_sets_the_width():
    level = only("%%%%%\n%P..%%%\n%.\n%%%%%")
    assert (level.width, level.counts["wall"]) == (5, 13)


def test_a_stray_indent_is_dropped_but_an_opening_is_kept():
    assert only("%%%%%\n  %P..%\n  . %\n%%%%%").draft.rows == ("%%%%%", "%P..%", "  . %", "%%%%%")


def test_a_row_with_no_walls_stays_in_its_maze():
    for row in ("  .  ", "  G  ", "     "):
        assert only(f"%%%%%\n%P. %\n{row}\n%%%%%").height == 4


def test_mazes_may_follow_one_another_under_titles():
    first, second = loads(f"# Small\n{BERKELEY}\nAgain\n{BERKELEY}")
    assert (first.title, second.title) == ("Small", "Again")
    assert cells(first) == cells(second)


def test_a_broken_maze_says_why():
    assert "limit of 512 x 512" in only("%" * 513 + "\n%P.%\n%%%%").error
    assert ":2: unknown symbol 'x' in row 2, column 3" in only("%%%%%\n%Px.%\n%%%%%").error
