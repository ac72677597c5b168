"""Kicking, the multiplier, speed by score, refills and the time limit."""

import re
import shlex
from pathlib import Path

import pytest

from components import Combo, Ghost, Quickens, Refills
from game import Game, loads
from game.art.sheet import load_sheet
from game.art.thumbnail import thumbnail
from game.cli import main
from game.levels.identity import level_key
from game.play.clock import time_left
from game.play.session import Session
from tests.boards import entities, level, picture, realtime, tick_until, turns, where

LEGEND = {"P": "kicker", "I": "puck", "L": "left_refill", "+": "barricade", "g": "rush_ghost"}
RUSH = {"mods": ["rush"], "legend": LEGEND, "win": [], "respawn": False}
# A ghost that never moves, as the floor on each side lets none in.
PENNED = {**RUSH, "kinds": '[kind.pen]\nsymbol = ":"\nAdmits = { never = ["Ghost"] }'}


def session_of(board, pace="realtime", **options):
    return Session(level(board, pace=pace, **RUSH | options), 0)


def events_of(session, ticks, *names):
    """The tick, name and value of each of these events."""
    found = []
    for _ in range(ticks):
        session.tick()
        world = session.world
        found += ((world.tick, e.name, e.value) for e in world.events if e.name in names)
    return found


def combo(session):
    return session.world.each(Combo)[0][1]


def test_a_kick_takes_no_lean_and_does_not_slow_the_player():
    kicking, running = session_of("#P I            #"), session_of("#P              #")
    for each in (kicking, running):
        each.steer("right")
    assert events_of(kicking, 50, "kicked") == [(10, "kicked", 0)]
    running.run(50)
    assert kicking.world.tally.moves == running.world.tally.moves == 6


def test_a_puck_sweeps_and_crushes_from_its_first_cell():
    game = turns("#PIG:..#", "r", **PENNED)
    assert picture(game) == "# P : I#"
    assert game.state()["score"] == 220


def test_only_the_player_kicks():
    assert where(turns("#GI  #P#", "www", **RUSH), "puck") == (2, 0)


def test_with_kicking_off_a_puck_stays():
    assert where(turns("#P I  #", "r", disabled=["kicking"], **RUSH), "puck") == (3, 0)
    assert not entities(turns("#PI  #", "r", disabled=["kicking"], **RUSH), "puck")  # Shattered.


@pytest.mark.parametrize("board", ["#PI#", "#P+#", "#PII #", "#P+I #"])
def test_a_block_that_cannot_move_shatters_after_a_lean(board):
    session = session_of(board)
    session.steer("right")
    assert events_of(session, 12, "shattered", "kicked") == [(10, "shattered", 0)]


def test_running_into_a_stuck_puck_without_leaning_leaves_it():
    session = session_of("#P I#", coast=True)
    session.steer("right")
    session.tick()
    session.steer(None)
    assert events_of(session, 60, "shattered") == []


@pytest.mark.parametrize("board", ["#PI  g#", "#P+  g#"])
def test_no_fort_lasts(board):
    game = realtime(board, **RUSH)
    assert tick_until(game, lambda: game.state()["status"] == "lost") < 17 * 60


def test_several_with_one_block_multiply_what_follows():
    session = Session(level("#PI:G:G:G:.#", pace="turns", **PENNED))
    session.move("r")
    told = [(e.name, e.value) for e in session.world.events if e.name in ("crushed", "multiplied")]
    assert told == [
        *(("crushed", 1), ("crushed", 2), ("multiplied", 2)),
        *(("crushed", 3), ("multiplied", 3)),
    ]
    assert session.world.tally.score == 200 + 400 + 600 + 30


@pytest.mark.parametrize(("waits", "multiplier"), [(4, 2), (5, 1)])
def test_a_second_block_counts_only_in_quick_succession(waits, multiplier):
    session = Session(level("#:G:IPI:G:#", pace="turns", **PENNED))
    assert all(map(session.move, "r" + "w" * waits + "ll"))
    assert (session.world.count(Ghost), combo(session).multiplier) == (0, multiplier)


def test_the_multiplier_stops_at_its_most():
    session = Session(level("#PI" + ":G" * 10 + ":#", pace="turns", **PENNED))
    session.move("r")
    assert combo(session).multiplier == 8


def test_eating_a_ghost_does_not_raise_it():
    session = Session(level("#Po:G:G:#", pace="turns", **PENNED))
    assert all(map(session.move, "rrrrr"))
    assert (session.world.count(Ghost), combo(session).multiplier) == (0, 1)


def test_a_lost_life_resets_the_multiplier_and_rewinding_restores_it():
    session = Session(level("#:G:PI:G:G:#", pace="realtime", lives=3, **PENNED))
    session.steer("right")
    session.run(30)
    assert combo(session).multiplier == 2
    session.steer("left")
    assert events_of(session, 70, "caught")
    assert combo(session).multiplier == 1
    session.seek(30)
    assert combo(session).multiplier == 2


