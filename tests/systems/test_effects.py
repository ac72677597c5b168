"""Triggers and effects, through mechanics that no shipped recipe has."""

import pytest

from game import LevelError
from game.solver.solve import solve
from tests.boards import entities, level, parts, picture, realtime, tick_until, turns, where

TURRET = """
[kind.turret]
symbol = "t"
Solid = {}
Timer = { turns = 3 }
Spawns = { kind = "bolt", when = "timer", at = "left" }
[kind.bolt]
symbol = "b"
Solid = {}
Moves = { blocked = "back" }
Becomes = { when = "stopped" }
Ends = { when = "stopped", by = ["Player"], reason = "Shot" }
"""
BARRELS = """
[kind.barrel]
extends = "crate"
symbol = "b"
Becomes = { when = "bumped", by = ["Player"] }
Changes = { when = "gone", to = "beside", only = ["Block"] }
Counts = { when = "gone", add = 100 }
"""
PAINT = """
[kind.bare]
symbol = "b"
Tags = { names = ["bare"] }
Becomes = { kind = "wet", when = "entered", by = ["Player"] }
[kind.wet]
symbol = "w"
Becomes = { kind = "wall", when = "left" }
"""
LOOKING_GLASS = """
[kind.reflection]
extends = "player"
symbol = "Q"
Mimics = {}
Deflects = { turn = "flip_x" }
"""
STOPWATCH = """
[kind.stopwatch]
symbol = "s"
Becomes = { when = "entered", by = ["Player"] }
Gives = { kind = "frozen", turns = 3, when = "entered", to = "all", only = ["Ghost"] }
[kind.frozen]
Countdown = { moves = 0 }
"""
TIMED_DOOR = """
[kind.button]
symbol = "b"
Solid = {}
Sends = { name = "open", when = "bumped", by = ["Player"] }
[kind.shutter]
symbol = "s"
Solid = {}
Becomes = { kind = "raised", when = "signal", signal = "open" }
[kind.raised]
symbol = "u"
Timer = { turns = 2 }
Becomes = { kind = "shutter", when = "timer" }
"""
FIRE = """
[kind.grass]
symbol = "g"
Becomes = { kind = "fire", when = "beside", by = ["hot"] }
[kind.fire]
symbol = "f"
Tags = { names = ["hot"] }
Timer = { turns = 2 }
Becomes = [{ when = "timer" }, { kind = "grass", when = "entered", by = ["Block"] }]
"""


def test_a_turret_shoots():
    assert picture(turns("#   t#/P", "4w", kinds=TURRET)) == "# b t#/P"
    assert picture(turns("#   t#/P", "6w", kinds=TURRET)) == "#  bt#/P"
    assert turns("P  t", "9w", kinds=TURRET).state()["reason"] == "Shot"


def test_positions_come_round_again_though_bolts_come_and_go():
    lost = level("#   t#/P  + #/@####", kinds=TURRET, pace="turns")
    assert solve(lost, 20).result == "unsolvable"


def test_a_barrel_that_is_bumped_sets_its_neighbours_off():
    game = turns("Pbb#/  b+/   +", "r", kinds=BARRELS)
    assert picture(game) == "P  #//   +"
    assert (game.state()["score"], game.state()["moves"]) == (300, 1)
    assert picture(turns("Pb ", "r", kinds=BARRELS)) == " Pb"


def test_a_long_chain_of_effects_is_no_runaway():
    assert picture(turns("P" + "b" * 400 + "#", "r", kinds=BARRELS)).count("b") == 0


def test_in_real_time_a_bump_takes_a_lean():
    game = realtime("Pb#", kinds=BARRELS)
    game.steer("r")
    assert tick_until(game, lambda: picture(game) == "P #") == 10


def test_a_level_is_won_by_painting_every_cell_once():
    options = {"kinds": PAINT, "win": ["no bare"], "pace": "turns"}
    assert solve(level("Pb/bb", **options), 20).moves in ("rdl", "dru")
    assert solve(level("bPb/#b#", **options), 20).result == "solved"
    assert solve(level("Pbb/#b#", **options), 20).result == "unsolvable"


def test_a_reflection_goes_the_other_way():
    assert picture(turns("P    Q/      ", "rd", kinds=LOOKING_GLASS)) == "/ P  Q"
    assert picture(turns("P Q", "r", kinds=LOOKING_GLASS)) == " PQ"


def test_a_stopwatch_freezes_the_ghosts_for_a_while():
    game = turns("Ps       C", "r3w", kinds=STOPWATCH)
    assert where(game, "chaser") == (9, 0)
    assert "Countdown" not in parts(game, "chaser")
    game.move("w")
    assert where(game, "chaser") == (8, 0)


def test_a_button_opens_a_door_for_a_time():
    assert picture(turns("bP s ", "lrrr", kinds=TIMED_DOOR)) == "b  uP"
    assert picture(turns("bP s ", "lrwr", kinds=TIMED_DOOR)) == "b Ps"


def test_fire_spreads_a_cell_a_turn_and_burns_out():
    boards = [picture(turns("fggg/P", "w" * waits, kinds=FIRE)) for waits in range(1, 4)]
    assert boards == ["ffgg/P", " ffg/P", "  ff/P"]


