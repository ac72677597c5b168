"""A copy plays as a separate game with the same past would, whatever its relatives do."""

import copy
import gc
import pickle
import random
import sys
from dataclasses import dataclass

import esper
import pytest

from game import Game, load, loads
from game.cli import main
from game.mod import Block, Player, Solid, System
from game.play.history import SPAN
from game.play.snapshot import state_of
from tests.boards import level, level_text, picture, realtime, turns, where
from tests.game.samples import FILES, everything, levels_in, play_randomly


def meddle(game, dice):
    """Anything that a program can do, as a function that does the same to another game."""
    roll, count = dice.random(), dice.choice((1, 3, 40, 300))
    switch = dice.choice(("ghost_ai", "collision", "contact", "sliding")), dice.random() < 0.6
    if roll < 0.75:
        return play_randomly(game, dice)
    acts = [
        lambda each: each.undo(count),
        lambda each: each.redo(count),
        lambda each: each.set_system(*switch),
    ]
    (act := dice.choice(acts))(game)
    return act


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_each_of_a_family_of_copies_is_as_a_game_that_never_had_any(file):
    dice = random.Random(file.stem)
    levels = levels_in(file)
    is_modded = levels[0].pack.requires and levels[0].pace == "turns"
    for a_level in levels if is_modded else dice.sample(levels, min(2, len(levels))):
        family = [(Game(a_level, seed=3), [])]
        for _ in range(50):
            game, past = dice.choice(family)
            if dice.random() < 0.12:
                family.append((dice.choice((Game.copy, copy.copy, copy.deepcopy))(game), past[:]))
            else:
                past.append(meddle(game, dice))
            dice.choice((game.key, game.state, game.legal_moves))()
        for game, past in family:
            alone = Game(a_level, seed=3)
            for act in past:
                act(alone)
            assert everything(game) == everything(alone), a_level
            assert game.state() == state_of(alone._session.world)
            assert game.key() == alone.key()


def test_a_copy_has_the_whole_past_and_the_undone_future():
    game = turns("#P+  #/#    #", f"{SPAN}(du)rr")
    game.undo(2)
    twin = game.copy()
    game.undo(SPAN + 1)
    game.move("r")
    twin.redo(9)
    assert picture(twin) == "#  P+#/#    #"
    twin.undo(10**6)
    assert (picture(twin), where(game)) == ("#P+  #/#    #", (2, 1))


def test_a_copy_holds_the_same_key_and_lets_go_by_itself():
    game = realtime("#P     +#")
    game.steer("r")
    twin = game.copy()
    game.steer(None)
    for each in (game, twin):
        each.tick(90)
    assert (where(game), where(twin)[0] > 4) == ((2, 0), True)


def test_a_copy_saves_its_own_game(tmp_path, capsys):
    game = turns("#P+ @#", "r")
    twin = game.copy()
    twin.move("r")
    for each, status in ((game, "playing"), (twin, "won")):
        each.save(file := tmp_path / f"{status}.toml")
        assert main(["verify", str(file)]) == main(["run", str(file)]) == 0
        assert f"{status}: tick" in capsys.readouterr().out


def test_a_program_keeps_its_own_class_and_attributes():
    class Student(Game):
        def __init__(self, a_level):
            super().__init__(a_level)
            self.walls, self.score, self.itself = ["scraped"], 7, self

    game = Student(level("#P #"))
    twin = game.copy()
    twin.walls.append("more")
    assert (type(twin), twin.score, game.walls) == (Student, 7, ["scraped"])
    assert twin.itself is twin


class Tiring(System):
    """Breaks the rules, by counting on `self`."""

    name, steps = "tiring", 0

    def react(self, plan):
        self.steps += 1

    def veto(self, plan, step):
        return "tired" if self.steps >= 3 else None


class Melting(System):
    """Breaks the rules, by changing esper's world."""

    name = "melting"

    def process(self):
        if self.world.pressed == "down":
            for block, _ in self.world.each(Block):
                esper.try_remove_component(block, Solid)


def test_a_mod_that_keeps_state_on_self_is_replayed_instead():
    game = turns("P     ", "r", mods=[lambda registry: registry.system(Tiring)])
    first, second = game.copy(), game.copy()
    assert (first.move("rrrr"), game.move("r"), second.move("rrrr")) == (2, 1, 2)
    assert game.copy().move("rrrr") == 1


def test_so_is_one_that_changes_espers_world():
    game = turns("P+/  ", mods=[lambda registry: registry.system(Melting)])
    twin = game.copy()
    twin.move("d")
    assert (twin.find("Solid"), game.find("Solid")) == ([], [(1, 0)])
    assert twin.copy().find("Solid") == []


def test_a_mod_that_holds_a_live_component_shares_its_world():
    class Holding(System):
        name = "holding"

        def setup(self):
            self.held = [self.world.tally, self.world.each(Player)[0]]

    game = turns("P  ", mods=[lambda registry: registry.system(Holding)])
    twin = game.copy()
    twin.move("r")
    assert (where(game), where(twin)) == ((0, 0), (1, 0))
    assert game._session.world is twin._session.world


def test_a_copy_pickles_by_itself():
    game = turns("#P+  #", "r")
    twin = game.copy()
    game.move("r")
    assert picture(pickle.loads(pickle.dumps(twin))) == "# P+ #"


def test_dropped_copies_leave_nothing_behind():
    def churn(count):
        for _ in range(count):
            twin = game.copy()
            twin.steer("l")
            twin.tick(2)
            twin.key()

    gc.collect()
    before = esper.list_worlds()
    game = Game(load(FILES[-2])[0])
    churn(20)
    gc.collect()
    gc.disable()
    try:
        blocks = sys.getallocatedblocks()
        churn(1000)
        assert gc.collect() == 0  # Nothing has waited for the collector.
        assert sys.getallocatedblocks() - blocks < 100
        survivor = game.copy()
        game = None
        assert survivor.status == "playing"
        del survivor
        assert esper.list_worlds() == before
    finally:
        gc.enable()


def test_a_mod_that_writes_to_a_field_with_no_type_is_replayed_too():
    @dataclass(frozen=True)
    class Battery:
        charge = 2

    class Drain(System):
        name = "drain"

        def setup(self):
            self.world.add(self.world.each(Player)[0][0], Battery())

        def veto(self, plan, step):
            return None if self.world.each(Battery)[0][1].charge else "flat"

        def react(self, plan):
            ((player, battery),) = self.world.each(Battery)
            self.world.set(player, Battery, charge=battery.charge - 1)

    def register(registry):
        registry.component(Battery)
        registry.system(Drain)

    game = Game(loads(level_text("#P   +@#"), register)[0])
    twin = game.copy()
    assert (twin.move("rrr"), game.move("rrr")) == (2, 2)


def test_a_list_of_levels_is_no_level():
    with pytest.raises(TypeError, match="one level"):
        Game(load("crates"))
