import os
import random
import re
import tomllib

import pytest

from game import load
from game.editor import painting, shapes
from game.editor.composing import Composition
from game.editor.opening import open_document
from game.editor.resizing import Growth
from game.editor.saving import Conflict, NeedsConverting
from game.formats.reading import ReadAs
from game.levels.load import shipped_files
from game.play.recording_file import recording_text
from game.play.session import Session
from resources.errors import InputError
from tests.editor.desk import contents, opened, put

PACK = """\
# My café pack
format = 1   # do not touch
title  = 'Pack'

[kind.cart]  # on rails
extends = "crate"
symbol = "C"
Pushable.directions = [
  "left",  # westward
  "right",
]

# The opener
[[level]]
title = "One"   # short
# the board
map = '''
#####
#PC@#
#####
'''

# ---- Part two ----

[kind.boulder]
extends = "crate"

# Indented
[[level]]
    title = "Two"
    map = '''
    ######
    #P+ A#
    ######
    '''  # after
    [level.legend]
    A = "goal"  # the target

[[level]]
title = "Three"
map = "P+@"
# The end
"""
INLINE = """format = 1
level = [  # all of them
  { title = "a", map = "P+@" },
  { map = "P +@", legend = { X = "ice" } },
]
kind = { cart = { extends = "crate" } }"""
ODD = """legend = { " " = "pellet", "_" = "ice" }
kind.cart.extends = "crate"
wrap = true
[[level]]
legend.Q = ["goal", "crate"]
kind.own.extends = "heavy"
map = '''
P _Q
#
'''
"""
SPELLINGS = {
    "plain": lambda text: text.encode(),
    "windows": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "mixed": lambda text: text.replace("'''\n", "'''\r\n").encode(),
    "utf-16": lambda text: text.encode("utf-16"),
    "cp1252": lambda text: text.replace("\n", "\r").encode("cp1252"),
    "shift-jis": lambda text: japanese(text).encode("shift_jis"),
    "gbk": lambda text: japanese(text).replace("\n", "\r\n").encode("gbk"),
    "joined": lambda text: text.encode() + "# Ça y est\n".encode("cp1252"),
    "dos": lambda text: text.encode() + b"\x1a",
    "cut short": lambda text: text.rstrip().encode(),
    "decomposed": lambda text: text.replace("é", "e\u0301").replace("My c", "My\xa0c").encode(),
}


def japanese(text):
    text = text.replace("é", "e").replace("# ", "# 、倉庫番です ")
    return re.sub("(title = .*)", r"\1  # 題、", text)


def saved_text(file):
    return file.save().read_text(encoding="utf-8")


@pytest.mark.parametrize("spell", SPELLINGS.values(), ids=SPELLINGS)
def test_only_what_changed_is_rewritten(tmp_path, spell):
    file = opened(tmp_path, spell(PACK), number=2)
    assert file.save().read_bytes() == spell(PACK)
    file.document.set(("title",), "Deux")
    assert file.save().read_bytes() == spell(PACK.replace('"Two"', '"Deux"'))
    file.document.undo()
    assert file.is_modified
    assert file.save().read_bytes() == spell(PACK)


def test_new_lines_get_the_files_line_ends(tmp_path):
    file = opened(tmp_path, SPELLINGS["windows"](PACK))
    file.document.add_level()
    put(file.document, (1, 1), "ice")
    data = file.save().read_bytes()
    assert data.count(b"\n") == data.count(b"\r\n") > PACK.count("\n")


def test_a_title_that_the_old_encoding_lacks_is_kept(tmp_path):
    file = opened(tmp_path, SPELLINGS["cp1252"](PACK))
    file.document.set(("title",), "Уровень")
    assert load(file.save())[0].title == "Уровень"
    assert PACK.encode("cp1252").count(b"\xe9") == file.path.read_bytes().count(b"\xe9") > 0


