"""Wandering, fright, contact, eyes and lives."""

from collections import Counter
from itertools import product

import pytest

from game import Game
from systems.helpers.pathfinding import find_path
from tests.boards import entities, level, parts, picture, realtime, tick_until, turns, where


def is_scared(game, kind="ghost"):
    return "Scared" in parts(game, kind)


def is_eyes(game, kind="ghost"):
    return "Eyes" in parts(game, kind)


def test_a_ghost_goes_three_cells_a_second():
    game = realtime("#P#" + " " * 40 + "G#")
    game.tick(600)
    assert where(game, "ghost") == (13, 0)


def test_a_ghost_reverses_only_in_a_dead_end():
    game = turns("#P#  G #")
    path = [game.move("w") and where(game, "ghost")[0] for _ in range(7)]
    assert path == [4, 3, 4, 5, 6, 5, 4]


def test_a_boxed_in_ghost_waits_until_it_is_free():
    game = turns("#SP#=G#", "www")
    assert where(game, "ghost") == (5, 0)
    game.move("l")
    assert where(game, "ghost") == (4, 0)


def test_a_wanderer_picks_evenly():
    board = "P## ##/## G #/### ##"
    crossing = level(board, pace="turns")
    games = (Game(crossing, seed) for seed in range(300))
    ends = Counter(game.move("w") and where(game, "ghost") for game in games)
    assert ends.keys() == {(3, 0), (2, 1), (3, 2)}
    assert min(ends.values()) > 70


def test_a_power_pellet_reverses_and_scares_for_its_time():
    game = realtime("#Po#          G          #", win=[])
    game.tick(30)
    game.steer("r")
    game.tick()
    x = where(game, "ghost")[0]
    assert is_scared(game)
    game.tick(20)
    assert where(game, "ghost")[0] == x + 1
    assert tick_until(game, lambda: not is_scared(game)) == 280


def test_a_second_power_pellet_restarts_the_time():
    game = realtime("#Po" + " " * 9 + "o#G#", win=[])
    game.steer("r")
    tick_until(game, lambda: game.state()["score"] == 100)
    assert tick_until(game, lambda: not is_scared(game)) == 300


def test_fright_lasts_ten_turns():
    game = turns("#Po#G#", "r9w")
    assert is_scared(game)
    game.move("w")
    assert not is_scared(game)


def test_with_fright_off_nobody_is_scared():
    game = turns("#Po#G#", "r", disabled=["fright"])
    assert (is_scared(game), game.state()["score"]) == (False, 50)


def test_ghosts_score_more_each_on_one_power_pellet():
    game = turns("#PoGGGGGoG#", disabled=["ghost_ai"], respawn=False)
    scores = [game.move("r") and game.state()["score"] for _ in range(8)]
    assert scores == [50, 250, 650, 1450, 3050, 4650, 4700, 4900]


def test_eyes_go_home_and_revive_no_sooner_than_three_seconds():
    game = realtime("#Po      G#", coast=False, win=[], fright=600)
    game.tick(110)
    game.steer("r")
    tick_until(game, lambda: is_eyes(game))
    game.steer(None)
    assert tick_until(game, lambda: not is_eyes(game)) == 180
    assert (where(game, "ghost"), is_scared(game)) == ((9, 0), False)


def test_eyes_do_not_revive_on_the_player():
    game = turns("#PoG #", "rr", disabled=["ghost_ai"])
    game.set_system("ghost_ai", True)
    game.move("20w")
    assert (is_eyes(game), game.state()["status"]) == (True, "playing")
    game.move("l")
    assert not is_eyes(game)


def test_eyes_under_a_block_revive_beside_it():
    game = turns("## ###/#Po+G#/#### #", "rr", disabled=["ghost_ai"])
    game.set_system("ghost_ai", True)
    game.move("5w")
    assert is_eyes(game)
    game.move("ww")
    assert (is_eyes(game), where(game, "ghost")) == (False, (4, 2))


def test_eyes_cut_off_from_home_revive_where_they_are():
    game = turns("#Po  (G#", "wwrr", legend={"(": "oneway_left"}, win=[])
    game.set_system("ghost_ai", False)
    game.move("r")
    game.set_system("ghost_ai", True)
    game.move("l")
    assert is_eyes(game)
    game.move("ll4w")
    assert not is_eyes(game)
    assert where(game, "ghost")[0] < 6


