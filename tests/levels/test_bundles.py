"""A pack in a zip: opening one, trusting its code, and making one."""

import json
import pickle
import shutil

import pytest
from PIL import Image

from game import Game, LevelError, load, loads
from game.cli import main
from game.editor.opening import open_document, restore_document
from game.editor.saving import Conflict
from game.levels.bundle import always
from game.levels.identity import level_key
from game.levels.load import load_file
from game.play.recording_file import recording_file
from game.play.session import Session
from tests.zips import CART, PACK, png, python_cart, unzipped, write_files, write_zip


@pytest.fixture
def ran(tmp_path):
    return tmp_path / "ran"


@pytest.fixture
def coded(tmp_path, ran):
    files = {"pack.toml": PACK, "mods/cart.py": python_cart(ran), "README.txt": "Hello"}
    return write_zip(tmp_path / "coded.zip", files)


def wins(level):
    game = Game(level)
    game.move("r")
    return game.state()["status"] == "won"


@pytest.mark.parametrize(
    ("pack", "mod"),
    [
        ("pack.toml", "mods/cart.toml"),
        ("pack.toml", "cart.toml"),
        ("cart.toml", "mods/cart.toml"),
        ("levels/pack.toml", "mods/cart.toml"),
        ("Mine/levels.txt", "Mine/mods/cart/cart.toml"),
    ],
)
def test_a_zip_opens_by_content_with_the_keys_of_the_loose_pack(tmp_path, pack, mod):
    files = {pack: PACK, mod: CART}
    levels = load(write_zip(tmp_path / "download", files))
    loose = load(write_files(tmp_path, files) / pack, [tmp_path / mod])
    assert wins(levels[0])
    assert [*map(level_key, levels)] == [*map(level_key, loose)]


def test_a_zip_may_hold_any_format(tmp_path):
    files = {"set.sok": "#####\n#@$.#\n#####\n", "readme.txt": "Have fun"}
    assert wins(load(write_zip(tmp_path / "a.zip", files))[0])


def test_a_zip_of_level_files_is_one_collection_in_the_order_of_their_names(tmp_path):
    files = {
        "set/level10.txt": "######\n#@$ .#\n######\n",
        "set/level2.txt": "#####\n#@$.#\n#####\n\n#####\n#.$@#\n#####\n",
        "set/level3.txt": "To do",
        "set/Level4.lay": "%%%%\n%P.%\n%%%%\n",
        "set/README.txt": "A board looks like this:\n\n#####\n#@$.#\n#####\n",
        "set/logo.ico": b"\0\0\1\0" * 9,
    }
    levels = load(write_zip(tmp_path / "a.zip", files))
    assert [each.title for each in levels] == [
        "level2 1",
        "level2 2",
        "level3",
        "Level4",
        "level10",
    ]
    assert [each.number for each in levels if each.error] == [3]
    assert "a.zip/level3.txt: no level found" in levels[2].error
    assert (levels[3].pace, levels[4].rules.strength) == ("realtime", 1)
    alone = load(write_files(tmp_path, files) / "set" / "level10.txt")
    assert level_key(levels[4]) == level_key(alone[0])


def test_a_broken_level_of_a_collection_names_its_own_file(tmp_path):
    files = {"a.sok": "#####\n#@$.#\n#####\n", "b.toml": "[[level]]\nmap = '#+@#'"}
    levels = load(write_zip(tmp_path / "c.zip", files))
    assert "c.zip/b.toml:2: level 2: the level has no player" in levels[1].error


TWO_PACKS = {
    "a.toml": PACK,
    "b.toml": "kind.crate = { symbol = '+', Solid = {} }\n[[level]]\nmap = '#P+@#'",
    "c.toml": "[[level]]\nmap = '#P+@#'",
    "d.sok": "#####\n#@$.#\n#####\n",
    "notes.txt": "#####\n#@$.#\n#####\n",
    "mods/cart.toml": CART,
}


def test_the_packs_of_a_collection_keep_their_kinds_to_themselves(tmp_path):
    levels = load(write_zip(tmp_path / "a.zip", TWO_PACKS))
    assert [each.title for each in levels] == ["Yard", "Lane", "b", "c", "d"]
    assert [wins(each) for each in levels] == [True, False, False, True, True]


