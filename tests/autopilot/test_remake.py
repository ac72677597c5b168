import pytest

from game import load
from game.cli.autopilot import main
from game.play.verification import fault_of
from tests import boards

PACK = """# A note at the top.
format = 1

[[level]]
title = "Puzzle"  # Not in real time.
solution = "r"
map = '''
#####
#P+@#
#####
'''

# Before the maze.
[[level]]
title = "Maze"
par = {par}
map = '''
#####
#P..#
#####
'''
{recording}
[level.kind.spare]  # Its own kind.
extends = "crate"
"""
STALE = 'recording = { steer = "0:l", ticks = 5 }\n'


def pack(tmp_path, par=100, recording=""):
    path = tmp_path / "pack.toml"
    path.write_text(PACK.format(par=par, recording=recording))
    return path


def other_lines(path):
    return [line for line in path.read_text().splitlines() if not line.startswith("recording")]


@pytest.mark.parametrize("recording", ["", STALE])
def test_it_writes_a_win_and_changes_nothing_else(tmp_path, capsys, recording):
    path = pack(tmp_path, recording=recording)
    before = other_lines(path)
    assert main([str(path)]) == 0
    assert "level 2 'Maze': won in" in capsys.readouterr().out
    assert other_lines(path) == before
    puzzle, maze = load(path)
    assert puzzle.draft.recording is None
    assert maze.draft.recording["ending"]["status"] == "won" and fault_of(maze) is None
    once = path.read_text()
    assert main([str(path)]) == 0 and path.read_text() == once


def test_a_level_not_won_within_par_keeps_its_recording(tmp_path, capsys):
    path = pack(tmp_path, par=5, recording=STALE)
    before = path.read_text()
    assert main([str(path)]) == 1
    assert "NOT WON" in capsys.readouterr().out and path.read_text() == before


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("#####\n#@$.#\n#####\n", "only a native pack"),
        ("[[level]]\nmap = '#..#'\n", "no player"),
        ("format = 1\n[[level]\n", "not valid TOML"),
    ],
)
def test_bad_input_is_named_and_left_alone(tmp_path, capsys, text, cause):
    (path := tmp_path / "bad.txt").write_text(text)
    assert main([str(path)]) == 2
    assert cause in capsys.readouterr().err and path.read_text() == text


@pytest.mark.parametrize("obstacle", ["no plan", "too many arrangements"])
def test_a_level_beyond_the_planner_keeps_a_recording_that_still_wins(
    tmp_path, capsys, monkeypatch, obstacle
):
    # Only the ghost can open the gate, and the planner's copy of the level has no ghost.
    kinds = '[kind.lure]\nextends = "plate"\nPlate = { takes = ["Ghost"] }'
    text = boards.level_text("##########/#CS#P =.+#/##########", kinds, {"S": "lure"}, par=200)
    (path := tmp_path / "pack.toml").write_text(text)
    if obstacle == "too many arrangements":
        monkeypatch.setattr("game.autopilot.puzzle.MOST_LAYOUTS", 0)
    assert main([str(path)]) == (1 if obstacle == "no plan" else 2)
    path.write_text(text := text + 'recording = { steer = "0:r", ticks = 100 }\n')
    assert main([str(path)]) == 0
    assert "is kept" in capsys.readouterr().out and path.read_text() == text


def test_it_runs_out_of_patience_only_with_a_recording_to_keep(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("game.autopilot.remake.PATIENCE", -1)
    path = pack(tmp_path, recording=STALE)
    assert main([str(path)]) == 0 and "won in" in capsys.readouterr().out
    assert main([str(path)]) == 0 and "is kept" in capsys.readouterr().out
