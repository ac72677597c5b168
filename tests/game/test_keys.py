"""Positions with one key play alike, and those that play alike have one key."""

import random
from collections import deque

import pytest

from game import Game
from game.mod import Player, Velocity, amount_of
from game.play.analysis import Analysis
from game.solver.observer import Observer
from game.solver.relevance import relevance_of
from tests.boards import realtime, turns
from tests.fresh_process import run_fresh
from tests.game.samples import FILES, levels_in, play_randomly
from tests.solver.test_observer import CLOCKS, FACINGS, mod, no_push_unless, opens_when_facing
from tests.solver.tools import brute_force, random_level, turn_based


def seen(game):
    """What a player sees, with nothing that tells like things apart."""
    state = game.state()
    things = sorted((each["kind"], each["x"], each["y"]) for each in state["entities"])
    return state["status"], state["lives"], state.get("counters"), things


def check_by_brute_force(a_level, dice, walks=25):
    """Games that meet at a key get the same input from there. Returns how many met."""
    root, first_at, met = Game(a_level), {}, 0
    for _ in range(walks):
        game = root.copy()
        for _ in range(8):
            play_randomly(game, dice)
            other = first_at.setdefault(game.key(), game.copy())
            if other.state()["tick"] != game.state()["tick"] or dice.random() < 0.1:
                met += 1
                one, two = game.copy(), other.copy()
                for _ in range(4):
                    assert (seen(one), one.key()) == (seen(two), two.key()), a_level.draft.rows
                    play_randomly(one, dice)(two)
    return met


@pytest.mark.parametrize("pace", ["turns", "realtime"])
@pytest.mark.parametrize("extra", ["", "C", "Ao", "G"])
def test_equal_keys_play_alike_on_random_boards(extra, pace):
    dice = random.Random(extra)
    boards = [random_level(dice.random(), extra, pace) for _ in range(5)]
    assert sum(check_by_brute_force(each, dice, walks=8) for each in boards) > 10


@pytest.mark.parametrize("file", FILES[:-2], ids=lambda file: file.stem)
def test_equal_keys_play_alike_on_shipped_levels(file):
    dice = random.Random(file.stem)
    check_by_brute_force(dice.choice(levels_in(file)), dice, walks=5)


@pytest.mark.parametrize("file", FILES[:-2], ids=lambda file: file.stem)
def test_keys_hold_all_that_the_solver_sees_being_read(file):
    dice = random.Random(file.stem)
    for a_level in (each for each in levels_in(file) if each.pace == "turns"):
        game = Game(a_level)
        relevant, observer = (
            relevance_of(game._session.world),
            Observer(Analysis(game._session.world)),
        )
        with observer.watching():
            for _ in range(25):
                play_randomly(game, dice)
        needed = observer.needed()
        assert relevant.facing >= needed.facing, a_level
        assert relevant.score >= needed.counters, a_level


def fewest_moves(a_level, most=3000):
    """The manual's search."""
    start = Game(a_level)
    waiting, keys = deque([(start, 0)]), {start.key()}
    while waiting and len(keys) < most:
        game, count = waiting.popleft()
        for letter in game.legal_moves():
            after = game.copy()
            assert after.move(letter)
            if after.status == "won":
                return count + 1
            if (key := after.key()) not in keys:
                keys.add(key)
                waiting.append((after, count + 1))
    return "unknown" if waiting else None


@pytest.mark.parametrize("seed", range(16))
def test_a_search_by_keys_agrees_with_brute_force(seed):
    a_level = random_level(seed, "C" * (seed % 3 == 0))
    if (fewest := brute_force(a_level, most_states=250)) != "unknown":
        assert fewest_moves(a_level) == fewest


@pytest.mark.parametrize("way", CLOCKS)
def test_the_tick_counts_however_a_mod_reads_it(way):
    a_level = turn_based(" P+@", mods=[CLOCKS[way]])
    assert fewest_moves(a_level) == brute_force(a_level, timed=True)


@pytest.mark.parametrize("way", FACINGS)
def test_the_facing_counts_however_a_mod_reads_it(way):
    kinds = '[kind.fleeting]\nsymbol = "x"\nSolid = {}\nFruit = {}\n'
    a_level = turn_based("P  x.", kinds=kinds, mods=[opens_when_facing(FACINGS[way])])
    assert fewest_moves(a_level) == len("rrlwrrr")


