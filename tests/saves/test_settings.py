import tomllib

import pytest

from game.saves.locking import exclusively
from game.saves.settings import Settings, SettingsStore
from game.ui.shell.library import Library, Options
from tests.saves.processes import files_in, output_of, posix_only, start

EDITED = """\
# Réglages
format = 1
volume = 30  # quiet
colour = "mauve"
mods = "sticky"

[keys]
up = "W"  # left hand
undo = ["Z", "Ctrl+Z"]
"""
AS_EDITED = Settings(volume=30, mods=("sticky",), keys={"up": ("W",), "undo": ("Z", "Ctrl+Z")})


@pytest.fixture
def file(home):
    home.mkdir()
    path = home / "settings.toml"
    path.write_text(EDITED, encoding="utf-8")
    return path


def test_settings_persist_and_only_changes_are_written(home):
    store = SettingsStore()
    assert (store.current, home.exists()) == (Settings(), False)
    store.update(keys={"up": ("W",)}, window_size=(800, 600))
    store.update(mods=["bomb"], window_size=None, volume=Settings.volume)
    assert SettingsStore().current == store.current == Settings(("bomb",), keys={"up": ("W",)})
    written = tomllib.loads((home / "settings.toml").read_text(encoding="utf-8"))
    assert written == {"format": 1, "mods": ["bomb"], "keys": {"up": ["W"]}}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_comments_and_unknown_keys_survive(file, encoding):
    file.write_text(EDITED, encoding=encoding, newline="\r\n")
    store = SettingsStore()
    assert (store.current, len(store.take_notices())) == (AS_EDITED, 1)
    store.update(volume=40, keys={"up": ("W",)})
    expected = EDITED.replace("30", "40").replace('undo = ["Z", "Ctrl+Z"]\n', "")
    assert file.read_bytes() == expected.replace("\n", "\r\n").encode(encoding)


def test_a_file_that_cannot_be_patched_is_kept_beside_its_successor(file):
    file.write_bytes(fenced := b"```\nvolume = 30\n```\n")
    SettingsStore().update(mute=True)
    assert SettingsStore().current == Settings(volume=30, mute=True)
    assert files_in(file.parent)["settings.damaged-1.toml"] == fenced


def test_comments_in_an_unknown_encoding_keep_their_bytes(file):
    text = '# 設定です\nformat = 1\narcade_name = "A"  # 名前\n'
    file.write_bytes(text.encode("shift_jis"))
    SettingsStore().update(arcade_name="Я")
    assert file.read_bytes() == text.replace("A", "\\u042F").encode("shift_jis")
    assert SettingsStore().current.arcade_name == "Я"


@pytest.mark.parametrize(
    ("text", "notice"),
    [
        ("Volume = 3", ":2: Volume is ignored. Unknown setting 'Volume'; the nearest is 'volume'"),
        ("full_screen = true", "the nearest is 'fullscreen'"),
        ("[Keys]\nup = 'W'", ":2: Keys is ignored. Unknown table 'Keys'; the nearest is 'keys'"),
        ("[keys]\nUndo = 'U'", ":3: keys.Undo is ignored. Unknown action 'Undo'; the nearest is"),
        ("[keys]\nvolume = 3", ":3: keys.volume is ignored. It belongs above [keys]"),
        ("[keys]\nundo = 3", ":3: keys.undo is ignored. It must be a key in quotes"),
    ],
)
def test_a_slip_is_reported_and_left_for_the_player_to_mend(file, text, notice):
    written = f"mute = true\n{text}\n"
    file.write_text(written)
    store = SettingsStore()
    store.check_actions(["undo", "up"])
    store.close()
    (told,) = store.take_notices()
    assert notice in told
    assert (store.current.mute, file.read_text()) == (True, written)


def test_a_launch_leaves_a_file_with_a_typo_alone(file, tmp_path):
    file.write_text("volume = = 3")
    (level := tmp_path / "level.txt").write_text("#@$.#")
    store = SettingsStore()
    Library(Options(), store).open(level)
    store.update(window_size=(800, 600))
    store.close()
    assert files_in(file.parent).keys() == {"settings.toml", "recent.json"}
    assert file.read_text() == "volume = = 3"
    assert [each.path for each in Library(Options(), store).groups()["Opened"]] == [level]