def test_bytes_are_kept_though_the_encoding_was_misjudged(tmp_path):
    text = '[[level]]\ntitle = "倉庫、"\npar = 1 # 、目\nmap = "P+@"\n'
    file = opened(tmp_path, text.encode("shift_jis"))
    file.document.set(("par",), 2)
    assert file.save().read_bytes() == text.replace("1", "2").encode("shift_jis")


def test_a_pack_in_a_named_encoding_is_edited_as_a_copy(tmp_path):
    path = tmp_path / "pack.toml"
    path.write_bytes(data := '[[level]]\ntitle = "倉庫"\nmap = "P+@"\n'.encode("shift_jis"))
    file = open_document(path, how=ReadAs(encoding="shift_jis"))
    assert load(file.save(tmp_path / "copy.toml"))[0].title == "倉庫"
    assert (file.path != path, path.read_bytes()) == (True, data)


@pytest.mark.parametrize("data", [SPELLINGS["shift-jis"](PACK), f"```\n{PACK}```\n".encode()])
def test_a_save_that_would_alter_other_bytes_asks_first(tmp_path, data):
    file = opened(tmp_path, data)
    assert file.save().read_bytes() == data
    file.document.set(("notes",), "二つの\n行")
    with pytest.raises(NeedsConverting):
        file.save()
    assert file.path.read_bytes() == data
    assert load(file.save(convert=True))[0].draft.notes == "二つの\n行"
    file.document.set(("par",), 2)
    assert load(file.save())[0].rules.par == 2


@pytest.mark.parametrize("name", ["con", "NUL.toml", "com1 .a.toml", "ab:c", "a?", "aux/a", "a."])
def test_a_name_that_windows_cannot_have_is_refused(tmp_path, name):
    with pytest.raises(InputError, match="name"):
        open_document().save(tmp_path / "new" / name)
    assert not (tmp_path / "new").exists()


def test_a_suggested_name_can_be_saved():
    file = open_document()
    file.document.set(("title",), "Con")
    assert file.save().name == "my-con.toml"


def test_a_map_keeps_its_indentation_and_new_keys_join_their_tables(tmp_path):
    file = opened(tmp_path, PACK, number=2)
    put(file.document, (3, 1), "pit", "ice")
    file.document.set(("par",), 3)
    expected = (
        PACK.replace("#P+ A#", "#P+IA#")
        .replace("# the target\n", '# the target\n    I = "ice"\n')
        .replace('"Two"\n', '"Two"\n    par = 3\n')
    )
    assert saved_text(file) == expected


def test_a_deleted_level_takes_its_own_comments_and_no_others(tmp_path):
    file = opened(tmp_path, PACK)
    file.document.delete_level()
    start, end = PACK.index("\n# The opener"), PACK.index("\n# ---- Part two")
    assert saved_text(file) == PACK[:start] + PACK[end:]


def test_a_moved_level_takes_its_comments_along(tmp_path):
    file = opened(tmp_path, PACK)
    file.document.move_level(1)
    text = saved_text(file)
    assert sorted(text.splitlines()) == sorted(PACK.splitlines())
    assert text.index("# Indented") < text.index('# The opener\n[[level]]\ntitle = "One"')


def test_comments_inside_a_changed_value_survive(tmp_path):
    file = opened(tmp_path, PACK)
    cart = Composition(file.document, "cart")
    cart.set("Pushable", "directions", value=["up"])
    cart.apply()
    assert '# westward\nPushable.directions = ["up"]\n' in saved_text(file)


def test_bare_floor_at_the_edges_comes_back(tmp_path):
    file = opened(tmp_path, PACK)
    painting.resize(file.document, Growth(2, 1, 3, 2), keep_walls=False)
    level = load(file.save())[0]
    assert (level.width, level.height) == (10, 6)
    assert contents(level) == contents(file.document.level())


def test_a_mods_kind_makes_the_file_require_that_mod_alone(tmp_path):
    file = opened(tmp_path, PACK, mods=["magnet", "sticky"])
    put(file.document, (2, 1), "sticky")
    assert tomllib.loads(saved_text(file))["requires"] == ["sticky"]
    assert load(file.path)[0].counts["sticky"] == 1


