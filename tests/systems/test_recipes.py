"""Each shipped recipe, as a board, some moves and a board."""

import pytest

from game.solver.solve import solve
from tests.boards import entities, parts, picture, tick_until, where
from tests.recipes import level, realtime, turns


def status(game):
    return game.state()["status"]


@pytest.mark.parametrize(
    ("board", "moves", "after"),
    [
        # Boulders
        ("Pb/  /  ", "w", "P/ b/"),
        ("Pb/ b/  /##", "ww", "P/ b/ b/##"),
        ("Pb /## /## ", "r", " P/##b/##"),
        ("P/b/#", "d", "P/b/#"),
        (" b/P:/  ", "w", " b/P:/"),
        (" b/P:/  ", "rw", " b/ P/"),
        (" b/P:/  ", "rl", "/Pb/"),
        ("Pb:/###", "r", "Pb:/###"),
        ("Pb/ X", "w", "P/"),
        # Slabs
        ("Ps / s ", "r", " Ps/  s"),
        ("Ps / s#", "r", "Ps/ s#"),
        ("Ps  / s+ ", "r", " Ps/  s+"),
        ("Ps   /  s  ", "rr", "  Ps/  s"),
        ("Ps_  / s   ", "r", " P_s/   s"),
        ("PsO / s  /B   ", "r", "PsO/ s/B"),
        # Twins
        ("P /W ", "r", " P/ W"),
        ("P#/W ", "r", "P#/ W"),
        ("PW ", "r", " PW"),
        ("WP ", "r", " WP"),
        ("P W#", "rr", " PW#"),
        ("P+W ", "r", " P+W"),
        # Merging
        ("P22 ", "r", " P4"),
        ("P24 ", "r", " P24"),
        ("P422#", "r", " P44#"),
        ("P422#", "rr", "  P8#"),
        ("P222 ", "r", " P42"),
        ("P88 ", "r", " P88"),
        ("P2_2#", "r", " P_4#"),
        # Gems
        ("Pg gg", "r", " P"),
        ("Pg g ", "r", " Pgg"),
        ("  g/  g/Pg /  g", "r", "// P/"),
        ("Pg_gg/  g  ", "r", " P_/  g"),
        # Keys
        ("Pd ", "r", "Pd"),
        ("Pkdd", "rrr", "  Pd"),
        ("Pkkdd", "rrrr", "    P"),
        ("Pk+d ", "rr", " P+d"),
        # Patrols
        ("P#p  #", "ww", "P#  p#"),
        ("P#p  #", "www", "P# p #"),
        ("P#p+ #", "w", "P# p+#"),
        ("P#p+ #", "ww", "P#p +#"),
        (" pP", "w", "p P"),
        ("P#pp #", "w", "P# pp#"),
        ("P#pI  #", "w", "P# p I#"),
        # Water
        ("Pw ", "r", "Pw"),
        ("P+w ", "r", " Ph"),
        ("P+w ", "rrr", "  hP"),
        ("P++w ", "rr", "  P+"),
        # Bullies and trackers
        ("u+  P", "w", " u+ P"),
        ("u+P", "w", "u+P"),
        ("u+X P", "w", " u  P"),
        (" z#P/ ## /    ", "ww", "  #P/z##/"),
        # Bends
        ("P+c/   ", "rr", "  P/  +"),
        ("P++c/    /    ", "rrr", "   P/   +/   +"),
        ("P+c/  #", "rr", " P+/  #"),
        ("PIc /    /    ", "r", " Pc//  I"),
        ("Pc ", "rr", " cP"),
    ],
)
def test_a_recipe_in_turns(board, moves, after):
    assert picture(turns(board, moves)) == after


def test_only_a_falling_boulder_crushes():
    assert status(turns("b/P", "w")) == "playing"
    crushed = turns("b/ /P", "ww").state()
    assert (crushed["status"], crushed["reason"]) == ("lost", "Crushed by a boulder")
    assert not entities(
        turns("P#b#/## #/##G#", "ww", respawn=False, disabled=["ghost_ai"]), "ghost"
    )
    assert entities(turns("P#b#/##G#", "ww", respawn=False), "ghost")


def test_slabs_that_meet_later_stay_apart():
    assert picture(turns("Ps  /  s /    ", "rr")) == "  Ps/  s/"


def test_a_move_is_refused_only_if_neither_twin_can_make_it():
    game = turns("P#/W#")
    assert game.move("r") == 0
    assert game.state()["refusal"]["system"] == "collision"
    assert status(turns("P#/W.", "r")) == "won"
    assert status(turns("P##/W C", "r")) == "lost"


def is_shut(game, kind="gate"):
    return "Solid" in parts(game, kind)


def test_gates_are_open_while_the_sensor_is_lit():
    assert not is_shut(turns("L e/P ="))
    assert is_shut(turns("L+e/P ="))
    game = turns("  e=/L   /Pm  /    ")
    assert is_shut(game)
    game.move("rdru")
    assert not is_shut(game)
    game.move("lur")
    assert is_shut(game)
    game.undo()
    assert not is_shut(game)


