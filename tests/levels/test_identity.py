import pytest

from game import loads
from game.levels.identity import level_key

CART = "[kind.cart]\nextends = 'base'\nsymbol = 'C'\n[kind.base]\nextends = 'crate'\n"
LEVEL = f"{CART}[[level]]\nmap = '#PC3@#'\n"


def key(text):
    return level_key(loads(text)[0])


def test_a_board_has_one_key_in_every_format():
    native = "[[level]]\nstrength = 1\nmap = '''\n#####\n#P+@#\n####\n'''"
    xml = "<Level Id='x'><L>#####</L><L>#pb.#</L><L>####-</L></Level>"
    assert key(native) == key(xml) == key("Title\n5#|#@$.#|4#")


@pytest.mark.parametrize(
    "same",
    [
        f"{LEVEL}title = 'x'\nauthor = 'y'\nhint = 'z'\npar = 3\nsheet = 's'\nsolution = 'r'",
        f"{LEVEL}pace = 'turns'\nwin = ['goals']\nwrap = false\nlives = 1\nseed = 0\nfright = 10",
        LEVEL.replace("'C'", "'K'").replace("PC", "PK"),
        LEVEL.replace("#P", "XP") + "legend = { X = ['floor', 'wall'] }",
        f"[kind.unused]\nextends = 'pit'\n{LEVEL}",
        LEVEL.removeprefix(CART) + CART.replace("[kind", "[level.kind"),
    ],
    ids=["words", "defaults", "symbol", "legend", "unused kind", "kinds moved"],
)
def test_what_cannot_change_play_keeps_the_key(same):
    assert key(same) == key(LEVEL)


@pytest.mark.parametrize(
    "other",
    [
        LEVEL.replace("C3", "3C"),
        LEVEL.replace("3", "4"),
        LEVEL.replace("@#", "@# "),
        f"{LEVEL}strength = 2",
        f"{LEVEL}wrap = true",
        LEVEL.replace("'crate'", "'heavy'"),
        f"[kind.crate]\nextends = 'crate'\nMass = {{ weight = 3 }}\n{LEVEL}",
    ],
    ids=["cells", "count", "size", "strength", "wrap", "ancestor", "replaced built-in"],
)
def test_what_changes_play_changes_the_key(other):
    assert key(other) != key(LEVEL)