def test_a_collection_is_converted_recorded_and_edited_as_one_pack(tmp_path):
    path = write_zip(tmp_path / "a.zip", TWO_PACKS)
    keys = [level_key(level) for level in load(path)]
    assert main(["convert", str(path), "--out", str(tmp_path / "b.zip")]) == 0
    open_document(path).save(tmp_path / "c.zip")
    for copy in ("b.zip", "c.zip"):
        assert [level_key(level) for level in load(tmp_path / copy)] == keys
    game = Game(load(path)[0])
    game.move("r")
    game.save(tmp_path / "won.zip")
    assert len(load(tmp_path / "won.zip")) == 1
    assert main(["verify", str(tmp_path / "won.zip")]) == 0


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({}, "a.zip: the zip has no file of levels"),
        ({"cart.toml": CART}, "no file of levels"),
        ({"a.sok": "#@$.#" + " " * 2**23, "b.sok": " " * 2**23}, "larger than the limit of 16 MB"),
        ({"pack.toml": "format = 1\n[[level]\n", "x.txt": "#@$.#"}, "a.zip/pack.toml:2"),
        ({"pack.toml": PACK}, "a.zip/pack.toml:2: requires: .*missing.*'cart'"),
        ({"pack.toml": PACK, "mods/cart.toml": "[kind.cart]\nMas = {}"}, "a.zip.mods.cart.toml:2"),
        ({"pack.toml": PACK, "a": "", "a/b": ""}, "cannot be unpacked"),
        ({"pack.toml": PACK, "../x": ""}, "a.zip: the path '../x' leaves"),
    ],
)
def test_a_fault_in_a_zip_is_named(tmp_path, files, message):
    with pytest.raises(LevelError, match=message):
        load(write_zip(tmp_path / "a.zip", files))


def test_its_mods_are_for_that_pack_alone_and_beat_the_users(tmp_path, home):
    path = write_zip(tmp_path / "a.zip", {"pack.toml": PACK, "mods/cart.toml": CART})
    load(path)
    with pytest.raises(LevelError, match="missing"):
        loads(PACK)
    write_files(home, {"mods/cart.toml": "[kind.other]", "mods/van.toml": CART.replace("rt", "r")})
    for mods in ([], ["cart"], ["van"]):
        assert wins(load(path, mods)[0])


@pytest.mark.parametrize(
    "command", ["run", "solve", "verify", "kinds", "systems", "diff --disable pull"]
)
def test_no_command_runs_its_code_unless_allowed(coded, ran, capsys, command):
    assert main([*command.split(), str(coded)]) == 2
    assert "--allow-python" in capsys.readouterr().err and not ran.exists()
    assert main([*command.split(), "--allow-python", str(coded)]) == 0
    assert ran.exists()


def test_info_lists_the_levels_without_running_the_code(coded, ran, capsys):
    assert main(["info", str(coded), "--json"]) == 0
    levels = json.loads(capsys.readouterr().out)["levels"]
    assert [level["title"] for level in levels] == ["Yard", "Lane"] and not ran.exists()


def test_load_runs_its_code_only_if_allowed_even_through_a_data_mod(tmp_path, home, ran):
    files = {"p.toml": PACK, "cart.toml": "requires = ['sticky']", "sticky.py": python_cart(ran)}
    path = write_zip(tmp_path / "a.zip", files)
    write_files(home, {"settings.toml": 'mods = ["sticky"]'})
    with pytest.raises(LevelError, match="allow_python=True"):
        load(path, ["sticky"])
    assert not ran.exists()
    assert wins(load(path, allow_python=True)[0])


def test_the_digest_is_of_all_the_code_and_nothing_else(tmp_path):
    def digest(changes):
        files = {"pack.toml": PACK, "cart.toml": CART, "_a.py": "", **changes}
        return load(write_zip(tmp_path / "a.zip", files))[0].loaded_pack.bundle.code_digest

    assert digest({}) == digest({"pack.toml": PACK + "\n", "art.png": ""})
    changes = [{}, {"_a.py": " "}, {"deep/b.py": ""}, {"_a.pyc": ""}]
    assert len({*map(digest, changes)}) == len(changes)


def test_workers_load_the_zips_mods_and_their_helpers(tmp_path, ran, capsys):
    mods = {"mods/cart.py": "from _real import register", "mods/_real.py": python_cart(ran)}
    path = write_zip(tmp_path / "a.zip", {"pack.toml": PACK, **mods})
    assert main(["solve", str(path), "--allow-python", "--jobs", "2"]) == 0
    assert "2 of 2 solved" in capsys.readouterr().out


def test_a_pickle_outlives_the_unpacked_folder(coded):
    level = load(coded, allow_python=True)[0]
    kept = pickle.dumps(level)
    shutil.rmtree(level.loaded_pack.bundle.root)
    assert wins(pickle.loads(kept))


def test_a_recording_takes_the_zips_mods_along_under_the_same_consent(coded, tmp_path):
    session = Session(load(coded, allow_python=True)[0])
    session.move("r")
    suffix, contents = recording_file(session)
    coded.unlink()
    (path := tmp_path / f"game{suffix}").write_bytes(contents)
    assert main(["verify", str(path), "--allow-python"]) == 0
    assert load_file(path, consent=session.level.loaded_pack.bundle.code_digest.__eq__)