def test_a_beam_opens_a_gate_for_another_in_the_same_turn():
    kinds = """
    [kind.far_sensor]
    extends = "sensor"
    Plate = { channel = "far" }
    [kind.far_gate]
    extends = "gate"
    Gate = { channel = "far" }
    """
    game = turns("L=f&/  P /L + e/     ", kinds=kinds, legend={"f": "far_sensor", "&": "far_gate"})
    assert is_shut(game, "far_gate")
    game.move("d")
    assert not is_shut(game, "far_gate")


def test_a_level_can_be_won_by_clearing_the_gems():
    assert status(turns("Pg gg", "r", win=["no gem"])) == "won"
    assert status(turns("Pg gg/g", "r", win=["no gem"])) == "playing"


def test_any_lever_swaps_the_walls():
    game = turns("Pll/[ ]")
    seen = []
    for move in "rwr":
        seen.append((is_shut(game, "red_wall"), is_shut(game, "blue_wall")))
        game.move(move)
    assert seen == [(True, False), (False, True), (False, True)]
    assert (is_shut(game, "red_wall"), is_shut(game, "blue_wall")) == (True, False)


def test_a_wall_waits_for_its_cell_to_be_empty():
    game = turns("Pl$  ", "r", legend={"$": ["blue_wall", "crate"]})
    assert not is_shut(game, "blue_wall")
    game.move("rr")
    assert is_shut(game, "blue_wall")


def test_keys_are_counted():
    game = turns("Pkkd")
    counts = [game.state()["counters"]["keys"] for _ in range(3) if game.move("r")]
    assert counts == [1, 2, 1]


def test_spikes_are_down_for_two_turns_and_up_for_two():
    endings = [status(turns("Px", "w" * waits + "r")) for waits in range(6)]
    assert endings == ["playing", "lost", "lost", "playing", "playing", "lost"]
    assert status(turns("P$ ", "wwr", legend={"$": ["ice", "spikes"]})) == "lost"
    assert turns("Px", "rw").state()["reason"] == "Spiked"


def test_a_tracker_takes_a_short_cut_through_a_tunnel():
    assert where(turns("P     z ", "w", wrap=True), "tracker") == (7, 0)


def test_boots_give_two_moves_for_each_of_a_ghosts_for_ten_turns():
    game = turns("Pj" + " " * 20 + "C", "r")
    start = where(game, "chaser")[0]
    game.move("10w")
    assert start - where(game, "chaser")[0] == 5
    game.move("4w")
    assert start - where(game, "chaser")[0] == 9


def test_boots_double_the_speed_for_five_seconds():
    game = realtime("Pj" + " " * 130, coast=True)
    game.steer("r")
    game.tick(2)
    assert parts(game, "player")["Velocity"] == {"direction": "right", "speed": 200}
    assert tick_until(game, lambda: parts(game, "player")["Velocity"]["speed"] == 100) == 299
    assert where(game)[0] in range(73, 77)


def test_an_exit_opens_with_the_last_pellet_and_then_wins():
    assert turns("EP.").move("l") == 0
    assert status(turns("EP.", "r")) == "playing"
    assert status(turns("EP.", "rll")) == "won"


def test_each_nest_keeps_up_to_three_ghosts_alive():
    game = turns("P#N  #N  ")
    counts = [len(entities(game, "ghost")) for _ in range(25) if game.move("w")]
    assert counts == [0] * 4 + [2] * 5 + [4] * 5 + [6] * 11


@pytest.mark.parametrize(
    ("board", "key", "after"),
    [
        ("Pb/  /  ", None, "P// b"),
        ("Ps #/ s #", "r", " Ps#/  s#"),
        ("PW  #", "r", "  PW#"),
        ("P22#", "r", " P4#"),
        ("Pg gg/     ", "r", "    P/"),
        ("Pkdd", "r", "  Pd"),
        ("P+w ", "r", "  hP"),
        ("P+c/   ", "r", "  P/  +"),
        ("Pl[ ", "r", " l[P"),
        ("u+ #P", None, " u+#P"),
    ],
)
def test_a_recipe_in_real_time(board, key, after):
    game = realtime(board)
    game.steer(key)
    tick_until(game, lambda: picture(game) == after, 240)


def test_in_real_time_a_turn_is_half_a_second():
    game = realtime("P#x#N ")
    assert tick_until(game, lambda: entities(game, "raised_spikes")) == 60
    assert tick_until(game, lambda: entities(game, "spikes")) == 60
    assert tick_until(game, lambda: entities(game, "ghost")) == 30


def test_in_real_time_a_boulder_costs_a_life():
    game = realtime("b/ / /P", lives=2)
    tick_until(game, lambda: game.state()["lives"] == 1, 90)
    assert status(game) == "playing"


@pytest.mark.parametrize(
    "board",
    [
        "P x /+  @",
        "P  +/@###/p   ",
        "Pj +/@ C ",
        "P  +/@l[]",
        "L  m/  P /@#e=",
        "Pk +/@d z",
        "P b#/@: #",
        "PW +/@   ",
    ],
)
def test_the_solver_proves_a_small_level_lost(board):
    assert solve(level(board, pace="turns"), 20).result == "unsolvable"


def test_the_solver_waits_for_spikes():
    assert len(solve(level("Pxx+@", pace="turns"), 20, "moves").moves) == len("wwwrrR")
