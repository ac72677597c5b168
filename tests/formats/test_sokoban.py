import gc
import textwrap

import pytest

from game import Game, LevelError, loads
from tests.formats.samples import SOKOBAN, cells, facts, only

BOARD = "#####\n#@$.#\n#####\n"
ROWS = ("#####", "#@$.#", "#####")


def collection(layout):
    return loads(layout.replace("B\n", BOARD))


def test_a_level_has_sokobans_rules_and_its_solution_wins():
    level = loads(SOKOBAN)[0]
    assert (level.pace, level.rules.strength, level.draft.author) == ("turns", 1, "Zoë")
    game = Game(level)
    game.move(level.draft.solutions[0])
    assert game.state()["status"] == "won"


@pytest.mark.parametrize(
    "text",
    [
        "#######\n#pb.B_#\n#######",
        "7#|#@$.*-#|7#",
        "--7#|--#@$.*-#|--7#|",
        "    7#|#@$.*-#|7#",
        "2(3#)#\n#@$.*-#\n7#",
        "> #######\n> #@$.* #\n> #######",
        "> > #######\n> > #@$.* #\n> > #######",
        "\t#######\n    #@$.* #\n\t#######",
        "#######\n\n#@$.* #\n\n#######\n\n",
        "---------\n_#######_\n_#@$.* #_\n_#######_\n---------",
    ],
)
def test_the_ways_of_writing_a_board_agree(text):
    assert facts(only(text)) == facts(only("#######\n#@$.* #\n#######"))


def test_run_length_rows_may_begin_with_spaces():
    assert only("  3#|3# #|#@$.#|5#").draft.rows == ("  ###", "### #", "#@$.#", "#####")


@pytest.mark.parametrize("empty_row", ["-", "_____", "5-", "     ", ""])
def test_an_empty_inner_row_stays_in_its_board(empty_row):
    level = only(f"Steam\n\n # #\n# # #\n{empty_row}\n{BOARD}")
    assert (level.title, level.draft.rows) == ("Steam", (" # #", "# # #", "", *ROWS))


def test_pieces_outside_the_walls_and_boards_with_no_walls_are_read():
    assert only(f"$ . *\n{BOARD}").height == 4
    assert only("*****\n*@$.*\n*****").counts["crate"] == 13
    assert cells(only("#+$#"))[1] == ["goal", "player"]


@pytest.mark.parametrize(
    ("layout", "titles"),
    [
        ("; 1\nB\n\n; 2\nB\n", ["1", "2"]),
        ("; 1\nB\n; 2\nB\n", ["1", "2"]),
        ("; 1\n\nB\n; easy\n\n; 2\n\nB\n; hard\n", ["1", "2"]),
        ("; 1\n\nB\n\n; 2\n\nB\n\n; The end\n", ["1", "2"]),
        ("B\n; 1\n\nB\n; 2\n", ["1", "2"]),
        ("; My 2 levels\n\nB\n\n; 1\n\nB\n\n; 2\n", ["1", "2"]),
        ("; My set\n\nB\n; Ant\n\nB\n; Bee\n", ["Ant", "Bee"]),
        ("; Ant\nB\n\n; Bee\nB\n; Goodbye\n", ["Ant", "Bee"]),
        ("; My set\n\nB\n; 1\n", ["1"]),
        ("; 1\n; by Zoë\nB\n\n; 2\n; by Zoë\nB\n", ["1", "2"]),
        ("1\nB\n2\nB\n", ["1", "2"]),
        ("1.\nB\n2.\nB\n", ["1.", "2."]),
        ("#1\nB\n\n# 2\nB\n\n# Level 3\nB\n", ["#1", "# 2", "# Level 3"]),
        ("Level 1\n'Ant'\nB\n", ["Level 1 'Ant'"]),
        ("Two lines\nof notes\nB\n", [""]),
        ("Title: Set\n\n1\nB\nTitle: Ant\n\n2\nB\nTITLE: Bee\n", ["Ant", "Bee"]),
        ("Title: Ant\nAuthor: A\nB\n\nTitle: Bee\nAuthor: Z\nB\n", ["Ant", "Bee"]),
        ("B\nAuthor: A\n\nB\n", ["", ""]),
        ("Dull\nB\n\nLulu\nB\n\nR2\nB\n", ["Dull", "Lulu", "R2"]),
        ("Ant\n:: a comment\nB\n", ["Ant"]),
        ("B\nComment:\n\nTitle: no\nComment-End:\n\nB\n", ["", ""]),
        ("B\n-----\nB\n", ["", ""]),
        ("5#|#@$.#|5#\n5#|#@$.#|5#\n", ["", ""]),
        ("########\n# zoe@example.org #\n########\n\nAnt\nB\n\n##########\n\nB\n", ["Ant", ""]),
        ("Ant\nB\nSee #3, and ## more.\n#@# is short\n\nBee\nB\n", ["Ant", "Bee"]),
    ],
)
def test_titles_find_their_boards(layout, titles):
    levels = collection(layout)
    assert [level.title for level in levels] == titles
    assert {level.draft.rows for level in levels} == {ROWS}


