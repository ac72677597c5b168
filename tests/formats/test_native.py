import pytest

from game import LevelError, loads
from game.formats.reading import read_pack
from tests.formats.samples import NATIVE, only


def rows(body, head="", opening="map = '''\n", closing="'''"):
    return only(f"[[level]]\n{head}\n{opening}{body}{closing}").draft.rows


def test_a_pack_is_read_with_the_lines_of_its_keys():
    pack = read_pack(NATIVE, "f")
    first, second = pack.drafts
    assert (pack.title, pack.author, list(pack.kinds)) == ("Café", "Zoë", ["cart"])
    assert (first.title, first.author, first.solutions, first.line) == (
        "Entrée",
        "Zoë",
        ("rr",),
        13,
    )
    assert (pack.key_lines["kind.cart.symbol"], second.key_lines["wrap"]) == (7, 21)


def test_a_level_beats_its_packs_defaults():
    text = """
        strength = 1
        lives = 5
        legend = { X = "heavy", Y = "pit" }
        [[level]]
        strength = 2
        legend = { X = ["goal", "key"] }
        map = "PXYZ"
        [level.kind.mine]
        extends = "crate"
        symbol = "Z"
    """
    level = only(text)
    assert (level.rules.strength, level.rules.lives) == (2, 5)
    assert level.counts == {"player": 1, "goal": 1, "key": 1, "pit": 1, "mine": 1}


def test_inline_levels_and_several_solutions_are_read():
    level = only('level = [{ title = 7, map = "P+@", solution = ["r", "wr"] }]')
    assert (level.title, level.draft.solutions) == ("7", ("r", "wr"))


@pytest.mark.parametrize("gap", [" # Mine\n", "\n# One\n\n  # Two [\n  "])
def test_inline_levels_after_a_comment_are_not_taken_for_an_import(gap):
    (level,) = loads(f"level = [{gap}{{ title = 'Own', map = '''\n#####\n#P+@#\n#####''' }}]")
    assert (level.pack.format, level.title) == ("native", "Own")


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("\n  \n   ####  \n   #P #\t\n   ####   \n\n", ("####", "#P #", "####")),
        ("  #####  \n   P .     \n  #####\n", ("#####", " P .", "#####")),
        ("    #  \n   #P#   \n    #\n", (" #", "#P#", " #")),
        ("   #P+@#  \n", ("#P+@#",)),
        ("\t#####\n        #P+@#\n\t#####\n", ("#####", "#P+@#", "#####")),
        ("\t#####\n    #P+@#\n\t#####\n", ("#####", "#P+@#", "#####")),
        ("###\n\n#P#\n###\n", ("###", "", "#P#", "###")),
    ],
    ids=["room", "tunnel", "diamond", "corridor", "tabs of 8", "tabs of 4", "empty row"],
)
def test_blank_space_beyond_walls_is_no_part_of_the_map(body, expected):
    assert rows(body) == expected


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("P +  \n", ("P +  ",)),
        ("  #P +  \n", ("#P +  ",)),
        ("     \n  P+ \n     \n", ("     ", "  P+ ", "     ")),
        ("P  #  \n +    \n", ("P  #  ", " +    ")),
        ("\n\t P + \t\n\n", (" P + ",)),
    ],
)
def test_blank_space_on_an_open_side_is_floor(body, expected):
    assert rows(body) == expected


def test_with_wrap_a_wall_needs_one_opposite_to_end_the_map():
    assert rows("P +#  \n", "wrap = true") == ("P +#  ",)
    assert rows(" #P +#  \n", "wrap = true") == ("#P +#",)


def test_the_closing_quotes_or_the_key_set_an_open_maps_indentation():
    assert rows("     P + \n", closing="    '''") == (" P + ",)
    assert rows("     P + ", opening="    map = '''\n") == (" P + ",)


def test_a_map_on_one_line_is_exact():
    assert only('[[level]]\nmap = " #P# "').width == 5


def test_a_legends_walls_close_a_map_too():
    assert rows("  XXX \n  XPX \n  XXX \n", 'legend = { X = "wall" }') == ("XXX", "XPX", "XXX")


