import pytest

from game import loads
from game.formats.reading import read_pack
from game.levels.load import levels_of
from tests.formats.samples import CANVAS, cells, facts, only


def array(*rows):
    return str([list(row) for row in rows])


def test_the_player_takes_the_first_open_cell_and_two_ghosts_the_farthest():
    level = only(CANVAS)
    actors = {cell: names for cell, names in cells(level).items() if len(names) > 1}
    assert actors == {6: ["pellet", "player"], 8: ["pellet", "ghost"], 13: ["pellet", "ghost"]}
    assert (level.pace, level.rules.wrap, level.counts["power_pellet"]) == ("realtime", False, 1)


def test_ghosts_stand_only_where_the_player_can_go():
    level = only(array("-------", "|..|..|", "-------"))
    assert [cell for cell, names in cells(level).items() if "ghost" in names] == [9]


@pytest.mark.parametrize(
    ("rows", "wrap"),
    [(("---", "...", "---"), True), (("-.-", "|.|", "- -"), True), (("-.-", "..|", "---"), False)],
)
def test_openings_on_opposite_borders_wrap(rows, wrap):
    assert only(array(*rows)).rules.wrap is wrap


@pytest.mark.parametrize(
    "text",
    [
        CANVAS.replace("'", '"'),
        CANVAS.replace("'", "`"),
        CANVAS.replace("'", "\u2019"),
        CANVAS.replace("' '", "''"),
        CANVAS.replace("'1'", "1"),
        CANVAS.replace("'],", "', ],"),
        CANVAS.replace("'],", "']"),
        CANVAS.replace(", ", ", /* it's ['x'] */\n"),
        f"// it's [['x']]\nlet a = 'x://y'\nlet keys = ['w', 'a']\n{CANVAS};\nmap[0][1] = 'b'",
    ],
    ids=range(9),
)
def test_the_ways_of_typing_the_array_agree(text):
    assert facts(only(text)) == facts(only(CANVAS))


def test_a_list_of_arrays_gives_a_level_each():
    levels = loads(f"const maps = [{array('|...|')}, {array('|.?.|')}, {array('|....|')}]")
    assert [level.error is None for level in levels] == [True, False, True]


def test_every_unknown_symbol_is_named():
    error = only(CANVAS.replace("'b'", "'gate'").replace("'3'", "'x'")).error
    assert ":4: unknown symbol 'gate' in row 3, column 3 (also 'x')" in error
    assert "--legend" in error


def test_a_legend_may_bring_its_own_actors():
    text = "[['|', 'gh', '.', '.', 'me', '|']]"
    pack = read_pack(text, "f", legend={"me": ("player",), "gh": ("chaser",)})
    (level,) = levels_of(pack, "f", None, ())
    assert level.counts == {"wall": 2, "chaser": 1, "pellet": 2, "player": 1}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CANVAS[: CANVAS.index("'b'")], ":4: the array is cut off"),
        (CANVAS.rstrip("]\n"), ":5: the array is cut off"),
        (CANVAS.replace("'b'", "b"), ":4: expected a symbol in quotes"),
        (array("--", "--"), "no open cell"),
        (array("." * 513), "limit of 512 x 512"),
        (array("." * 600), "limit of 512 x 512"),
        (array(*"." * 513), "limit of 512 x 512"),
    ],
    ids=range(7),
)
def test_a_broken_array_says_why(text, message):
    assert message in only(text).error
