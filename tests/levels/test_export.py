import tomllib
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game import Game, loads
from game.formats.text import decode
from game.formats.toml.writing import dump_pack, inline
from game.levels.export import to_toml
from game.levels.identity import level_key
from game.levels.level import Level
from game.levels.sokoban_export import to_sokoban
from resources.errors import InputError
from tests.formats.samples import NATIVE, OLC, SAMPLES, SOKOBAN, cells, facts, only

SHADOWED = """
strength = 3
legend = { X = "pit", C = "key" }

[kind.cart]
extends = "crate"
Mass = { weight = 2 }

[[level]]
title = 'A "quoted" \\ title'
notes = "One.\\n'''Two'''"
hint = "Push."
legend = { "'" = "cart", " " = "pellet" }
corners = { top_left = [0, 0] }
map = "P'''C +X  "

[level.kind.crate]
extends = "crate"
Mass = { weight = 5 }

[level.kind."odd name"]
extends = "cart"
symbol = "C"
"""


@pytest.mark.parametrize("text", [*(text for _, text in SAMPLES), SHADOWED], ids=range(8))
def test_levels_read_back_the_same_together_and_alone(text):
    levels = loads(text)
    for chosen in (levels, levels[-1:]):
        copies = loads(to_toml(chosen))
        assert list(map(facts, copies)) == list(map(facts, chosen))
        assert list(map(level_key, copies)) == list(map(level_key, chosen))
        assert Game(copies[0]).state() == Game(chosen[0]).state()


def test_an_import_is_written_in_native_symbols():
    (level,) = tomllib.loads(to_toml(loads(SOKOBAN)[1:]))["level"]
    assert level == {"title": "2", "pace": "turns", "strength": 1, "map": "#####\n#@+P#\n#####\n"}


@given(st.lists(st.text("#  +", max_size=5), min_size=1, max_size=5), st.integers(0, 24))
def test_floor_at_the_edges_survives_even_added_margins(rows, place):
    board = [row.ljust(5) for row in rows]
    y, x = divmod(place % (5 * len(rows)), 5)
    board[y] = f"{board[y][:x]}P{board[y][x + 1 :]}"
    drawn = "\n".join(board).replace(" ", "~")
    level = only(f"[[level]]\nlegend = {{ '~' = 'floor' }}\nmap = '''\n{drawn}'''")
    blank = Level(level.loaded_pack, replace(level.draft, rows=tuple(board), legend={}), 1)
    text = to_toml([blank])
    for saved in (text, "".join(f"  {line} \n" for line in text.splitlines())):
        assert facts(only(saved)) == facts(level)


def test_only_the_mods_that_a_level_needs_are_required():
    sticky = "[[level]]\nlegend = { S = 'sticky' }\nmap = 'PS@'"
    assert only(to_toml(loads(sticky, mods=["sticky"]))).pack.requires == ("sticky",)
    assert only(to_toml(loads(OLC, mods=["sticky"]))).pack.requires == ()


_VALUES = st.recursive(
    st.text() | st.integers() | st.booleans() | st.floats(allow_nan=False),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=4,
)


@given(_VALUES)
def test_any_value_reads_back(value):
    assert tomllib.loads(f"key = {inline(value)}") == {"key": value}


@given(st.text("'\"\\\n\r\t\x1b\xa0\u2028é "))
def test_any_text_of_several_lines_reads_back(text):
    assert tomllib.loads(decode(dump_pack({"notes": text}))) == {"notes": text}


def test_sokoban_text_has_the_board_title_author_and_solution():
    expected = "  ####\n###  #\n#@$. #\n######\nTitle: 1\nAuthor: Zoë\n\nSolution\nR\n"
    assert to_sokoban(loads(SOKOBAN)[0]) == expected


def test_sokoban_text_keeps_an_empty_row_and_walls_in_an_open_board():
    level = only("# #\n-\n#####\n#@$.#\n#####")
    assert cells(only(to_sokoban(level))) == cells(level)
    assert to_sokoban(only("[[level]]\nmap = ' P+@ '")) == "#######\n# @$. #\n#######\n"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (NATIVE, "Sokoban has no cart"),
        ("[[level]]\nmap = 'P++@@'", "strength = 1"),
        ("[[level]]\nwrap = true\nmap = 'P+@'", "no wrap"),
        ("[[level]]\npace = 'realtime'\nmap = 'P+@'", "real time"),
        ("[kind.crate]\nextends = 'heavy'\n[[level]]\nmap = 'P+@'", "crate is not the usual"),
        ("[[level]]\nlegend = { X = ['wall', 'goal'] }\nmap = 'P+X'", "with goal and wall"),
        ("[[level]]\nmap = 'PP'", "2 players"),
    ],
    ids=range(7),
)
def test_a_level_that_is_not_sokoban_says_why(text, reason):
    with pytest.raises(InputError, match=f"cannot be written as Sokoban text: .*{reason}"):
        to_sokoban(loads(text)[0])
