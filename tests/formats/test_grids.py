import json

import pytest

from game import Game, LevelError, loads
from game.formats.reading import parse_legend, read_pack
from game.levels.lint import warnings
from game.levels.load import levels_of
from tests.formats import hobby
from tests.formats.samples import cells, only

ROOM = "#####\n#@$.#\n#####\n"
MAZE = "\n".join(hobby.MAZE)


def read(text, legend="", format=None):
    return levels_of(read_pack(text, "f", format, parse_legend(legend)), "f", None, ())


def played(level):
    assert level.error is None
    return level.width, level.height, cells(level), level.rules


@pytest.mark.parametrize("style", hobby.SOKOBAN)
def test_sokobans_symbols_mean_sokoban_however_they_are_written(style):
    expected = loads("\n\n".join(map("\n".join, hobby.BOARDS)))
    levels = loads(hobby.SOKOBAN[style])
    assert list(map(played, levels)) == list(map(played, expected))
    assert (levels[0].pack.format, levels[0].rules.strength) == ("sokoban", 1)


@pytest.mark.parametrize(
    ("text", "legend"),
    [
        *((text, hobby.MAZE_LEGEND) for text in hobby.MAZES.values()),
        *((text, hobby.NUMBERS_LEGEND) for text in hobby.NUMBERED.values()),
    ],
    ids=[*hobby.MAZES, *(f"numbers: {name}" for name in hobby.NUMBERED)],
)
def test_other_symbols_are_asked_for_and_then_open_with_a_legend(text, legend):
    (level,) = read(text, legend)
    assert (level.error, level.width, level.height, warnings(level)) == (None, 9, 5, [])
    assert (level.pace, level.rules.wrap) == ("realtime", True)
    assert level.counts == {"wall": 25, "pellet": 15, "power_pellet": 1, "player": 1, "ghost": 1}
    (asking,) = read(text)
    assert "--legend" in asking.error
    assert set(asking.draft.unknown) == parse_legend(legend).keys() - {"#", " "}


def test_unknown_symbols_come_commonest_first_and_floor_for_them_all_gives_rows():
    text = "m = [[7, 7, 7, 7, 7], [7, 10, 2, 10, 7], [7, 7, 7, 7, 7]]"
    assert only(text).draft.unknown == ("7", "10", "2")
    (level,) = read(text, "7=wall,10=floor,2=floor")
    assert (level.draft.rows, level.draft.unknown) == (("#####", "#   #", "#####"), ())
    assert "no player" in level.error


def test_a_maze_gets_the_actors_that_its_legend_lacks():
    text = "m = [[0,1,1,1,1,1], [1,1,2,2,3,1], [1,1,2,1,2,1], [1,1,1,1,1,1]]"
    (level,) = read(text, "0=floor,1=wall,2=pellet,3=power_pellet")
    actors = {cell: names[-1] for cell, names in cells(level).items() if len(names) > 1}
    assert (actors, level.rules.wrap) == ({8: "player", 10: "ghost", 16: "ghost"}, False)


@pytest.mark.parametrize(
    ("text", "legend"),
    [
        ("XXXXXXX\nX&oo--X\nXXXXXXX", "X=wall,&=player,o=crate,-=goal"),
        ("1,1,1,1,1,1,1\n1,4,2,2,3,3,1\n1,1,1,1,1,1,1", "1=wall,4=player,2=crate,3=goal"),
        ('m = ["#######", "#@$$..#", "#######"]', "#=wall,@=player,$=crate,.=goal"),
        ('m = ["#######", "#PBBTT#", "#.....#", "#######"]', "P=player,B=crate,T=goal,.=floor"),
        (
            "m = [[W,W,W,W,W,W,W], [W,ME,B,B,T,T,W], [W,W,W,W,W,W,W]]",
            "W=wall,ME=player,B=crate,T=goal",
        ),
    ],
    ids=range(5),
)
def test_crates_in_a_legend_play_by_sokobans_rules(text, legend):
    (level,) = read(text, legend)
    assert (level.pace, level.counts["crate"], level.counts["goal"]) == ("turns", 2, 2)
    assert (Game(level).move("r"), warnings(level)) == (0, [])