def test_a_kind_can_have_several_of_one_effect():
    assert entities(turns("P+f", "r", kinds=FIRE), "grass")


def test_a_signal_is_an_event_that_built_in_systems_hear_too():
    kinds = '[kind.gong]\nsymbol = "g"\nSends = { name = "power_pellet", when = "entered" }'
    assert "Scared" in parts(turns("Pg   C", "r", kinds=kinds), "chaser")


WADING = """
[kind.flippers]
symbol = "f"
Gives = { kind = "swims", when = "entered" }
[kind.potion]
symbol = "p"
Gives = { kind = "cool", turns = 2, when = "entered" }
[kind.swims]
Tags = { names = ["swims"] }
[kind.cool]
Tags = { names = ["cool"] }
"""


@pytest.mark.parametrize("board", ["Pfp ", "Ppf "])
def test_lent_tags_add_up_and_one_given_for_good_stays(board):
    game = turns(board, "rr", kinds=WADING)
    assert parts(game, "player")["Tags"]["names"] == ["cool", "swims"]
    game.move("rww")
    assert parts(game, "player")["Tags"]["names"] == ["swims"]


ROCKS = """
[kind.rock]
extends = "crate"
symbol = "k"
Moves = { direction = "down", blocked = "roll" }
[kind.chute]
symbol = "c"
Spawns = { kind = "rock", when = "appeared", at = "left" }
"""


@pytest.mark.parametrize(
    ("board", "after"),
    [
        (" k P/ k #", "   P/kk #"),
        ("#k P/ k #", "#  P/ kk#"),
        (" k P/ # #", " k P/ # #"),
        (" k /   /#P ", "/ k/#P"),
        ("  cP/    ", "  cP/ k"),
    ],
)
def test_rocks_roll_off_blocks(board, after):
    assert picture(turns(board, "ww", kinds=ROCKS)) == after


def test_a_flame_goes_on_the_way_that_it_was_put():
    kinds = """
    [kind.bomb]
    symbol = "b"
    Spawns = { kind = "flame", when = "appeared", at = "beside" }
    [kind.flame]
    Spawns = { kind = "tip", when = "appeared", at = "ahead" }
    [kind.tip]
    """
    assert picture(turns("   b   /P  #   ", kinds=kinds)) == " tfbft/P  #"


def test_around_sees_the_diagonals():
    kinds = '[kind.mine]\nsymbol = "m"\nEnds = { when = "around", by = ["Player"] }'
    assert [turns("P  /  m", moves, kinds=kinds).state()["status"] for moves in "wr"] == [
        "playing",
        "lost",
    ]


FOR_EVER = """
[kind.tick]
symbol = "k"
Becomes = [{ kind = "tock", when = "entered" }, { kind = "tock", when = "signal", signal = "a" }]
[kind.tock]
Becomes = { kind = "tack", when = "appeared" }
[kind.tack]
Becomes = { kind = "tock", when = "appeared" }
[kind.egg]
symbol = "e"
Spawns = { kind = "swarm", when = "entered", at = "beside" }
[kind.swarm]
extends = "ghost"
Spawns = { kind = "swarm", when = "appeared" }
"""


@pytest.mark.parametrize(
    ("board", "named"),
    [("Pk ", "set each other off for ever: t.ck's Becomes"), ("Pe ", "swarm spawns the swarm")],
)
def test_effects_that_never_end_are_named_and_the_tick_is_undone(board, named):
    game = turns(board, kinds=FOR_EVER)
    before = game.state()
    assert game.move("r") == 0
    assert game.state() | {"refusal": None} == before
    with pytest.raises(LevelError, match=named):
        raise LevelError(game.state()["refusal"]["reason"])

    game = realtime(board, kinds=FOR_EVER)
    before = game.state()
    game.steer("r")
    with pytest.raises(LevelError, match=named):
        game.tick()
    assert game.state() == before


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ('Spawns = { kind = "gost" }', "the nearest is 'ghost'"),
        ('Spawns = [{}, { kind = "gost" }]', "the nearest is 'ghost'"),
        ('Spawns = [{}, { wen = "timer" }]', "the nearest is 'when'"),
        ('Ends = { when = "timr" }', "the nearest is 'timer'"),
        ('Ends = { only_if = "keys >" }', "'keys >' is not a condition"),
        ('Gate = { only_if = "no Pelet" }', "the nearest is 'Pellet'"),
        ('Counts = { counter = "Keys" }', "only a component's name begins with a capital"),
        ('extends = "water"', r'requires = \["water"\]'),
        ("Mass = [{}, {}]", "must be a table of fields"),
    ],
)
def test_a_slip_in_an_effect_is_named(table, message):
    with pytest.raises(LevelError, match=message):
        level("P", kinds=f"[kind.odd]\n{table}")


@pytest.mark.parametrize(
    ("win", "message"), [("goal", "the nearest is 'goals'"), ("gem 0", "is not a condition")]
)
def test_a_slip_in_a_win_condition_is_named(win, message):
    assert message in level("P", win=[win]).error
