import json
import random
from dataclasses import replace

import pytest

from game import load
from game.cli import main
from game.debugger.what_if import Comparison
from game.play.recording import record
from game.play.recording_file import recording_text
from game.play.session import Session
from game.play.snapshot import state_of
from resources.files import DATA
from tests.boards import level, level_text
from tests.systems.test_properties import act, random_level

LESSON = DATA / "levels" / "90-lesson.toml"
TEN = (
    *("input", "movement", "collision", "ghost_ai", "pellet_pickup"),
    *("push_chain", "countdown", "fright", "contact", "win_check"),
)


@pytest.fixture
def diff(tmp_path, capsys):
    def run(text, *flags):
        path = tmp_path / "level.toml"
        path.write_text(text, encoding="utf-8")
        status = main(["diff", str(path), *flags])
        out, err = capsys.readouterr()
        return status, json.loads(out) if "--json" in flags else out + err

    return run


def test_the_first_difference_in_words_and_json(diff):
    game = level_text("P 3  "), "--moves", "rrr", "--disable", "countdown"
    words = "countdown 2 has Countdown.moves 3 instead of 2"
    assert diff(*game) == (1, f"Without countdown, tick 2 is the first that differs:\n  {words}\n")
    found = {"entity": 2, "kind": "countdown", "what": "Countdown", "text": words}
    sides = {"on": {"moves": 2}, "off": {"moves": 3}}
    assert diff(*game, "--json") == (1, {"tick": 2, "differences": [found | sides]})


def test_no_difference(diff):
    game = level_text("P 3  "), "--moves", "rw", "--disable", "countdown,fright"
    assert diff(*game) == (0, "Without countdown, fright, nothing differs up to tick 2.\n")
    assert diff(*game, "--json") == (0, {"tick": None, "differences": []})


@pytest.mark.parametrize(
    ("board", "system", "tick", "words"),
    [
        ("P #", "collision", 2, "the move is allowed instead of refused by collision (a wall"),
        ("P + ", "push_chain", 2, "refused by collision (the crate is in the way) instead of all"),
        ("P. .", "pellet_pickup", 1, "pellet 2 is at (1, 0) instead of gone"),
        ("P%  ", "transformation", 2, "pit 2 is a crumble instead"),
        ("Po.#G", "fright", 1, "ghost 4 lacks Scared"),
        ("P+@", "win_check", 1, "status playing instead of won"),
    ],
)
def test_each_sort_of_difference(diff, board, system, tick, words):
    status, output = diff(level_text(board, pace="turns"), "--moves", "rr", "--disable", system)
    assert (status, f"tick {tick} is the first" in output) == (1, True)
    assert words in output


def test_real_time(diff):
    flags = "--ticks", "90", "--steer", "30:r", "--disable", "input", "--json"
    assert diff(level_text("P ..."), *flags)[1]["tick"] == 31


def test_a_recording_brings_its_input_and_cannot_switch_the_system_back_on(diff):
    session = Session(level("P 3  "), disabled=["countdown"])
    session.move("r")
    session.set_system("countdown", True)
    session.move("r")
    assert diff(recording_text(session), "--disable", "countdown", "--json")[1]["tick"] == 2


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--moves", "r"], "diff needs --disable"),
        (["--moves", "r", "--disable", "colision"], "the nearest is 'collision'"),
        (["--ticks", "5", "--disable", "input"], "runs in turns"),
    ],
)
def test_bad_input(diff, flags, cause):
    status, output = diff(level_text("P+@"), *flags)
    assert (status, cause in output) == (2, True)


@pytest.mark.parametrize(("pace", "games", "ticks"), [("turns", 20, 15), ("realtime", 6, 60)])
def test_it_finds_what_comparing_whole_states_would(pace, games, ticks):
    for seed in range(games):
        draw = random.Random(seed)
        session = Session(random_level(draw, pace), seed)
        for _ in range(ticks):
            act(session, draw)
        recording, system = replace(record(session), ending=None), draw.choice(TEN)
        pair = Session(session.level, seed), Session(session.level, seed, [system])
        expected = None
        for tick, code in enumerate(recording.codes(session.level), 1):
            on, off = ((each.play(code), state_of(each.world)) for each in pair)
            if on != off:
                expected = tick
                break
        comparison = Comparison(session.level, recording, [system])
        while comparison.advance():
            pass
        assert (comparison.tick if comparison.differences else None) == expected, seed


@pytest.mark.parametrize("system", TEN)
def test_every_switch_matters_to_the_lessons_stored_win(diff, system):
    moves = load(LESSON)[0].draft.solutions[0]
    text = LESSON.read_text(encoding="utf-8")
    status, found = diff(text, "--moves", moves, "--disable", system, "--json")
    visible = {"Position", "entity", "status", "Countdown", "Scared"}
    assert (status, bool(visible & {each["what"] for each in found["differences"]})) == (1, True)