def test_a_maze_with_a_way_out_is_won_by_reaching_it():
    (level,) = read("+-+-+\n|S  |\n+-+ +\n|E  |\n+-+-+", "+=wall,-=wall,|=wall,S=player,E=goal")
    game = Game(level)
    game.move("rrddll")
    assert game.state()["status"] == "won"


def test_a_partial_legend_does_not_borrow_another_formats_symbols():
    assert read(MAZE, "o=power_pellet,G=ghost")[0].draft.unknown == (".", "P")
    numbers = hobby.NUMBERED["python"]
    assert read(numbers, "0=floor,2=pellet")[0].draft.unknown == ("1", "3", "5", "4")


@pytest.mark.parametrize(
    ("text", "legend", "format"),
    [
        ("######\n#@$ .#\n######", ".=pellet", "sokoban"),
        ("######\n#P+X@#\n######", "X=ghost", "olc"),
        ("[['|', '.', 'X', '.', '|']]", "X=crate", "canvas"),
    ],
)
def test_a_legend_adds_to_a_format_whose_own_symbols_are_there(text, legend, format):
    (level,) = read(text, legend)
    assert (level.error, level.pack.format) == (None, format)


def test_a_name_beside_a_board_is_its_title():
    text = json.dumps([{"name": "Ant", "map": hobby.FIRST}, {"map": hobby.SECOND}])
    assert [level.title for level in loads(text)] == ["Ant", ""]


@pytest.mark.parametrize(
    ("board", "size", "message"),
    [
        (
            "#####\n#   #\nx $.#\n# @ #\n#$ .#\n#####",
            (5, 6),
            ":7: unknown symbol 'x' in row 3, column 1",
        ),
        ("#######\n#@ $ .#\n#k m n#\n# $ . #\n#######", (7, 5), ":7: unknown symbol 'k' in row 3"),
        ("#######\n#k m n#\n#q r s#\n#######", (7, 4), ":6: unknown symbol 'k' in row 2"),
        ("XXXXX\nXa cX\nXXXXX", (5, 3), ":5: unknown symbol 'X' in row 1"),
        ("#####\n#   #  <- start here\n#@$.#\n#####", (20, 4), ":6: stray text '<- start here'"),
        ("##### the top\n#   #\n#@$.#\n#####", (13, 4), ":5: stray text 'the top' in row 1"),
        ("#####\n#@$.#\n#   #\n##### (easy one)", (16, 4), ":8: stray text '(easy one)'"),
        ("Look: #####\n#   #\n#@$.#\n#####", (11, 4), ":5: stray text 'Look: #####'"),
        ("#####\n#@$ #\npage two\n#  .#\n#####", (8, 5), ":7: stray text 'age two'"),
        ("######\n#@$3.#\n######", (6, 3), ":6: unknown symbol '3' in row 2, column 4"),
        ("#####\n>@$.#\n#####", (5, 3), ":6: unknown symbol '>' in row 2, column 1"),
        ("#####\n#@$.w\n#####", (5, 3), "letter case matters, and 'W' is wall"),
        ("\u201c#####\u201d\n#@$.#\n#####", (7, 3), ":5: a curly quote"),
    ],
    ids=range(13),
)
def test_stray_text_is_named_and_the_board_stays_whole_and_in_its_place(board, size, message):
    first, second, third = loads(f"{ROOM}\n{board}\n\n{ROOM}")
    assert (first.error, third.error, (second.width, second.height)) == (None, None, size)
    assert message in second.error


@pytest.mark.parametrize("y", range(4))
@pytest.mark.parametrize("row", ['"#" * 7', "TOP", '"#" + " " * 5 + "#"', '"#".repeat(7)', "f(7)"])
@pytest.mark.parametrize("form", ["ROW,", "m.push(ROW);"])
def test_a_row_that_is_not_written_out_breaks_its_board_at_that_line(form, row, y):
    rows = [*map(json.dumps, hobby.SECOND)]
    rows[y] = row
    opening, closing = ("m = [", "]") if form == "ROW," else ("m = [];", "")
    first, second = loads(f"{opening}\n{hobby.rows(form, rows)}\n{closing}\nn = {hobby.FIRST}")
    assert f":{y + 2}: a row is not written out" in first.error
    assert (second.error, second.height) == (None, 4)