RICH = {
    "work/pack.toml": """requires = ["cart", "bell", "water"]
sheet = "night"
[kind.vase]
extends = "crate"
Look = { sheet = "art\\\\vase.png" }
Sounds = [{ sound = "a.wav", when = "moved" }, { sound = "b.wav" }, { sound = "became" }]
[[level]]
map = "#PC@#"
kind.urn = { Look = { sheet = "gone.png" } }
""",
    "work/art/vase.png": png("red"),
    "work/a.wav": "a",
    "work/b.wav": "b",
    "work/private.txt": "",
    "home/sheets/night.png": png("#0000ff", (256, 512)),
    "home/mods/cart.toml": f'requires = ["wheel"]\n{CART}Look = {{ sheet = "own.png" }}',
    "home/mods/wheel.toml": "[kind.wheel]",
    "home/mods/own.png": png("#00ff00"),
    "home/mods/unused.toml": "[kind.unused]",
    "else/bell.py": "def register(r):\n    import _tones\n    r.kind('bell', Look=_tones.LOOK)",
    "else/_tones.py": "from parts.more import x\nLOOK = {'sheet': 'own' + '.png'}",
    "else/parts/more.py": "import os\nx = open(os.path.dirname(__file__) + '/' + 'x.json').close()",
    "else/parts/x.json": "",
    "else/own.png": png("yellow"),
    "else/other.py": "",
}


def test_convert_gathers_all_that_a_pack_needs_and_no_more(tmp_path, home, capsys):
    write_files(tmp_path, RICH)
    out, picture = tmp_path / "out.zip", tmp_path / "out.png"
    pack, bell = str(tmp_path / "work/pack.toml"), str(tmp_path / "else/bell.py")
    assert main(["convert", pack, "--mod", bell, "--out", str(out)]) == 0
    assert "not in the zip: gone.png\n" in capsys.readouterr().err
    assert set(unzipped(out)) == {
        *("pack.toml", "art/vase.png", "a.wav", "b.wav", "sheets/night.png"),
        *("mods/bell.py", "mods/_tones.py", "mods/parts/more.py", "mods/parts/x.json"),
        *("mods/own.png", "mods/2/cart.toml", "mods/2/wheel.toml", "mods/2/own.png"),
    }
    key = level_key(load(pack, [bell])[0])
    for folder in ("work", "home", "else"):
        shutil.rmtree(tmp_path / folder)
    assert level_key(load(out, allow_python=True)[0]) == key
    assert main(["screenshot", str(out), "--allow-python", "--out", str(picture)]) == 0
    colours = {colour for _, colour in Image.open(picture).getcolors(9999)}
    assert {(0, 255, 0), (0, 0, 255)} <= colours


def test_converting_a_zip_to_toml_says_what_stays_behind(coded, tmp_path, capsys):
    assert main(["convert", str(coded), "--allow-python", "--out", str(tmp_path / "a.toml")]) == 0
    assert "save a .zip to keep them" in capsys.readouterr().err


def test_converting_to_another_folder_says_which_sounds_stay_behind(tmp_path, capsys):
    write_files(tmp_path, RICH)
    pack, bell = str(tmp_path / "work/pack.toml"), str(tmp_path / "else/bell.py")
    assert main(["convert", pack, "--mod", bell, "--out", str(tmp_path / "out.toml")]) == 0
    assert "a.wav, b.wav from" in capsys.readouterr().err


@pytest.mark.parametrize("command", [[], ["edit"]])
def test_the_flag_opens_the_window_unasked_for_that_run_only(
    coded, ran, home, monkeypatch, command
):
    monkeypatch.setattr("game.ui.launch._run", lambda library, start: 0)
    monkeypatch.setattr("game.ui.launch._has_display", lambda: True)
    assert main([*command, str(coded)]) == 0 and not ran.exists()
    assert main([*command, str(coded), "--allow-python"]) == 0 and ran.exists()
    assert not (home / "allowed").exists()


def test_the_editor_exports_only_the_enabled_mods_that_the_pack_uses(tmp_path, home):
    write_files(home, {"mods/cart.toml": CART, "mods/idle.toml": "[kind.idle]"})
    path = write_files(tmp_path, {"p.toml": PACK.replace('requires = ["cart"]', "")}) / "p.toml"
    file = open_document(path, ["cart", "idle"])
    file.export(out := tmp_path / "p.zip")
    with pytest.raises(Conflict):
        file.export(out)
    assert (set(unzipped(out)), file.path) == ({"pack.toml", "mods/cart.toml"}, path)
    shutil.rmtree(home)
    assert wins(load(out)[0])


def test_the_editor_saves_a_zip_and_its_draft_without_losing_anything(coded, home):
    before = unzipped(coded)
    write_files(home, {"mods/van.toml": "[kind.van]"})
    file = open_document(coded, consent=always)
    file.document.set(("title",), "Dock")
    data, whereabouts = file.draft()
    file = restore_document(data, "the draft", whereabouts, [], always)
    file.save()
    assert unzipped(coded) == before | {"pack.toml": PACK.replace("Yard", "Dock").encode()}
    file.document.set_for_pack(("requires",), ["cart", "van"])
    file.save()
    assert not file.is_modified and not file.has_changed_on_disk()
    shutil.rmtree(home)
    assert "van" in load(coded, allow_python=True)[0].catalogue.kinds
