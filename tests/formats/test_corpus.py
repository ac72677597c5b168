"""Other people's files, against what separately written readers found in them."""

import json

import pytest

from game import Game, LevelError, load
from game.formats.moves import expand_moves

COUNTED = {"crates": "crate", "walls": "wall", "pellets": "pellet", "ghosts": "ghost"}
COUNTED |= {"power_pellets": "power_pellet"}
FATAL_PROBLEMS = ("players", "symbols outside the legend")


@pytest.fixture(scope="module")
def files(corpus):
    expected = json.loads((corpus / "expected.json").read_text(encoding="utf-8"))
    return {corpus / name: levels for name, levels in expected.items()}


def test_every_file_has_the_expected_levels(files):
    for path, expected in files.items():
        if not expected:
            with pytest.raises(LevelError):
                load(path)
            continue
        for level, facts in zip(load(path), expected, strict=True):
            problems = " ".join(facts.get("problems", ()))
            assert bool(level.error) == any(each in problems for each in FATAL_PROBLEMS), path
            found = {"title": level.title or None, "width": level.width, "height": level.height}
            found |= {key: level.counts.get(kind, 0) for key, kind in COUNTED.items()}
            for key in facts.keys() - {"solutions", "problems"}:
                assert found[key] == facts[key], (path, level, key)


def test_every_stored_solution_replays_to_the_expected_result(files):
    replayed = 0
    for path, expected in files.items():
        for level, facts in zip(load(path) if expected else (), expected, strict=True):
            results = facts.get("solutions", ())
            for solution, result in zip(level.draft.solutions, results, strict=True):
                game = Game(level)
                accepted = game.move(solution)
                state = game.state()
                replayed += 1
                if result.get("solved_at"):
                    assert (state["status"], accepted) == ("won", result["solved_at"]), level
                elif result["result"] == "illegal":
                    assert (bool(state["refusal"]), accepted + 1) == (True, result["at_move"]), (
                        level
                    )
                else:
                    assert accepted == len(expand_moves(solution)) == result["moves"], level
                    assert state["pushes"] == result["pushes"], level
                    assert (state["status"] == "won") == (result["result"] == "solved"), level
    assert replayed
