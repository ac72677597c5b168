"""`[kind.NAME]` tables, and which definition wins."""

import pytest

from game import Game, LevelError, loads
from tests.boards import level, parts, picture, start, turns


@pytest.fixture
def mod(tmp_path):
    def write(text, name="mod.toml"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


def test_a_table_changes_only_the_fields_that_it_names():
    kinds = (
        '[kind.b]\nextends = "a"\nsymbol = "Z"\nremove = ["Mass"]\nLook = { tint = "#ff0000" }\n'
        '[kind.a]\nextends = "horizontal"\nCountdown = { moves = 2 }\n'
    )
    block = parts(start("PZ", kinds=kinds), "b")
    assert block["Look"] == {"tile": "horizontal", "tint": "#ff0000", "sheet": "", "index": 0}
    assert (block["Countdown"], "Mass" in block) == ({"moves": 2}, False)
    assert block["Pushable"] == {"directions": ["left", "right"]}


def test_a_kind_can_build_on_the_one_that_it_replaces():
    game = turns("P+ ", "r", kinds='[kind.crate]\nextends = "crate"\nCountdown = { moves = 2 }\n')
    assert parts(game, "crate")["Countdown"] == {"moves": 1}
    assert picture(game) == " P+"


def test_a_level_beats_its_pack_which_beats_mods_which_beat_built_ins(mod):
    def scope(table, weight):
        return f'[{table}]\nextends = "crate"\nsymbol = "+"\nMass = {{ weight = {weight} }}\n'

    def weight(pack, own, mods):
        text = f"{pack}[[level]]\nmap = 'P+'\n{own}"
        return Game(loads(text, mods)[0]).state()["entities"][1]["components"]["Mass"]["weight"]

    mods = [mod(scope("kind.z", 2))]
    assert weight("", "", []) == 1
    assert weight("", "", mods) == 2
    assert weight(scope("kind.z", 3), "", mods) == 3
    assert weight(scope("kind.z", 3), scope("level.kind.y", 4), mods) == 4


@pytest.mark.parametrize(
    ("body", "line", "message"),
    [
        ("Pushible = {}", 3, "kind.z.Pushible: unknown component 'Pushible'.*'Pushable'"),
        ('extend = "crate"', 3, "kind.z.extend: .*nearest is 'extends'"),
        ("Mass = { wieght = 1 }", 3, "kind.z.Mass.wieght: unknown field.*'weight'"),
        ('Mass = { weight = "2" }', 3, "kind.z.Mass.weight: '2' does not fit.*whole number"),
        ("Mass = { weight = -1 }", 3, "kind.z.Mass.weight: -1 does not fit.*>= 0"),
        ("Mass = { weight = true }", 3, "kind.z.Mass.weight: True does not fit"),
        ("Mass = 2", 3, "kind.z.Mass: must be a table"),
        ('Pushable = { directions = ["lft"] }', 3, "directions: unknown value 'lft'.*'left'"),
        ('extends = "crat"', 3, "kind.z.extends: unknown kind 'crat'.*'crate'"),
        ('extends = "y"\n[kind.y]\nextends = "z"', 5, "a cycle: z -> y -> z"),
        ('extends = "z"', 3, "a cycle: z -> z"),
        ('remove = ["Mas"]', 3, "kind.z.remove: unknown component 'Mas'.*'Mass'"),
        ('remove = ["Velocity"]\nextends = "ghost"', 3, "Ghost needs Velocity"),
        ('symbol = "ab"', 3, "a symbol is one character"),
        ('symbol = "Z"\n[kind.y]\nsymbol = "Z"', 5, "kind.y.symbol: .*'Z' is claimed twice.*'z'"),
        ('Becomes = { kind = "pitt" }', 3, "Becomes.kind: unknown kind 'pitt'.*'pit'"),
        ('Admits = { only = ["Blok"] }', 3, "Admits.only: unknown component 'Blok'.*'Block'"),
        ('Admits = { only = ["crate"] }', 3, "Admits.only: 'crate' is a kind.*'Block'"),
        ('Goal = { takes = ["red", "block"] }', 3, "Goal.takes: no kind has the tag.*'Block'"),
        ('Look = { tint = "red" }', 3, "Look.tint: 'red' does not fit"),
        ("Stride = {}", 3, "unknown component 'Stride'"),
    ],
)
def test_a_mistake_names_the_file_the_line_the_key_and_the_nearest_name(mod, body, line, message):
    with pytest.raises(LevelError, match=rf"mod\.toml:{line}: .*{message}"):
        level("P", mods=[mod(f"format = 1\n[kind.z]\n{body}\n")])


def test_two_mods_may_not_claim_one_symbol(mod):
    mods = [mod(f'[kind.{name}]\nsymbol = "Z"\n', f"{name}.toml") for name in "ab"]
    with pytest.raises(LevelError, match=r"b\.toml:2: .*claimed twice.*a\.toml"):
        level("P", mods=mods)


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("map = '''\n#P#\n#?#\n'''", r":4: level 1: unknown symbol '\?' in row 2, column 2"),
        ("map = 'Pg'", "unknown symbol 'g'.*nearest is 'G'"),
        ("map = '# #'", "no player"),
        ("map = 'PP'", "2 players"),
        ("map = 'P'\nstrenght = 1", ":3: strenght: unknown setting.*'strength'"),
        ("map = 'P'\npace = 'turn'", ":3: pace: unknown value 'turn'.*'turns'"),
        ("map = 'P'\ndifficulty = 22", "difficulty: 22 does not fit.*<= 21"),
        ("map = 'P'\nlegend = { Z = 'hevy' }", ":3: legend.Z: unknown kind 'hevy'.*'heavy'"),
        ("map = 'P'\n[level.kind.z]\nMas = {}", ":4: kind.z.Mas: unknown component"),
        ("map = '''\nP\n" + ("G" * 101 + "\n") * 100 + "'''", "limit of 10,000"),
    ],
)
def test_a_broken_level_says_why_and_leaves_the_others_playable(body, message):
    broken, sound = loads(f"[[level]]\n{body}\n[[level]]\nmap = 'P'\n")
    assert sound.error is None
    with pytest.raises(LevelError, match=message):
        Game(broken)


def test_a_file_with_no_levels_is_refused():
    with pytest.raises(LevelError, match="no levels"):
        loads("format = 1\n[kind.z]\n")


def test_corners_at_the_top_of_a_pack_are_its_levels_default():
    (maze,) = loads("corners = { top_left = [5, 0] }\n[[level]]\nmap = 'P'\n")
    assert maze.rules.corners == {"top_left": (5, 0)}