def test_a_lost_life_resets_the_actors_and_keeps_the_rest():
    game = realtime("#P..    C# .#")
    game.steer("r")
    tick_until(game, lambda: game.state()["lives"] == 2)
    assert (where(game), where(game, "chaser"), game.state()["score"]) == ((1, 0), (8, 0), 20)
    tick_until(game, lambda: game.state()["status"] == "lost")
    tick = game.state()["tick"]
    game.tick(10)
    assert (game.state()["tick"], game.state()["lives"]) == (tick, 0)


def test_a_start_that_a_block_has_taken_gives_way_to_the_nearest_free_cell():
    game = realtime("#UP" + " " * 8 + "C#", lives=2)
    game.steer("r")
    game.steer(None)
    tick_until(game, lambda: game.state()["lives"] == 1)
    assert where(game, "pullable") == (2, 0)
    assert where(game) in ((1, 0), (3, 0))


def speedy(player, ghost):
    return "".join(
        f'[kind.{kind}]\nextends = "{kind}"\nVelocity = {{ speed = {speed} }}\n'
        for kind, speed in (("player", player), ("ghost", ghost))
    )


@pytest.mark.parametrize(("player", "ghost"), [(100, 100), (400, 400), (400, 7), (13, 400)])
@pytest.mark.parametrize("difficulty", [None, 21])
def test_the_player_and_a_ghost_never_pass_each_other(player, ghost, difficulty):
    options = {"difficulty": difficulty} if difficulty else {}
    for gap, delay in product(range(5), range(0, 21, 2)):
        board = "#  P" + " " * gap + "G  #"
        game = realtime(board, kinds=speedy(player, ghost), lives=1, **options)
        game.tick(delay)
        game.steer("r")
        while game.state()["status"] == "playing":
            assert where(game)[0] <= where(game, "ghost")[0]
            game.tick()


@pytest.mark.parametrize("board", ["G #  P", "#P O#B G#", "#PO#BG#"])
@pytest.mark.parametrize("delay", range(0, 24, 3))
def test_nor_in_a_tunnel_or_a_portal(board, delay):
    game = realtime(board, wrap=True, lives=1)
    game.tick(delay)
    game.steer("r")
    game.tick(40)
    assert game.state()["status"] == "lost"


def test_a_player_who_overtakes_a_ghost_touches_it():
    game = realtime("#" + " " * 30 + "G  P#", lives=1)
    game.steer("l")
    while game.state()["status"] == "playing":
        assert where(game)[0] >= where(game, "ghost")[0]
        game.tick()


def test_a_ghost_that_is_still_a_cell_away_does_not_touch():
    game = realtime("#P G#/## ##", lives=1, coast=False)
    game.steer("r")
    game.tick()
    assert where(game) == where(game, "ghost")
    game.steer("l")
    game.tick(3)
    assert game.state()["status"] == "playing"


@pytest.mark.parametrize("board", ["#PC#", "#P C#"])
def test_in_turns_contact_is_checked_after_both_halves(board):
    state = turns(board, "r").state()
    assert (state["status"], state["lives"]) == ("lost", 0)


def test_without_respawn_an_eaten_ghost_is_gone():
    assert not entities(turns("#PoG#", "rr", respawn=False), "ghost")


def test_a_gate_shuts_behind_the_player_before_the_ghosts_choose():
    assert picture(turns("#CPS=  #", "rrr")) == "# CS=P #"


def test_a_ghost_on_a_teleporter_catches_a_player_who_enters_it():
    game = turns("#P!#t #", "r", legend={"!": ["teleporter_orange", "ghost"]})
    assert game.state()["status"] == "lost"


@pytest.mark.parametrize("wait", range(0, 44, 4))
def test_the_player_cannot_teleport_through_an_oncoming_ghost(wait):
    game = realtime("#PT G#t #", lives=1)
    game.tick(21 + wait)  # The ghost has set off for the pad.
    game.steer("r")
    game.tick(10)
    assert game.state()["status"] == "lost"


def test_a_solid_player_can_still_be_caught():
    game = turns("#PG#", "w", kinds='[kind.player]\nextends = "player"\nBlock = {}')
    assert game.state()["status"] == "lost"


def test_a_solid_ghost_does_not_keep_the_player_from_the_start():
    game = realtime("#P  G#", kinds='[kind.ghost]\nextends = "ghost"\nPushable = {}', lives=2)
    tick_until(game, lambda: game.state()["lives"] == 1)
    assert picture(game) == "#P  G#"


def test_a_goal_under_a_block_costs_no_search(monkeypatch):
    game = turns("P G +")
    pipeline = game._session.pipeline
    assert find_path(pipeline, 2, 3) == "r"
    monkeypatch.setattr(pipeline, "plan", lambda *_, **__: pytest.fail("searched"))
    assert find_path(pipeline, 2, 4) is None