def test_authors_fall_back_on_the_collections():
    first, second = collection("Collection: Set\nAuthor: A\n\nB\n\nB\nAuthor: Z\nNice.\n")
    assert (first.pack.title, first.draft.author, second.draft.author) == ("Set", "A", "Z")
    assert second.draft.notes == "Nice."


@pytest.mark.parametrize(
    ("below", "solutions"),
    [
        ("Solution\nrRl\n\nBest Solution 1/1\nR", ("rRl", "R")),
        ("\nu1\n2(rl) d", ("u12(rl)d",)),
        ("Saved game\nrr*ll", ("rrll",)),
        ("Reverse\n[]Ur\nrr\n\nR", ("R",)),
        ("Solution: rr\nll\nSolution (pushes): R", ("rrll", "R")),
        ("Comment:\ndull\nComment-End:", ()),
    ],
)
def test_solutions_follow_their_board(below, solutions):
    first, second = collection(f"B\n{below}\n\nNext\nB\n")
    assert (first.draft.solutions, second.draft.solutions, second.title) == (solutions, (), "Next")


@pytest.mark.parametrize(
    ("broken", "reason"),
    [
        ("######\n#@@$.#\n######", ":5: level 2: the level has 2 players"),
        ("#####\n# $.#\n#####", "no player"),
        ("######\n#@$X.#\n######", ":6: unknown symbol 'X' in row 2, column 4"),
        ("##X##\n#@$.#\n#####", ":5: unknown symbol 'X' in row 1, column 3"),
        ("#####\n#@$.X\n#####", ":6: unknown symbol 'X' in row 2, column 5"),
        ("5#|#@$.#|2(5#", "never closed"),
        ("513#|#@$.#|5#", "limit of 512 x 512"),
        ("#@$.#|512(#|)", "limit of 512 x 512"),
        ("999999999999#|#@$.#|5#", "limit of 512 x 512"),
        ("#@$.#|999(999(999(999(#))))", "limit of 512 x 512"),
    ],
)
def test_a_broken_level_keeps_its_number_and_the_others_play(broken, reason):
    first, second, third = collection(f"B\n\n{broken}\n\nB\n")
    assert reason in second.error
    assert (first.error, third.error, third.number) == (None, None, 3)


def test_the_largest_board_is_allowed_even_when_indented():
    level = only(textwrap.indent("512#\n#@$.507-#\n" + "#510-#\n" * 509 + "512#", "  "))
    assert (level.error, level.width, level.height) == (None, 512, 512)


def test_many_boards_cannot_expand_past_the_file_limit_together():
    with pytest.raises(LevelError, match=r"run lengths expanded.*limit of 16 MB"):
        loads("#@$.#|511(512#|)\n\n" * 100)


def test_opening_a_huge_level_leaves_no_collections_for_play():
    game = Game(only("#@#|" + "#150*#|" * 150))
    assert gc.isenabled()
    assert len(gc.get_objects(0)) + len(gc.get_objects(1)) < len(game.state()["entities"])
