"""Recording files. To make a bug a test, drop its recording into tests/recordings/."""

import tomllib
from dataclasses import replace
from pathlib import Path

import pytest

from game import LevelError, load, loads
from game.cli import main
from game.play.interventions import Edit
from game.play.recording import saved_game
from game.play.recording_file import recording_text
from game.play.session import Session
from resources.errors import ModError
from tests.boards import level
from tests.debugger.meddling import meddled_game
from tests.systems.test_properties import exact_state

FOLDER = Path(__file__).parents[1] / "recordings"
FORMAT_1 = FOLDER.parent / "fixtures" / "format-1"
FAULTY = """
from game.mod import System

class Faulty(System):
    name = "faulty"

    def process(self):
        1 / (2 - self.world.tick)

def register(registry):
    registry.system(Faulty)
"""


@pytest.fixture
def verify(tmp_path, capsys):
    def run(text, *flags):
        path = tmp_path / "game.toml"
        path.write_text(text, encoding="utf-8")
        return main(["verify", str(path), *map(str, flags)]), "".join(capsys.readouterr())

    return run


def small_game(mods=()):
    session = Session(level("P3  @", mods))
    session.move("r")
    session.set_system("countdown", False)
    session.intervene(Edit(2, "Mass", {"weight": 3}))
    return session


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.toml")), ids=lambda path: path.stem)
def test_each_recording_in_the_folder_ends_as_it_did(path):
    assert saved_game(load(path)[0]), "This folder is for recordings"
    assert main(["verify", str(path)]) == 0


@pytest.mark.parametrize(("pace", "games", "ticks"), [("turns", 12, 30), ("realtime", 4, 150)])
def test_a_file_gives_back_the_very_same_game(pace, games, ticks):
    for seed in range(games):
        session, _ = meddled_game(seed, pace, ticks)
        (read,) = loads(recording_text(session))
        assert exact_state(saved_game(read).replay(read).world) == exact_state(session.world), seed


def test_it_holds_its_versions_and_all_that_went_in():
    document = tomllib.loads(recording_text(small_game(["sticky"])))
    assert (document["format"], document["requires"]) == (1, ["sticky"])
    assert document["recording"] == {
        "rules": 1,
        "seed": 0,
        "moves": "r",
        "ticks": 1,
        "changes": [
            {"tick": 1, "system": "countdown", "on": False},
            {"tick": 1, "entity": 2, "component": "Mass", "values": {"weight": 3}},
        ],
        "ending": {"status": "playing", "tick": 1, "score": 0, "lives": 1},
    }


@pytest.mark.parametrize("pace", ["turns", "realtime"])
def test_format_1_with_toggles_and_edits_still_replays(pace):
    """Never write these fixtures again. Each is won only if all of its changes are made."""
    (read,) = load(FORMAT_1 / f"{pace}-debugged.toml")
    recording = saved_game(read)
    assert recording.discrepancy(recording.replay(read)) is None
    assert recording.ending.status == "won"
    for left_out in recording.changes:
        fewer = replace(recording, changes=[c for c in recording.changes if c is not left_out])
        assert fewer.discrepancy(fewer.replay(read)), left_out


@pytest.mark.parametrize("pace", ["turns", "realtime"])
def test_wherever_it_is_cut_off_it_says_so(pace):
    text = (FORMAT_1 / f"{pace}-debugged.toml").read_text(encoding="utf-8").rstrip()
    for length in range(len("# C"), len(text)):
        with pytest.raises(LevelError, match="the recording is cut off"):
            saved_game(loads(text[:length])[0])


@pytest.mark.parametrize("command", [["verify"], ["run"], ["info"], []])
def test_commands_refuse_a_cut_off_recording(tmp_path, capsys, command):
    path = tmp_path / "cut.toml"
    path.write_text(recording_text(small_game()).partition("ending")[0], encoding="utf-8")
    assert main([*command, str(path)]) == 2
    assert "the recording is cut off" in capsys.readouterr().err


def test_a_missing_mod_is_named(verify, tmp_path):
    mod = tmp_path / "mine.py"
    mod.write_text("def register(registry):\n    pass\n", encoding="utf-8")
    text = recording_text(small_game([mod]))
    assert str(tmp_path) not in text
    status, output = verify(text)
    assert (status, "mod 'mine'" in output) == (2, True)
    assert verify(text, "--mod", mod)[0] == 0


def test_another_ending_fails_and_says_how(verify):
    text = recording_text(small_game()).replace("score = 0", "score = 70")
    status, output = verify(text.replace("rules = 1", "rules = 0"))
    assert status == 1
    assert "with score 70" in output
    assert "made under rules 0" in output


def test_a_recording_of_a_crash_fails_until_the_fault_is_mended(verify, tmp_path):
    mod = tmp_path / "faulty.py"
    mod.write_text(FAULTY, encoding="utf-8")
    session = small_game([mod])
    with pytest.raises(ModError):
        session.move("r")
    text = recording_text(session)
    status, output = verify(text, "--mod", mod)
    assert (status, "faulty.py:8" in output) == (2, True)
    mod.write_text(FAULTY.replace("1 / ", "10 * "), encoding="utf-8")
    assert verify(text, "--mod", mod)[0] == 0


@pytest.mark.parametrize("pace", ["turns", "realtime"])
def test_a_stored_game_with_a_spawn_and_a_deletion_still_replays(pace):
    """Never write these fixtures again. The edit in each is of the entity that it spawned."""
    (read,) = load(FORMAT_1.with_name("format-2") / f"{pace}-spawned.toml")
    recording = saved_game(read)
    assert recording.discrepancy(recording.replay(read)) is None
    assert recording.ending.status == "won"
    without_deletion = replace(recording, changes=recording.changes[1:])
    assert without_deletion.discrepancy(without_deletion.replay(read))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ('spawn = "crat", x = 3, y = 0', "unknown kind 'crat'; the nearest is 'crate'"),
        ('spawn = "crate", x = 3', "must be from 0 to 0"),
        ('spawn = "crate", x = -1, y = 0', "must be from 0 to 4"),
        ('spawn = "crate", x = "a", y = 0', "expected a whole number"),
        ("delete = 9", "there is no entity 9"),
    ],
)
def test_a_spawn_or_a_deletion_that_does_not_fit_is_named(verify, change, cause):
    text = recording_text(small_game()).replace('system = "countdown", on = false', change)
    status, output = verify(text)
    assert (status, cause in output) == (2, True), output
