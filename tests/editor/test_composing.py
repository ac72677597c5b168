import pytest

from game import Game, load
from game.editor.composing import Composition
from game.editor.level_kinds import KindError
from resources.errors import InputError
from tests.editor.desk import opened, put

TEXT = """[kind.cart]
extends = "crate"

[kind.wagon]
extends = "cart"

[[level]]
map = "P   @"
[level.kind.local]
extends = "heavy"
"""


@pytest.fixture
def file(tmp_path):
    return opened(tmp_path, TEXT)


def test_a_composed_kind_plays_and_is_saved_as_a_person_would_write_it(file):
    kind = Composition(file.document, parent="heavy")
    kind.name = "sled"
    kind.remove("Mass")
    kind.add("Glides")
    kind.set("Look", "tint", value="#ff0000")
    kind.apply()
    put(file.document, (1, 0), "sled")
    game = Game(load(file.save())[0])
    game.move("r")
    assert game.state()["status"] == "won"
    written = 'extends = "heavy"\nremove = ["Mass"]\nGlides = {}\nLook = { tint = "#ff0000" }\n'
    assert f'"cart"\n\n[kind.sled]\n{written}\n[[level]]' in file.path.read_text()


def test_going_back_to_what_is_inherited_leaves_no_trace(file):
    kind = Composition(file.document, "cart")
    kind.set("Mass", "weight", value=4)
    kind.set("Mass", "weight", value=None)
    kind.remove("Mass")
    kind.add("Mass")
    assert not kind.is_modified


@pytest.mark.parametrize(
    ("keys", "value", "key", "cause"),
    [
        (("Mass", "weight"), -1, "Mass.weight", ">= 0"),
        (("Goal", "takes"), ["Blok"], "Goal.takes", "nearest is 'Block'"),
        (("extends",), "wagon", "", "a cycle"),
        (("extends",), "local", "extends", "belongs to this level"),
    ],
)
def test_a_mistake_names_its_place_and_changes_nothing(file, keys, value, key, cause):
    kind = Composition(file.document, "cart")
    kind.set(*keys, value=value)
    with pytest.raises(KindError, match=cause) as caught:
        kind.apply()
    assert caught.value.key == key
    assert not file.is_modified


@pytest.mark.parametrize("name", ["", "crate", "floor", "local", "a.b", "countdown_2"])
def test_a_name_must_be_new_and_plain(file, name):
    kind = Composition(file.document, parent="crate")
    kind.name = name
    with pytest.raises(InputError):
        kind.apply()


def test_a_component_that_another_needs_stays(file):
    with pytest.raises(InputError, match="Pushable needs Block"):
        Composition(file.document, "cart").remove("Block")


def test_a_kind_is_deleted_only_when_nothing_uses_it(file):
    document = file.document
    put(document, (1, 0), "wagon")
    for name, cause in (("cart", "built on cart"), ("wagon", "Level 1 still uses")):
        with pytest.raises(InputError, match=cause):
            Composition(document, name).delete()
    put(document, (1, 0), "floor")
    for name in ("wagon", "local"):
        Composition(document, name).delete()
    assert file.save().read_text() == '[kind.cart]\nextends = "crate"\n\n[[level]]\nmap = "P   @"\n'
