"""Files that were once misread without a word, through the commands that a user types."""

import json

import pytest

from game import load
from game.cli import main

MAZE = "#########\n#o..#..o#\n  ..P..  \n#.#...#.#\n#...G...#\n#########\n"
NUMBERS = "GRID = [\n[1,1,1,1,1,1],\n[1,2,2,2,3,1],\n[1,2,0,2,2,1],\n[1,1,1,1,1,1],\n]"
STAGES = 'A = ["########", "#.. $$@#", "########"]\nB = ["#######", "#. $ @#", "#######"]'
LONG_ROW = "%%%%\n%P.G..%\n%%%%\n"
LETTERS = "######\n# .  #\n#  B #\n#&   #\n######\n"


@pytest.fixture
def command(tmp_path, capsys):
    def run(name, text, *flags):
        (path := tmp_path / "f").write_bytes(text if isinstance(text, bytes) else text.encode())
        main([name, str(path), *flags])
        captured = capsys.readouterr()
        return captured.out.replace(str(path), "f"), captured.err.replace(str(path), "f")

    return run


@pytest.mark.parametrize(
    ("text", "size", "cause"),
    [
        (
            "######\n#    #\nx $. #\n# @  #\n# $. #\n######",
            "6 x 6",
            "f:3: unknown symbol 'x' in row 3, column 1",
        ),
        (
            "#######\n#@ $ .#\n#u v w#\n# $ . #\n#######",
            "7 x 5",
            "f:3: unknown symbol 'u' in row 3, column 2",
        ),
        (LETTERS, "6 x 5", "--legend '&=KIND'"),
    ],
)
def test_a_board_with_an_unknown_symbol_is_listed_whole_and_broken(command, text, size, cause):
    _, level = command("info", text)[0].splitlines()
    assert size in level and "broken" in level and cause in level


def test_a_board_between_a_forums_tags_is_won(command):
    out, _ = command("run", "[code]######\n#    #\n# .$@#\n######[/code]", "--moves", "L", "--json")
    assert json.loads(out)["status"] == "won"


def test_quoted_boards_play_by_sokobans_rules(command):
    assert "unsolvable" in command("solve", STAGES, "--level", "1")[0]
    out, _ = command("run", STAGES, "--level", "2", "--moves", "lLL", "--json")
    assert json.loads(out)["status"] == "won"


@pytest.mark.parametrize(
    ("text", "legend", "facts", "wraps"),
    [
        (
            MAZE,
            "#=wall,.=pellet,o=power_pellet,P=player,G=ghost, =floor",
            "9 x 6 1 ghost, 19 pellet, 1 player",
            True,
        ),
        (
            NUMBERS,
            "0=floor,1=wall,2=pellet,3=power_pellet",
            "6 x 4 2 ghost, 6 pellet, 1 player",
            False,
        ),
    ],
)
def test_a_legends_kinds_decide_the_pace_the_wrapping_and_the_actors(
    command, text, legend, facts, wraps, tmp_path
):
    out, err = command("info", text, "--legend", legend)
    assert (f"realtime {facts}" in " ".join(out.split()), err) == (True, "")
    command("convert", text, "--legend", legend, "--out", str(tmp_path / "out.toml"))
    assert load(tmp_path / "out.toml")[0].rules.wrap == wraps


@pytest.mark.parametrize("name", ["info", "verify", "check"])
@pytest.mark.parametrize(
    ("text", "flags", "warning"),
    [
        (LONG_ROW, (), "row 2 is longer than the first, so its '..%' is left out"),
        (LETTERS, ("--legend", "&=player"), "it has 1 crate for 2 goals"),
    ],
)
def test_a_doubt_reaches_the_user(command, name, text, flags, warning):
    assert "".join(command(name, text, *flags)).count(warning) == 1


def test_a_title_is_read_in_the_encoding_that_is_named(command):
    text = "#####\n#@$.#\n#####\nTitle: 第一关".encode("gbk")
    assert "第一关" in command("info", text, "--encoding", "gbk")[0]