def test_the_recent_files_of_the_first_release_are_still_listed(file, tmp_path):
    old, new = tmp_path / "old.txt", tmp_path / "new.txt"
    for path in (old, new):
        path.write_text("#@$.#")
    SettingsStore().update(recent_files=[str(old)])
    Library(Options(), SettingsStore()).open(new)
    assert [each.path for each in Library(Options(), SettingsStore()).groups()["Opened"]] == [
        new,
        old,
    ]


def test_programs_are_not_listed_as_level_packs(home):
    (home / "levels").mkdir(parents=True)
    for name in ("mod.py", "MOD2.PY", "mod.cpython-311.pyc", "pack"):
        (home / "levels" / name).write_text("#@$.#")
    listed = Library(Options(), SettingsStore()).groups()["Your levels"]
    assert [each.path.name for each in listed] == ["pack"]


def test_rebound_keys_get_a_table_whose_comments_outlast_them(file):
    file.write_text("volume = 30")
    store = SettingsStore()
    store.update(keys={"up": ("W",)})
    assert file.read_text() == 'volume = 30\nformat = 1\n\n[keys]\nup = ["W"]\n'
    file.write_text(file.read_text() + "# Left-handed.\n")
    store.update(keys={})
    assert file.read_text().endswith("[keys]\n# Left-handed.\n")


def test_odd_file_names_cannot_damage_the_file():
    SettingsStore().update(recent_files=("C:\\é \x1b\n\xa0.txt", "\udce9.txt"))
    assert SettingsStore().current.recent_files == ("C:\\é \x1b\n\xa0.txt", "?.txt")


def test_a_wrong_value_is_named_and_the_rest_applies(file):
    file.write_text(EDITED.replace("30", "300"), encoding="utf-8")
    store = SettingsStore()
    assert (store.current.volume, store.current.mods) == (Settings.volume, ("sticky",))
    assert "settings.toml:3: volume is ignored" in store.take_notices()[0]


def test_each_copy_keeps_what_the_other_changed(file):
    first, second = SettingsStore(), SettingsStore()
    first.update(volume=10, keys={**first.current.keys, "left": ("A",)})
    second.update(mute=True, keys={**second.current.keys, "right": ("D",)})
    merged = SettingsStore().current
    assert (merged.volume, merged.mute, len(merged.keys)) == (10, True, 4)


def test_copies_that_save_at_once_lose_nothing():
    script = """
        store = SettingsStore()
        for number in range(20):
            store.update(keys={**store.current.keys, f"{sys.argv[1]}{number}": ("X",)})
        store.close()
    """
    for process in [start(script, name) for name in "abc"]:
        output_of(process)
    assert len(SettingsStore().current.keys) == 60


def test_a_change_made_while_another_copy_saves_is_saved_later(file):
    store = SettingsStore()
    with exclusively(file.parent, 1):
        store.update(mute=True)
    assert (store.current.mute, SettingsStore().current.mute) == (True, False)
    store.close()
    assert SettingsStore().current.mute


@pytest.mark.parametrize("damaged", [b"volume = = 3", b"\0\1\2 binary"])
def test_a_damaged_file_stays_until_a_change_and_is_then_set_aside(file, damaged):
    file.write_bytes(damaged)
    store = SettingsStore()
    assert "default settings apply" in store.take_notices()[0]
    assert files_in(file.parent) == {"settings.toml": damaged}
    store.update(mute=True)
    assert "settings.damaged-1.toml" in store.take_notices()[0]
    assert files_in(file.parent)["settings.damaged-1.toml"] == damaged
    assert SettingsStore().current == Settings(mute=True)


def test_a_newer_file_is_read_but_left_untouched(file):
    file.write_text("format = 2\nvolume = 5\n")
    store = SettingsStore()
    store.update(mute=True)
    store.close()
    (notice,) = store.take_notices()
    assert "newer Chompoban" in notice
    assert store.current == Settings(volume=5, mute=True)
    assert file.read_text() == "format = 2\nvolume = 5\n"


@posix_only
@pytest.mark.parametrize("trouble", ["limit_files_to(20)", "give_up_root()"])
def test_a_full_or_read_only_disk_leaves_the_file_whole(file, read_only_copy, trouble):
    folder = read_only_copy(file.parent) if "root" in trouble else file.parent
    script = f"""
        {trouble}
        store = SettingsStore(Path(sys.argv[1]))
        store.update(mute=True)
        store.close()
        print(store.current.volume, store.current.mute, store.take_notices()[-1])
    """
    assert "30 True Settings cannot be saved" in output_of(start(script, folder / file.name))
    assert list(files_in(folder)) == [file.name]
    assert (folder / file.name).read_text(encoding="utf-8") == EDITED