def keys_match(board, first, second, **options):
    games = [turns(board, **options) for _ in range(2)]
    assert [games[0].move(first), games[1].move(second)] == [len(first), len(second)]
    return games[0].key() == games[1].key()


def test_the_count_of_moves_and_the_facing_do_not_count():
    assert keys_match("P  /   ", "rd", "drrlw")
    assert keys_match("P  #C/   ##", "rd", "drww")
    assert not keys_match("P  /   ", "rd", "r")


def test_the_facing_counts_where_a_ghost_aims_ahead():
    assert not keys_match("P  #A/   ##", "rd", "dr")


def test_like_crates_can_change_places():
    ring = turns("      /      / P++  /      /      ")
    start, waiting, keys = ring.state()["entities"], deque([ring]), set()
    while True:  # To the same picture, with the ids the other way round.
        game = waiting.popleft()
        crates = game.find("crate")
        if crates == [(3, 2), (2, 2)] and game.find("player") == [(1, 2)]:
            break
        for letter in game.legal_moves():
            (after := game.copy()).move(letter)
            spot = (*after.find("crate"), *after.find("player"))
            if spot not in keys and all(1 < x < 4 and 1 < y < 4 for x, y in spot[:2]):
                keys.add(spot)
                waiting.append(after)
    assert game.state()["entities"] != start
    assert game.key() == ring.key()


COIN = """
[kind.coin]
symbol = "c"
Counts = { counter = "score", add = 1, when = "entered" }
"""


def test_the_score_counts_only_where_a_rule_reads_it():
    assert keys_match("Pc /   ", "rl", "du", kinds=COIN)
    assert not keys_match("Pc /   ", "rl", "du", kinds=COIN, win=["score > 5"])
    rich = no_push_unless(lambda system: amount_of(system.world, "score") > 5)
    assert not keys_match("Pc /   ", "rl", "du", kinds=COIN, mods=[rich])


def test_a_timer_counts_by_the_time_that_it_has_left():
    kinds = '[kind.clock]\nsymbol = "c"\nTimer = { turns = 3 }\n'
    assert keys_match("P c", "w", "wwww", kinds=kinds)
    assert not keys_match("P c", "w", "ww", kinds=kinds)
    early, late = realtime("P c", kinds=kinds), realtime("P c", kinds=kinds)
    early.tick(10)
    late.tick(100)
    assert early.key() == late.key()
    late.tick()
    assert early.key() != late.key()


def test_in_real_time_a_step_counts_by_its_progress_and_so_does_the_held_key():
    def stepping(wait):
        game = realtime("P    +")
        game.tick(wait)
        game.steer("r")
        game.tick(3)
        return game

    early, late = stepping(1), stepping(50)
    assert early.key() == late.key()
    late.steer(None)
    assert early.key() != late.key()


def test_the_tick_and_the_seed_count_while_a_ghost_may_turn_at_random():
    assert not keys_match("P #G", "w", "ww")
    assert not keys_match("Po#C", "w", "ww")
    wanderer, chaser = turn_based("P #G "), turn_based("P #C ")
    assert Game(wanderer, seed=1).key() != Game(wanderer, seed=2).key()
    assert Game(chaser, seed=1).key() == Game(chaser, seed=2).key()


def test_a_switch_counts():
    game = turns("P+ ")
    key = game.key()
    game.set_system("collision", False)
    assert game.key() != key
    game.set_system("collision", True)
    assert game.key() == key


@pytest.mark.parametrize("name", ["sticky", "magnet", "bomb"])
def test_a_mod_that_never_asks_the_time_costs_no_merging(name):
    assert keys_match("P  #Z/   ##", "rd", "drww", mods=[name], legend={"Z": name})


def test_a_mods_helper_and_alias_are_followed():
    Heading = Velocity

    def facing(world):
        return world.get(world.each(Player)[0][0], Heading).direction

    rule = mod(process=lambda system: facing(system.world))
    assert not keys_match("P /  ", "rd", "dr", mods=[rule])
    assert keys_match("P /  ", "rd", "wrd", mods=[rule])


def test_another_process_gets_the_same_key():
    game = Game(levels_in(FILES[0])[0], disabled=["pull", "gates", "fruit"])
    code = "from game import *; print(Game(load(sys.argv[1])[0], None, sys.argv[2:]).key())"
    assert run_fresh(code, FILES[0], "fruit", "pull", "gates")[0] == [str(game.key())]
