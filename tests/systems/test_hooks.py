"""What a Python mod can do that data cannot."""

import copy
from dataclasses import dataclass

import pytest

from game import Game, LevelError
from game.mod import (
    TURNED,
    Block,
    Effect,
    EffectSystem,
    Player,
    System,
    amount_of,
    end_level,
)
from game.play.recording import record
from game.play.snapshot import state_of
from game.solver.solve import solve
from tests.boards import level, picture, realtime, turns, where

SWAP = {"mods": ["swap"], "legend": {"P": "swapper"}}


def with_system(system):
    return [lambda registry: registry.system(system)]


def test_an_action_is_a_move_that_is_counted_and_undone():
    game = turns("+  P", "x", **SWAP)
    assert (picture(game), game.state()["counters"]) == ("P  +", {"swaps": 1})
    assert game.state()["moves"] == 1
    game.undo()
    assert (picture(game), game.state()["counters"]) == ("+  P", {"swaps": 2})
    game.redo()
    assert picture(game) == "P  +"


def test_a_level_without_the_action_has_no_such_move():
    with pytest.raises(ValueError, match="use l, u, r, d or w"):
        turns("P", "x")
    with pytest.raises(ValueError, match="use l, u, r, d, w or x"):
        turns("P", "y", **SWAP)


def test_the_solver_searches_actions():
    assert solve(level("+ @ P", pace="turns", **SWAP), 10, "moves").moves == "llx"
    assert solve(level("+ #@P", pace="turns", **SWAP), 10).result == "unsolvable"


@pytest.mark.parametrize("pace", ["turns", "realtime"])
def test_an_action_is_recorded(pace):
    swapping = level("+    P  ", pace=pace, **SWAP)
    game = Game(swapping)
    if pace == "turns":
        game.move("lxr")
    else:
        game.steer("r")
        game.steer("x")
        game.tick(20)
    recording = record(game._session)
    assert "x" in recording.moves + recording.steer
    assert state_of(recording.replay(swapping).world) == game.state() == copy.deepcopy(game).state()
    assert game.state()["counters"] == {"swaps": 1}


def test_a_key_pressed_with_an_action_is_not_lost():
    game = realtime("+  P ", **SWAP)
    game.steer("r")
    game.steer(None)
    game.steer("x")
    game.tick(30)
    assert where(game, "swapper") == (1, 0)


def test_an_action_is_a_signal_to_data():
    kinds = """
    [kind.player]
    extends = "player"
    symbol = "P"
    Spawns = { kind = "crate", when = "signal", signal = "build", at = "ahead" }
    """
    mods = [lambda registry: registry.action("build", "b")]
    assert picture(turns("P  ", "rb", kinds=kinds, mods=mods)) == " P+"


@pytest.mark.parametrize("letter", ["w", "X", "xy", ""])
def test_an_action_needs_a_letter_of_its_own(letter):
    with pytest.raises(LevelError, match="cannot be an action's letter"):
        level("P", mods=[lambda registry: registry.action("jump", letter)])


def test_a_mod_adds_a_win_condition():
    def register(registry):
        registry.win("cornered", lambda world: world.at(0, Block) != [])
        registry.win("late", lambda world: world.tick >= 4)

    assert turns(" +P", "l", mods=[register], win=["cornered"]).state()["status"] == "won"
    both = level("#@+P#", mods=[register], win=["goals", "late"], pace="turns")
    assert len(solve(both, 10).moves) == 4


def test_a_mod_loses_the_level_with_a_reason():
    class Vertigo(System):
        name = "vertigo"

        def process(self):
            if amount_of(self.world, "Player") and self.world.at(2, Player):
                end_level(self.world, "lost", "Too high")

    game = realtime("P  ", mods=with_system(Vertigo), lives=3)
    game.steer("r")
    game.tick(60)
    assert (game.state()["status"], game.state()["reason"]) == ("lost", "Too high")


def test_a_mod_asks_before_it_moves_and_can_push():
    asked = []

    class Wind(System):
        name = "wind"

        def process(self):
            (crate,) = self.world.at(1, Block)
            asked.append((self.can_move(crate, "right"), self.can_move(crate, "right", push=True)))
            self.move(crate, "right", push=True)

    assert picture(turns("P++ ", "w", mods=with_system(Wind))) == "P ++"
    assert asked == [(False, True)]


def test_a_mod_turns_a_mover():
    class Dizzy(System):
        name = "dizzy"

        def aim_step(self, plan, step):
            step.direction = TURNED["clockwise"][step.direction]

    assert picture(turns("P/ ", "r", mods=with_system(Dizzy))) == "/P"


def test_a_mods_own_effect_has_every_trigger():
    @dataclass(frozen=True)
    class Recalls(Effect):
        cell: int = 0

    class Recalling(EffectSystem):
        name = "recalling"
        needs = (Recalls,)

        def apply(self, firing):
            self.world.place(firing.other, firing.effect.cell)

    def register(registry):
        registry.component(Recalls)
        registry.system(Recalling)
        registry.kind(
            "trap", symbol="q", Recalls=[{"when": "left"}, {"when": "entered", "cell": 4}]
        )

    assert picture(turns("Pq   ", "r", mods=[register])) == " q  P"