@pytest.mark.parametrize(("score", "gained"), [(0, 0), (60_000, 10), (10**7, 30)])
def test_speed_rises_with_the_score(score, gained):
    session = Session(level("#P" + " " * 99 + "#", pace="realtime", **RUSH), score=score)
    session.steer("right")
    session.run(600)
    assert session.world.each(Quickens)[0][1].gained == gained
    assert session.world.tally.moves == pytest.approx(75 * 0.85 * (1 + gained / 100), abs=1)


HALVES = "#  .P   L  #/#.I        #/#I..    +  #"


def test_clearing_a_half_bears_fruit_in_the_other_and_eating_it_refills():
    game = turns(HALVES, "l", patterns=2, **RUSH)
    assert where(game, "fruit_1") == (8, 0)
    game.move("5r")
    assert picture(game) == "#.I     P  #"
    game.move("7l")  # The puck has swept the pellet, and is then shattered.
    assert where(game, "fruit_2") == (8, 0)
    game.move("6r")
    assert picture(game) == "#I..    P  #"


def test_a_refill_clears_away_its_own_halfs_blocks_alone():
    game = turns("#I .P  L I#/#  .      #", "l4r", patterns=1, **RUSH)
    assert picture(game) == "#  .   P I#"


@pytest.mark.parametrize("symbol", "I+GX.")
def test_a_refill_lands_neither_on_the_player_nor_so_as_to_trap_them(symbol):
    kinds = '[kind.all]\nsymbol = "A"\nRefills = {}'
    game = turns(f"#   .AP    #/#{symbol * 10}#", "llr", patterns=1, kinds=kinds, **RUSH)
    row = picture(game)
    assert row == ("#....P.....#" if symbol == "." else f"#{symbol * 2}  P  {symbol * 3}#")


def test_the_seed_picks_the_first_pattern():
    def first_pattern(seed):
        session = Session(level(HALVES, pace="realtime", patterns=2, **RUSH), seed)
        session.steer("left")
        session.run(5)
        session.steer("right")
        assert events_of(session, 80, "refilled")
        return session.world.each(Refills)[0][1].pattern

    assert set(map(first_pattern, range(8))) == {0, 1}


def test_patterns_are_no_part_of_the_board_but_are_of_the_levels_key():
    one = level(HALVES, patterns=2, **RUSH)
    assert (one.width, one.height) == (12, 1)
    assert thumbnail(one, load_sheet(), 192, 192).size == (192, 16)
    assert level_key(one) != level_key(level(HALVES.replace("+", " "), patterns=2, **RUSH))
    assert level_key(one) == level_key(one.with_settings(medals=[1, 2, 3], colours=["#102030"]))


@pytest.mark.parametrize(
    ("board", "options", "cause"),
    [
        (HALVES, {"patterns": 1}, "3 rows do not make a board and 1 of its height"),
        ("#. #/#P #", {"patterns": 1}, "the player is in a pattern"),
        ("#P #", {"medals": [1, 2]}, "medals"),
        ("#P #", {"colours": ["red"]}, "colours"),
    ],
)
def test_a_bad_setting_is_named(board, options, cause):
    assert cause in level(board, **options, **RUSH).error


def test_an_unknown_fruit_is_named():
    text = "[[level]]\nmap = 'P.'\n[level.kind.tree]\nRefills = { fruit = ['fruit1'] }"
    assert "fruit_1" in loads(text)[0].error


@pytest.mark.parametrize(("pace", "ticks"), [("realtime", 60), ("turns", 2)])
def test_the_clock_runs_down_to_a_win(pace, ticks):
    kinds = '[kind.brief]\nextends = "rusher"\nTimer = { turns = 2 }'
    session = Session(level("#P #", ["rush"], pace=pace, kinds=kinds, legend={"P": "brief"}))
    left = [time_left(session.world)]
    while session.tick():
        left.append(time_left(session.world))
    assert left == list(range(60, -1, -60 // ticks))
    assert session.world.tally.status == "won"
    assert time_left(session_of("#P #").world) is None


@pytest.mark.parametrize(("score", "ghosts"), [(0, 3), (2_000, 4), (40_000, 5), (120_000, 6)])
def test_the_den_hatches_more_ghosts_as_the_score_rises(score, ghosts):
    board = level("#P#D   #", pace="realtime", **RUSH | {"legend": LEGEND | {"D": "den"}})
    session = Session(board, score=score)
    session.run(900)
    assert session.world.count(Ghost) == ghosts


def test_a_lost_life_calls_the_ghosts_in():
    game = Game(level("#P   D#", pace="realtime", **RUSH | {"legend": LEGEND | {"D": "den"}}))
    tick_until(game, lambda: game.state()["lives"] < 3)
    assert {each["kind"] for each in game.state()["entities"]} == {"kicker", "den"}


def test_the_manuals_example_prints_what_it_shows(tmp_path, monkeypatch, capsys):
    page = (Path(__file__).parents[2] / "docs" / "rush.md").read_text(encoding="utf-8")
    name, text = re.search(r"```toml file=(\S+)\n(.*?)```", page, re.DOTALL).groups()
    command, shown = re.search(r"\$ chompoban (.*?)\n(.*?)```", page, re.DOTALL).groups()
    (tmp_path / name).write_text(text, encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    assert main(shlex.split(command)) == 0
    assert capsys.readouterr().out == shown
