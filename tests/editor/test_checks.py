import random
import time
from dataclasses import replace

import pytest

from game import Game, loads
from game.editor import painting, shapes, wins
from game.editor.checker import Checker
from game.editor.checks import findings
from game.editor.opening import open_document
from game.editor.resizing import Growth
from game.levels.load import load, shipped_files
from game.play.session import Session
from tests.boards import level_text
from tests.editor.desk import document_of, put

BECOMES = "[kind.egg]\nsymbol = 'e'\nBecomes = { kind = '%s', when = 'left' }"


def texts(board, mods=(), **settings):
    return [finding.text for finding in findings(loads(level_text(board, **settings), mods)[0])]


@pytest.mark.parametrize(
    ("board", "settings", "expected"),
    [
        (" +@", {}, "There is no player: paint one"),
        ("PP+@", {}, "There are 2 players: erase all but one"),
        ("P?.", {}, "Unknown symbol '?': paint over it"),
        ("P.#..", {}, "2 pellets are out of reach"),
        ("P.#o", {}, "1 power pellet is out of reach"),
        ("P+#@", {}, "1 goal is out of reach"),
        ("#P#.", {"wrap": True}, "1 pellet is out of reach"),
        ("POB #Tt.", {}, "1 pellet is out of reach"),
        ("Ph.", {"kinds": "[kind.hedge]\nsymbol = 'h'\nSolid = {}"}, "1 pellet is out of reach"),
        ("P+@@", {}, "Too few blocks: 1 for 2 goals"),
        ("P++r", {}, "Too few red blocks: 0 for 1 goal"),
        ("PR@r", {}, "Too few blocks: 1 for 2 goals"),
        ("P ", {}, "Nothing wins this level: add goals or pellets"),
        ("P.", {"win": ["goals"]}, "To win takes goals, but the level has none"),
        ("PO.", {}, "A portal has no partner on channel 'portal'"),
        ("P=.", {}, "No plate works the gates of channel 'gate': they stay open"),
        (
            "P+ @",
            {"solution": "r"},
            "The stored solution no longer holds: the game is not won at tick 1",
        ),
    ],
)
def test_faults_are_found(board, settings, expected):
    assert texts(board, **settings) == [expected]


@pytest.mark.parametrize(
    ("board", "settings"),
    [
        ("P#.", {"wrap": True}),
        ("P/#/.", {"wrap": True}),
        ("PO#B.", {}),
        ("PT#t.", {}),
        ("Pe#B.", {"kinds": BECOMES % "portal_orange"}),
        ("Pe@", {"kinds": BECOMES % "crate"}),
        ("PKD.", {}),
        ("GPh.", {"kinds": "[kind.hedge]\nsymbol = 'h'\nSolid = {}"}),
        ("P+@@", {"player_covers_goals": True}),
        ("P.@", {"win": ["pellets"]}),
        ("P+@#*", {}),
        ("P+@", {"solution": "r"}),
    ],
)
def test_sound_levels_pass(board, settings):
    assert texts(board, **settings) == []


def test_nothing_is_claimed_where_a_mods_rule_may_act():
    assert texts("P.#.", ["sticky"]) == ["1 pellet is out of reach"]
    assert texts("Ps#.", ["sticky"], legend={"s": "sticky"}) == [
        "Reach and blocks go unchecked: sticky adds rules"
    ]


def test_no_shipped_level_is_said_to_lack_reach_or_blocks():
    for level in (level for path in shipped_files() for level in load(path)):
        level.draft = replace(level.draft, solutions=(), recording=None)
        assert [each for each in findings(level) if each.severity != "note"] == [], level


def test_play_never_contradicts_a_finding():
    dice, judged = random.Random(7), 0
    odd = {"a": ["wall", "portal_blue"], "b": ["wall", "pullable"], "c": ["pellet", "ice"]}
    for _ in range(120):
        cells = dice.choices("#" * 22 + "........  @+UI_<OBTtX%S=KDabce", k=20)
        cells[dice.randrange(20)] = "P"
        board = "/".join("".join(cells[start : start + 5]) for start in range(0, 20, 5))
        kinds = BECOMES % dice.choice(["portal_orange", "crate"])
        text = level_text(board, kinds, odd, pace="turns", wrap=dice.random() < 0.3)
        (level,) = loads(text)
        lost = {cell for each in findings(level) if "pellet" in each.text for cell in each.cells}
        game = Game(level)
        for letter in dice.choices("lurd", k=80 if lost else 0):
            game.move(letter)
        entities = game.state()["entities"]
        assert lost <= {e["y"] * 5 + e["x"] for e in entities if e["kind"] == "pellet"}, text
        judged += bool(lost)
    assert judged > 20


def test_a_large_board_is_checked_in_another_process(monkeypatch):
    monkeypatch.setattr("game.editor.checker.findings", None)  # Only this process lacks it.
    document = open_document().document
    painting.resize(document, Growth(right=189, bottom=191))
    painting.paint(document, shapes.box((50, 50), (52, 52), hollow=True), "wall")
    checker = Checker(document)
    for point in ((9, 9), (51, 51)):
        put(document, point, "pellet")
        for _ in range(2):
            checker.update(1)
    deadline = time.monotonic() + 60
    while not checker.is_current and time.monotonic() < deadline:
        time.sleep(0.01)
        checker.update(0.01)
    checker.close()
    assert [each.cells for each in checker.findings] == [(51 * 200 + 51,)]


def test_a_stored_solution_gives_way_only_if_it_is_longer_or_stale(tmp_path):
    document = document_of(tmp_path, " P+ @", solution="lrrr")
    for found, kept in (("rr", "rr"), ("wrr", "rr")):
        wins.keep_solution(document, found)
        assert document.page.table["solution"] == kept
    put(document, (0, 0), "player")
    wins.keep_solution(document, "rrr")
    assert document.page.table["solution"] == "rrr"


@pytest.mark.parametrize("unfinished", ["r", "lrlrlrlr"])
def test_an_unfinished_solution_does_not_take_those_that_win_with_it(tmp_path, unfinished):
    document = document_of(tmp_path, " P+ @", solution=["rr", unfinished, "lrrr"])
    assert "of 2 is kept" in wins.keep_solution(document, "wrr")
    assert document.page.table["solution"] == ["rr", "lrrr"]
    assert findings(document.level()) == []


def test_a_game_with_a_system_off_is_not_stored(tmp_path):
    document = document_of(tmp_path, "P#.", pace="turns")
    session = Session(document.level(), disabled=["collision"])
    assert session.move("r") and session.move("r")
    assert "Not stored" in wins.keep_game(document, session)
    assert not document.can_undo