@pytest.mark.parametrize(
    "text",
    [
        "m = [[1] * 5, [1,4,2,3,1], [1,0,0,0,1], [1,0,0,0,1], [1] * 5]",
        "m = [[1,1,1,1,1], [1,4,2,3,1], EMPTY, [1,1,1,1,1]]",
        'm = ["#####"] + ["#   #"] * 2 + ["#@$.#", "#   #", "#####"]',
    ],
)
def test_a_list_that_is_worked_out_is_broken(text):
    assert "a row is not written out" in only(text).error


def test_numbered_rows_that_are_out_of_order_are_one_broken_board():
    rows = {f"row{y}": hobby.SECOND[y] for y in (3, 1, 2, 0)}
    assert "a numbered row is missing or out of order" in only(json.dumps(rows, indent=1)).error


def test_a_board_of_one_row_may_be_an_argument():
    assert only('play(game, "#@$.#", moves)').error is None


def test_a_stray_brace_does_not_make_a_level_of_the_rest_of_a_flat_list():
    text = "a = [\n1,1,1,1,1,1,\n1,2,2,3{2,1,\n1,0,2,2,2,1,\n1,4,2,2,2,1,\n1,1,1,1,1,1,\n]"
    (level,) = read(text, hobby.NUMBERS_LEGEND)
    assert "f:3: unknown symbol '3{2'" in level.error


def test_a_list_of_named_rows_may_repeat_one():
    text = "a = ['#','#','#','#','#']\nb = ['#','@','$','.','#']\nm = [a, b, a]"
    assert played(only(text)) == played(only(ROOM))


def test_a_walled_board_in_one_string_is_folded():
    assert played(only('m = {w: 5, d: "######@$.######"}')) == played(only(ROOM))


def test_a_quoted_board_among_bare_ones_keeps_its_place():
    quoted = hobby.rows('  "ROW",', hobby.SECOND)
    levels = loads(f"{ROOM}\nm = [\n{quoted}\n]\n\n{ROOM}")
    assert [(level.error, level.width) for level in levels] == [(None, 5), (None, 7), (None, 5)]


@pytest.mark.parametrize("slip", '"`')
@pytest.mark.parametrize("place", [3, 6, 10, 16, 28])
@pytest.mark.parametrize("changed", range(3))
def test_a_slip_in_a_template_string_harms_no_other_board(changed, place, slip):
    boards = ["\n".join(hobby.SECOND)] * 3
    boards[changed] = boards[changed][:place] + slip + boards[changed][place + 1 :]
    levels = loads("m = [\n" + hobby.rows("`ROW`,", boards) + "\n]")
    assert [bool(level.error) for level in levels] == [n == changed for n in range(3)]


def test_a_board_with_nothing_to_push_is_asked_about():
    assert only("#####\n#P..#\n#####").draft.unknown == (".", "P")


@pytest.mark.parametrize("title", ["*****", "* * *", "## 2 ##", "#3 of #9", "(1)"])
@pytest.mark.parametrize("bottom", ["#######", "##.####"])
@pytest.mark.parametrize("form", ["TITLE\nBOARD\n", "BOARD\nTITLE\n\n", "BOARD\n\nTITLE\n\n"])
def test_a_title_beyond_a_wall_is_no_row(form, bottom, title):
    board = f"#######\n#P.+.@#\n#.....#\n{bottom}"
    levels = loads(form.replace("TITLE", title).replace("BOARD", board) * 2)
    assert list(map(played, levels)) == [played(only(board))] * 2


@pytest.mark.parametrize("title", ["## 2 ##\n", "#" * 20 + "\n\n", "#.#\n\n", "* * *\n+1\n"])
def test_a_sokoban_board_with_a_gap_in_its_wall_does_not_take_its_title(title):
    board = "## ####\n#@ $ .#\n#######"
    assert played(only(title + board)) == played(only(board))


def test_a_forums_tags_are_no_part_of_the_board():
    level = only("[code]#####\n#   #\n#@$.#\n#####[/code]")
    assert (level.error, level.width, level.height) == (None, 5, 4)


def test_a_blank_line_does_not_cut_a_board_in_half():
    level = only("#####\n#@$.#\n\n#$ .#\n#####")
    assert (level.height, level.error) == (5, "<text>:3: a blank line parts the rows of one board")


