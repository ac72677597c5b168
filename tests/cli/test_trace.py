import json

import pytest

from game.cli import main
from game.debugger.rerun import Rerun
from game.debugger.trace import trace
from game.play.interventions import Edit
from game.play.recording import Recording, record
from game.play.recording_file import recording_text
from game.play.session import Session
from game.play.snapshot import state_of
from tests.boards import level, level_text
from tests.debugger.meddling import meddled_game

KEYS = ["tick", "system", "entity", "component", "before", "after"]


@pytest.fixture
def run(tmp_path, capsys):
    def lines(text, *flags):
        path = tmp_path / "level.toml"
        path.write_text(text, encoding="utf-8")
        assert main(["run", str(path), *flags]) == 0
        printed = capsys.readouterr().out.splitlines()
        return list(map(json.loads, printed)) if "--json" in flags else printed

    return lines


def test_a_line_for_each_change_and_then_the_state(run):
    game = level_text("P3  "), "--moves", "r", "--json"
    *lines, state = run(*game, "--trace")
    assert [state] == run(*game)
    assert all(list(line) == KEYS for line in lines)
    facing = [{"direction": way, "speed": 100} for way in ("left", "right")]
    assert [list(line.values()) for line in lines if line["entity"]] == [
        [1, "input", 1, "Velocity", *facing],
        [1, "movement", 1, "Position", {"x": 0, "y": 0}, {"x": 1, "y": 0}],
        [1, "movement", 2, "Position", {"x": 1, "y": 0}, {"x": 2, "y": 0}],
        [1, "countdown", 2, "Countdown", {"moves": 3}, {"moves": 2}],
    ]
    tally = [line["after"] for line in lines if line["entity"] is None][-1]
    assert tally == {"status": "playing", "score": 0, "lives": 1, "moves": 1, "pushes": 1}


def test_in_words(run):
    lines = [" ".join(line.split()) for line in run(level_text("P%  "), "--moves", "rr", "--trace")]
    assert "1 movement player 1: Position x 0 -> 1" in lines
    assert "2 transformation crumble 2: Becomes removed" in lines
    assert "2 transformation crumble 2: Kind name crumble -> pit" in lines
    assert lines[-1].startswith("playing: tick 2")


def test_set_up_and_a_refused_move_print_no_change(run):
    (state,) = run(level_text("P+#"), "--moves", "r", "--trace", "--json", "--disable", "fright")
    assert state["refusal"]["system"] == "collision"


def test_each_cell_of_a_slide_is_a_line(run):
    lines = run(level_text("PI   #"), "--moves", "r", "--trace", "--json")[:-1]
    moved = [line for line in lines if (line["entity"], line["component"]) == (2, "Position")]
    assert [line["after"]["x"] for line in moved] == [2, 3, 4]


def test_a_recordings_toggles_and_edits_are_the_debuggers(run):
    session = Session(level("P+  "))
    session.set_system("win_check", False)
    session.set_system("fright", False)
    session.intervene(Edit(2, "Look", {"tint": "#ff0000", "index": 2}))
    _, toggle, edit, _ = run(recording_text(session), "--trace", "--json")
    assert (toggle["system"], toggle["after"]) == ("debugger", {"off": ["fright", "win_check"]})
    assert (edit["tick"], edit["after"]["tint"], edit["after"]["index"]) == (0, "#ff0000", 2)


def test_it_streams_and_keeps_nothing():
    rerun = Rerun(level("P  "), Recording(moves="5000(rl)"))
    lines = trace(rerun)
    assert (next(lines).tick, rerun.world.tick) == (1, 1)
    assert next(line for line in lines if line.tick == 600)
    assert len(rerun.world.journal) == 0


@pytest.mark.parametrize(("pace", "games", "ticks"), [("turns", 20, 30), ("realtime", 5, 200)])
def test_the_lines_lead_from_the_first_state_to_the_last(pace, games, ticks):
    def components(world):
        return {
            (entity["id"], name): values
            for entity in state_of(world)["entities"]
            for name, values in {**entity["components"], "Kind": {"name": entity["kind"]}}.items()
        }

    for seed in range(games):
        session, _ = meddled_game(seed, pace, ticks)
        rerun = Rerun(session.level, record(session))
        held = components(rerun.world)
        for line in trace(rerun):
            assert line.kind or line.entity is None
            assert line.before != line.after
            change = line.as_json()
            if line.entity is not None:
                assert held.pop(line[2:4], None) == change["before"], seed
                held |= {} if line.after is None else {line[2:4]: change["after"]}
        assert held == components(session.world), seed