def test_a_long_map_in_double_quotes_is_read_as_written():
    body = "P" + "#" * 400 + "\n" + ("#" * 401 + "\n") * 400
    assert rows(body, opening='map = """\n', closing='"""') == tuple(body.split())


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("format = 1\ntitle = oops\n", "f:2: not valid TOML: text goes in quotes"),
        ("format = 1\ntitle = \u201cMine\u201d", "f:2: .*these quotes are curly"),
        ('format = 1\ntitle = "Mine\u201d\n', "f:2: .*these quotes are curly"),
        ("[[level]]\nmap = \u2018\u2018\u2018\nP\n", "f:2: .*these quotes are curly"),
        ("format = 1\nwrap = True", "f:2: .*true and false in lower case"),
        ("format = 1\nkind.a.Goal = { a = [1], b = False }", "f:2: .*in lower case"),
        ("format = 1\npar = None", "f:2: .*leave the key out"),
        ('format = 1\nlegend = {"a": "crate"}', "f:2: .*write = between"),
        ("format = 1\ntitle: Mine", "f:2: .*write = between"),
        ('format = 1\nrequires = ("a", "b")', "f:2: .*square brackets"),
        ("format = 1\nimport esper", "f:2: .*this is Python"),
        ("format = 1\ndef register(registry):", "f:2: .*this is Python"),
        ("format = 1\n// Mine", "f:2: .*a comment begins with #"),
        ('format = 1\nhint = "a = True, b: c" 3', "f:2: not valid TOML: expected newline"),
        ("[[Level]]\nMap = '#P+@#'", "f:1: unknown table 'Level'; the nearest is 'level'"),
        ("[[level]]\nmap = '''\n#P#\n", "f:3: not valid TOML: .* before the end of the file"),
        ("\nformat = 2\n", "f:2: this file has format 2, from a newer Chompoban"),
        ("format = 3\nnew syntax!", "f:1: this file has format 3"),
        ("format = 0", "f:1: format must be a whole number"),
        (
            "format = 1\n[[levels]]\nmap = 'P'",
            "f:2: unknown table 'levels'; the nearest is 'level'",
        ),
        ("[level]\nmap = 'P'", r"f:1: level must be written \[\[level\]\]"),
        ("map = '''\n#P#\n'''", "f:1: map belongs to a level"),
        ("format = 1\nrequires = [1]", "f:2: requires must be text"),
        ("format = 1\nkind.cart = 3", "f:2: kind.cart must be a table"),
        ("format = 1\nx = " + "[" * 5000, "nested too deeply"),
        ("format = 1\nx = " + "9" * 5000, "too many digits"),
        ("format = 1\nx" + ".x" * 50000 + " = 1", "f:2: a key has more than the limit"),
        ("# Chompoban recording\n", "the recording is cut off"),
        ("# Chompoban recording\n[[level]]\nmap = 'P'\n", "f:3: the recording is cut off"),
        ("# Chompoban recording\n[recording]\nmoves = 'rr", "f:3: the recording is cut off"),
    ],
    ids=lambda value: value[:30],
)
def test_an_error_of_the_file_names_its_line(text, message):
    with pytest.raises(LevelError, match=message):
        read_pack(text, "f")


@pytest.mark.parametrize(
    ("level", "message"),
    [
        ('title = "No map"', ":1: the level has no map"),
        ("mpa = 'P'", ":2: unknown key 'mpa'; the nearest is 'map'"),
        ("map = 3", ":2: map must be text"),
        ("map = '''\n\n'''", ":2: the map is empty"),
        (
            "map = 'P'\nlegend = { ab = 'wall' }",
            ":3: legend has 'ab', but a symbol is one character",
        ),
        ("map = 'P'\nsolution = 3", ":3: solution must be text"),
        ("map = '''\n\n  ###\n  #P?\n  ###'''", ":5: level 1: unknown symbol '?'"),
        (f"map = 'P{' ' * 512}'", "limit of 512 x 512"),
        ("map = '''\nP" + "\n#" * 512 + "'''", "limit of 512 x 512"),
    ],
    ids=lambda value: value[:30],
)
def test_a_broken_level_leaves_the_others_playable(level, message):
    broken, whole = loads(f"[[level]]\n{level}\n[[level]]\nmap = 'P+@'")
    assert message in broken.error
    assert whole.error is None


def test_a_mod_is_a_pack_with_no_levels():
    pack = read_pack('requires = ["sticky"]\n[kind.cart]\nextends = "crate"', "f")
    assert (pack.drafts, pack.requires, list(pack.kinds)) == ((), ("sticky",), ["cart"])


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("Title = 'a'\nmap = 'P'", "the nearest is 'title'"),
        ("solutoin = 'r'\nmap = 'P'", "the nearest is 'solution'"),
        ("PAR = 1\nmap = 'P'", "the nearest is 'par'"),
        ("MAP = 'P'", "the nearest is 'map'"),
        ("requires = []\nmap = 'P'", "put it above the first [[level]]"),
    ],
)
def test_a_misspelt_or_misplaced_key_is_answered_with_the_right_one(line, message):
    error = loads(f"[[level]]\n{line}")[0].error
    assert error.startswith("<text>:2:") and error.endswith(message)