@pytest.mark.parametrize("name", ["set.xsb", "set.toml"])
def test_an_import_is_saved_as_a_new_file(tmp_path, home, name):
    text = "#####\n#@$.#\n#####\nTitle: Good\n\n#####\n#@@$.#\n#####\nTitle: Crowded\n"
    paths = []
    for _ in range(2):
        file = opened(tmp_path, text, name, number=2)
        assert "2 players" in file.document.level().error
        put(file.document, (1, 1), "floor")
        paths += [file.save(), file.save()]
    assert paths == [home / "levels" / f"set{tail}.toml" for tail in ("", "", "-2", "-2")]
    assert [(each.title, each.error) for each in load(paths[0])] == [
        ("Good", None),
        ("Crowded", None),
    ]
    with pytest.raises(InputError, match="is the original"):
        file.save(tmp_path / name, overwrite=True)
    assert (tmp_path / name).read_text() == text


def test_a_recording_is_never_written_over(tmp_path, home):
    session = Session(opened(tmp_path, PACK).document.level())
    file = opened(tmp_path, recording_text(session), "game.toml")
    assert file.save().parent == home / "levels"
    assert contents(load(file.path)[0]) == contents(session.level)


def test_shipped_files_are_copied_exactly(home):
    for path in shipped_files():
        file = open_document(path)
        assert file.save() == home / "levels" / path.name
        assert file.path.read_bytes() == path.read_bytes()
    with pytest.raises(InputError, match="game's own files"):
        file.save(path.with_name("mine.toml"))


@pytest.mark.parametrize("text", [None, "", "format = 1\n[kind.cart]\nextends = 'crate'"])
def test_a_file_with_no_level_yet_gets_one(tmp_path, text):
    file = open_document(tmp_path / "a" / "new.toml") if text is None else opened(tmp_path, text)
    assert not file.is_modified
    assert load(file.save())[0].counts == {"wall": 36, "player": 1}
    assert file.path.is_relative_to(tmp_path)


@pytest.mark.parametrize(
    "mistake",
    [
        "strenght = 2",
        "wrap = 1",
        "title = 1.5",
        "legend = 3",
        "legend = { ab = 'ice' }",
        "legend = { X = 'icee' }",
        "kind = { cart = 4 }",
        "kind.cart.extends = 'cart'",
    ],
)
def test_a_broken_level_opens_and_can_be_mended(tmp_path, mistake):
    file = opened(tmp_path, f"[[level]]\n{mistake}\nmap = 'P+@'\n")
    document = file.document
    assert document.level().error
    assert document.page.rows == ("P+@",)
    (keys,) = document.level_kinds.errors
    document.set(keys, None)
    assert saved_text(file) == "[[level]]\nmap = 'P+@'\n"


def test_other_levels_stay_broken_just_as_they_were(tmp_path):
    broken = "\n[[level]]\ntitle = 'No map'\n\n[[level]]\nmap = 'P?'\n"
    file = opened(tmp_path, PACK + broken)
    put(file.document, (2, 1), "heavy")
    assert saved_text(file).endswith(broken)
    file.document.turn_to(3)
    assert file.document.level().error.startswith("the level has no map")
    put(file.document, (0, 0), "player")
    assert load(file.save())[3].error is None


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("[[level]\nformat = 1", {}, r"pack.toml:1: not valid TOML"),
        ("format = 1\nrequires = ['stiky']", {}, "pack.toml:2: .*nearest is 'sticky'"),
        (PACK, {"number": 4}, "no level 4: it has 3"),
    ],
)
def test_a_broken_file_is_refused(tmp_path, text, options, message):
    with pytest.raises(InputError, match=message):
        opened(tmp_path, text, **options)


def test_a_change_on_disk_is_not_overwritten_unasked(tmp_path):
    file = opened(tmp_path, PACK)
    put(file.document, (2, 1), "heavy")
    file.path.write_text("# theirs")
    with pytest.raises(Conflict, match="Another program"):
        file.save()
    (tmp_path / "other.toml").write_text("# other")
    with pytest.raises(Conflict, match="exists already"):
        file.save(tmp_path / "other.toml")
    assert file.path.read_text() == "# theirs"
    assert load(file.save(overwrite=True))[0].counts["heavy"] == 1