def test_letters_are_named_and_unequal_crates_and_goals_get_a_warning():
    text = "######\n#& B.#\n######"
    assert only(text).draft.unknown == ("&",)
    assert "--legend '&=" in only(text).error
    (warning,) = warnings(read(text, "&=player")[0])
    assert (
        "f:1: level 1: it has 1 crate for 2 goals; in Sokoban 'B' is a crate on a goal" in warning
    )
    assert warnings(read(text, "&=player,B=crate")[0]) == []


@pytest.mark.parametrize(
    ("text", "legend", "warning"),
    [
        (
            "%%%%\n%P.Go.%\n%%%%",
            "",
            "f:2: row 2 is longer than the first, so its 'o.%' is left out",
        ),
        ('m = ["######", "#P...#", "######"]', "", "it has no goal, read as olc"),
        ("[[1,1,1,1],\n[1,2,2],\n[1,1,1,1]]", "1=wall,2=pellet", "f:2: row 2 has 3 cells of 4"),
        ("#,#,#,#,#\n#,@,$,.,#\n,#,#,#,#,#", "", "f:3: this row has 6 cells and the others have 5"),
        ("1 #####\n2 #@$.#\n3 #####", "", "f:1: the rows' numbers are read as part of the board"),
        ("# # # # #\n# @ $ . #\n# # # # #", "", "f:1: the space after each symbol is read as"),
        ("#####\n#\t#\n#@$.#\n#####", "", "f:2: a tab inside this row"),
    ],
)
def test_a_doubtful_board_gets_a_warning(text, legend, warning):
    (found,) = warnings(read(text, legend)[0])
    assert warning in found


@pytest.mark.parametrize("kind", ["Wall", "FLOOR"])
def test_a_kind_in_the_wrong_case_is_named(kind):
    (level,) = read(MAZE, f"{hobby.MAZE_LEGEND},#={kind}")
    assert f"letter case matters, so write {kind.lower()!r}" in level.error


PUZZLESCRIPT = (
    "title Crates\n\n=======\nOBJECTS\n=======\n\nWall\nbrown\n00010\n11111\n01000\n\n"
    "================\nCOLLISIONLAYERS\n================\n\nPlayer, Wall\n\n"
    "======\nLEVELS\n======\n\nmessage Go\n\n######\n#P*.O#\n######\n"
)
TILED = {"tiledversion": "1.10", "layers": [{"data": [1] * 9, "width": 3}], "tilesets": []}
TMX = '<?xml version="1.0"?>\n<map version="1.10" width="3" tilewidth="16">\n<layer/></map>'


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (json.dumps(TILED, indent=1), "this is a Tiled map"),
        (TMX, "this is a Tiled map"),
        (PUZZLESCRIPT, "this is a PuzzleScript game"),
        (PUZZLESCRIPT.replace("=", "").lower(), "this is a PuzzleScript game"),
        ("OBJECTS\n\nLEGEND\n\nRULES\n\nLEVELS\n\n#P*O#", "this is a PuzzleScript game"),
        ("import pygame\ntitle = 'Maze'\nlevel = make(3)", "this is Python code, not TOML"),
        (hobby.PYGAME.replace("SPRITE", "#"), "this is Python code, not TOML"),
        ("const level = load('1.txt')", "this is JavaScript code"),
        ("#include <stdio.h>\nint main() {}", "this is C or C\\+\\+ code"),
    ],
    ids=range(9),
)
def test_a_file_of_another_sort_is_called_by_its_name(text, cause):
    with pytest.raises(LevelError, match=cause):
        loads(text)


def test_a_legend_opens_a_puzzlescript_games_boards():
    (level,) = read(PUZZLESCRIPT, ".=floor,P=player,*=crate,O=goal")
    game = Game(level)
    game.move("rr")
    assert game.state()["status"] == "won"
    (level,) = read(PUZZLESCRIPT.replace("O#", "O@#"), ".=floor,P=player,*=crate,O=goal")
    assert level.draft.unknown == ("@",)


@pytest.mark.parametrize(
    ("format", "text"),
    [("olc", 'm = ["####", "#P@#", "####"]'), ("sokoban", '["####", "#P.#", "####"]')],
)
def test_format_overrules_the_symbols(format, text):
    (level,) = read(text, format=format)
    assert (level.pack.format, level.error) == (format, None)
