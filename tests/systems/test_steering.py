"""The feel of real-time steering."""

import pytest

from tests.boards import parts, picture, realtime, tick_until, where

CORRIDOR = "#P" + " " * 40 + "#"
JUNCTION = "#### ###/#P     #"


def test_the_player_starts_still_and_heading_left():
    game = realtime("#  P #")
    game.tick(60)
    assert where(game) == (3, 0)
    assert parts(game, "player")["Velocity"]["direction"] == "left"


def test_the_player_runs_seven_and_a_half_cells_a_second():
    game = realtime(CORRIDOR)
    game.steer("r")
    game.tick(240)
    assert where(game) == (31, 0)


@pytest.mark.parametrize(("coast", "x"), [(True, 9), (False, 2)])
def test_a_tap(coast, x):
    game = realtime(CORRIDOR, coast=coast)
    game.steer("r")
    game.steer(None)
    game.tick(60)
    assert where(game) == (x, 0)


@pytest.mark.parametrize("coast", [True, False])
def test_a_blocked_direction_is_taken_at_the_first_opening(coast):
    game = realtime(JUNCTION, coast=coast)
    game.steer("r")
    game.tick()
    game.steer("u")
    game.tick(60)
    assert where(game) == (4, 0)


@pytest.mark.parametrize(("tapped_at", "end"), [(12, (4, 0)), (2, (6, 1))])
def test_a_tap_is_remembered_for_a_quarter_of_a_second(tapped_at, end):
    game = realtime(JUNCTION)
    game.steer("r")
    game.tick(tapped_at)
    game.steer("u")
    game.steer(None)
    game.tick(60)
    assert where(game) == end


@pytest.mark.parametrize("ticks", range(1, 8))
def test_reversing_between_cells_is_immediate_and_gains_nothing(ticks):
    game = realtime("#  P  #")
    game.steer("r")
    game.tick(ticks)
    game.steer("l")
    game.tick()
    assert where(game) == (3, 0)
    assert tick_until(game, lambda: where(game) == (2, 0)) == ticks


def test_a_push_starts_after_leaning_and_goes_three_cells_a_second():
    game = realtime("#P+" + " " * 20 + "#")
    game.steer("r")
    game.tick(9)
    assert where(game, "crate") == (2, 0)
    game.tick()
    assert where(game, "crate") == (3, 0)
    game.tick(120)
    assert (where(game, "crate"), game.state()["pushes"]) == ((9, 0), 7)


def test_letting_go_starts_the_lean_again():
    game = realtime("#P+  #")
    for _ in range(5):
        game.steer("r")
        game.tick(6)
        game.steer(None)
        game.tick()
    assert game.state()["pushes"] == 0


def test_coasting_and_taps_never_push():
    game = realtime("#P  +  #", coast=True)
    for _ in range(10):
        game.steer("r")
        game.steer(None)
        game.tick(12)
    assert picture(game) == "#  P+  #"


def test_a_queued_turn_never_pushes():
    game = realtime("### ###/###+###/#P    #", coast=True)
    game.steer("r")
    game.tick()
    game.steer("u")
    game.tick(90)
    assert (where(game), game.state()["pushes"]) == ((5, 2), 0)


def test_a_held_key_that_is_refused_says_why():
    game = realtime("#P| #")
    game.steer("r")
    game.tick(20)
    assert game.state()["refusal"]["system"] == "push_chain"


@pytest.mark.parametrize(("wrap", "x"), [(True, 4), (False, 0)])
def test_the_edge(wrap, x):
    game = realtime(" P   ", wrap=wrap)
    game.steer("l")
    game.tick(9)
    assert where(game) == (x, 0)


@pytest.mark.parametrize(("board", "lives"), [("#P.#", 3), ("#P.+#", 1)])
def test_default_lives(board, lives):
    assert realtime(board).state()["lives"] == lives


def test_without_coasting_a_key_that_was_let_go_does_not_run_on_under_a_blocked_one():
    game = realtime("#P    #/##+####/## ####")
    game.steer("r")
    game.steer(None)
    game.tick()
    game.steer("d")
    game.tick(25)
    assert picture(game) == "#     #/##P####/##+####"


def test_a_second_press_has_to_lean_again():
    game = realtime("#P+   #")
    game.steer("r")
    game.tick(12)
    game.steer(None)
    game.tick(15)
    game.steer("r")
    game.tick(5)  # Over the end of the first push, but too short for another.
    game.steer(None)
    game.tick(60)
    assert picture(game) == "# P+  #"


@pytest.mark.parametrize("board", ["#PI      #", "#P+______#"])
def test_a_held_key_lets_a_block_slide_away(board):
    game = realtime(board)
    game.steer("r")
    for _ in range(70):
        game.tick()
        assert game.state()["refusal"] is None
    assert (picture(game)[8], game.state()["pushes"]) == (board[2], 1)


def test_the_player_cannot_turn_back_while_being_carried():
    game = realtime("#P< #")
    game.steer("r")
    game.tick(80)
    assert game.state()["moves"] == 5  # On and back again takes 16 ticks, not 2.


def test_the_newest_key_wins_after_a_freeze():
    game = realtime("#### ##/#Po G #/#### ##", difficulty=1, disabled=["ghost_ai"])
    game.steer("r")
    tick_until(game, lambda: where(game) == (4, 1))
    game.steer("u")
    tick_until(game, lambda: "Eyes" in parts(game, "ghost"))
    game.tick(5)
    game.steer("d")
    game.tick(90)
    assert where(game) == (4, 2)