def test_a_failed_write_loses_nothing(tmp_path, monkeypatch):
    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    file = opened(tmp_path, PACK)
    put(file.document, (2, 1), "heavy")
    with monkeypatch.context() as patch, pytest.raises(InputError, match="no space left"):
        patch.setattr(os, "fsync", full_disk)
        file.save()
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [PACK.encode()]
    assert file.is_modified
    assert load(file.save())[0].counts["heavy"] == 1


def edit_at_random(document, dice):
    def point():
        return dice.randrange(document.page.width), dice.randrange(document.page.height)

    def compose():
        kind = Composition(document, parent=dice.choice(list(document.level_kinds.kinds)))
        kind.name = f"made{dice.randrange(10**6)}"
        kind.for_pack &= dice.random() < 0.5
        kind.add("Mass")
        kind.set("Mass", "weight", value=dice.randrange(5))
        kind.apply()
        put(document, point(), kind.name)

    name = dice.choice(["floor", "player", "wall", dice.choice(list(document.level_kinds.kinds))])
    setting = dice.choice(
        [("title", "a \"b\" '''\\ é"), ("title", None), ("wrap", False), ("win", ["goals"])]
    )
    growth = Growth(*(dice.randint(-1, 2) for _ in range(4)))
    edits = [
        lambda: put(document, point(), dice.choice(list(document.level_kinds.kinds))),
        lambda: painting.paint(document, shapes.box(point(), point()), name),
        lambda: painting.paint(document, painting.area(document, point()), name, piles=True),
        lambda: painting.erase(document, shapes.box(point(), point())),
        lambda: painting.resize(document, growth, dice.random() < 0.5),
        lambda: document.set(setting[:1], setting[1]),
        lambda: document.set_for_pack(setting[:1], setting[1]),
        lambda: document.turn_to(dice.randrange(4)),
        lambda: document.move_level(dice.choice((-1, 1))),
        document.add_level,
        document.duplicate_level,
        document.delete_level,
        document.undo,
        document.redo,
        compose,
    ]
    try:
        dice.choices(edits, [4, 4, 2, 2, 4, *[1] * 10])[0]()
    except InputError as error:
        assert "A side is" in str(error) or "at least one" in str(error)


@pytest.mark.parametrize("seed", range(24))
def test_random_edits_survive_saving_and_loading(tmp_path, seed):
    dice = random.Random(seed)
    data = dice.choice(list(SPELLINGS.values()))([PACK, INLINE, ODD][seed % 3])
    file = opened(tmp_path, data, mods=["bomb"] * (seed % 2))
    for _ in range(2):
        document = file.document
        for _ in range(20):
            edit_at_random(document, dice)
        expected = [contents(document.level(page)) for page in document.contents.pages]
        assert [contents(level) for level in load(file.save())] == expected
        while document.undo():
            pass
        assert file.render() == data
        data, file = file.path.read_bytes(), open_document(file.path)


def test_a_mod_that_breaks_meanwhile_stops_neither_undo_nor_saving(tmp_path):
    mod = tmp_path / "rails.toml"
    mod.write_text("[kind.tram]\nextends = 'crate'")
    file = opened(tmp_path, PACK, mods=[mod])
    put(file.document, (2, 1), "tram")
    file.document.set_for_pack(("title",), "Trams")
    mod.write_text("[kind.tram")
    file.document.undo()
    assert tomllib.loads(file.save(tmp_path / "a" / "b.toml").read_text())["requires"] == ["rails"]


def test_other_peoples_files_open_and_save(corpus):
    for path in sorted(corpus.glob("*/*"))[::5]:
        try:
            levels = load(path)
        except InputError:
            continue
        copies = load(open_document(path).save())
        assert len(copies) == len(levels)
        assert levels[0].error or contents(copies[0]) == contents(levels[0]), path
