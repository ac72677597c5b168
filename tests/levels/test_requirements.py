"""Which mod a name means, and what is said when some are missing."""

import pickle

import pytest

from game import LevelError, load, loads
from game.editor.opening import open_document
from game.levels.export import to_toml
from game.play.recording_file import recording_text
from game.play.session import Session
from resources.files import DATA
from tests.zips import write_files, write_zip

MINE = "[kind.mine]"


def needing(*names):
    return f"requires = {list(names)}\n[[level]]\nmap = 'P'\n"


def kinds_of(levels):
    return {"mine", "water", "lever", "sticky"} & levels[0].catalogue.kinds.keys()


def test_every_missing_mod_is_listed_and_nothing_runs(home, tmp_path):
    mods = {"code.py": "", "data.toml": "requires = ['deep']", "loud.py": "raise SystemExit"}
    write_files(home / "mods", mods)
    write_files(
        tmp_path,
        {
            "p.toml": needing("one", "code", "data", "near"),
            "near.toml": "requires = ['far']",
            "mods/far.py": "",
        },
    )
    with pytest.raises(LevelError, match=r"2 mods.*'one'.*'deep'.*--mod code.*near\.toml") as found:
        load(tmp_path / "p.toml", ["loud"])
    assert list(found.value.at_hand) == [
        "code",
        *(str(tmp_path / n) for n in ("near.toml", "mods/far.py")),
    ]


def test_endless_requirements_are_refused(tmp_path):
    with pytest.raises(LevelError, match="over 100 mods"):
        loads(needing(*map(str, range(500))))
    chain = {f"mods/{number}.toml": f"requires = ['{number + 1}']" for number in range(500)}
    with pytest.raises(LevelError, match="100 deep"):
        load(write_zip(tmp_path / "a.zip", {"pack.toml": needing("0"), **chain}))


def test_a_pack_is_not_offered_as_its_own_mod(tmp_path):
    with pytest.raises(LevelError, match="missing"):
        open_document(write_files(tmp_path, {"cart.toml": needing("cart")}) / "cart.toml")


@pytest.mark.parametrize("mods", [[], ["water"]])
def test_the_users_mod_beats_a_later_shipped_one(home, mods):
    write_files(home, {"mods/water.toml": MINE})
    levels = loads(needing("water"), mods)
    assert kinds_of(levels) == kinds_of(loads(recording_text(Session(levels[0])))) == {"mine"}


def test_the_users_python_mod_never_silently_becomes_ours(home):
    write_files(home, {"mods/water.py": "def register(r): r.kind('mine')"})
    with pytest.raises(LevelError, match="enable it in the Mods menu"):
        loads(needing("water"))
    write_files(home, {"settings.toml": 'mods = ["water"]'})
    assert kinds_of(loads(needing("water"))) == {"mine"}


def test_a_file_with_a_later_shipped_name_is_still_that_file(tmp_path, monkeypatch):
    monkeypatch.chdir(write_files(tmp_path, {"water": MINE}))
    assert kinds_of(loads(needing(), ["water"])) == {"mine"}


def test_the_first_three_names_mean_what_they_did(home):
    write_files(home, {"mods/sticky.toml": MINE})
    assert kinds_of(loads(needing("sticky"))) == {"sticky"}
    assert kinds_of(loads(needing("sticky"), ["sticky"])) == {"mine"}


@pytest.mark.parametrize("mods", [[], ["levers"], ["builds_on_mine"], ["clashes"]])
def test_a_shipped_level_and_its_copies_get_the_shipped_mod(home, tmp_path, mods):
    on_mine = "requires = ['levers']\n[kind.more]\nextends = 'mine'"
    files = {"levers.toml": MINE, "builds_on_mine.toml": on_mine, "clashes.toml": "[kind.lever]"}
    write_files(home / "mods", files)
    levels = load(DATA / "rush.toml", mods)
    saved = open_document(DATA / "rush.toml", mods).save()
    copies = [loads(to_toml(levels)), loads(recording_text(Session(levels[0]))), load(saved)]
    for each in (levels, pickle.loads(pickle.dumps(levels)), *copies):
        assert (kinds_of(each), each[0].error) == ({"lever"}, None)


def test_a_zip_means_the_shipped_mod_unless_it_brings_its_own(home, tmp_path):
    write_files(home, {"mods/water.toml": MINE})
    path = write_zip(tmp_path / "a.zip", {"pack.toml": needing("water")})
    assert kinds_of(load(path)) == kinds_of(load(path, ["water"])) == {"water"}
