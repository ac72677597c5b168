"""Files as release 1.0 stored them. Every later release must open them: never write them again."""

import shutil
from pathlib import Path

import pytest

from game import Game, load, loads
from game.cli import main
from game.levels.identity import level_key
from game.saves.progress import ArcadeScore, Progress, Solution, Summary
from game.saves.settings import Settings, SettingsStore
from game.ui.play.progress_saver import ProgressSaver

FORMAT_1 = Path(__file__).parents[1] / "fixtures" / "format-1"


@pytest.fixture
def progress(home):
    shutil.copytree(FORMAT_1, home)
    store = Progress()
    yield store
    store.close()
    assert store.take_notices() == []


@pytest.mark.parametrize("name", ["pack", "turns-recording", "realtime-recording"])
def test_packs_and_recordings_replay(name):
    assert main(["verify", str(FORMAT_1 / f"{name}.toml")]) == 0


def test_a_mod_loads():
    (level,) = loads("[[level]]\nmap = 'PA @'", mods=[FORMAT_1 / "mod.toml"])
    assert (level.counts["anvil"], Game(level).move("r")) == (1, 0)


def test_records_are_found_under_their_levels_keys(progress):
    puzzle, maze = map(level_key, load(FORMAT_1 / "pack.toml"))
    assert progress.summaries() == {
        puzzle: Summary(moves=2, pushes=2, par_met=True, unfinished=True),
        maze: Summary(ticks=25, score=80, no_rewind=True, unfinished=True),
    }
    assert progress.best(puzzle, "pushes") == Solution("rr", 2, 2)
    assert progress.top_ten() == [ArcadeScore("ZOË", 12340, 3, "2026-12-25")]
    assert [entry.name for entry in progress.top_ten(easy=True)] == ["EZ"]


def test_saved_games_resume(progress):
    levels = load(FORMAT_1 / "pack.toml")
    puzzle, maze = (ProgressSaver(progress, level, level_key(level)) for level in levels)
    assert puzzle.unfinished().world.tick == 1
    assert puzzle.restore(puzzle.bookmarks()["Move 1"]).world.tally.pushes == 1
    for run in (maze.unfinished(), maze.restore(maze.bookmarks()["At 0:00.2"])):
        assert (run.seed, run.world.tick, run.world.tally.score, run.rewound) == (7, 12, 20, True)
    (fastest,) = (win.recording for win in maze.own_wins())
    assert fastest.replay(levels[1]).world.tally.status == "won"


def test_the_store_takes_new_records(progress):
    progress.record_score("new", 1)
    progress.close()
    assert len(Progress().summaries()) == 3


def test_settings_load():
    store = SettingsStore(FORMAT_1 / "settings.toml")
    assert store.take_notices() == []
    assert store.current == Settings(
        mods=("sticky",),
        sheet="high-contrast",
        volume=35,
        mute=True,
        background_sound=False,
        reduced_motion=True,
        fullscreen=True,
        window_size=(1024, 768),
        dead_end_warning=False,
        easy_arcade=True,
        arcade_name="ZOË",
        recent_files=("pack.toml",),
        keys={"undo": ("Z", "Ctrl+Z")},
    )
