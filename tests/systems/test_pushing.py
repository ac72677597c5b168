import pytest

from tests.boards import entities, parts, picture, turns


@pytest.mark.parametrize(
    ("before", "moves", "after"),
    [
        ("#P  #", "rr", "#  P#"),
        ("#P+ #", "r", "# P+#"),
        ("#P+++ #", "r", "# P+++#"),
        ("#P+-3 #", "r", "# P+-2#"),
        ("#P#/#|#/# #", "d", "# #/#P#/#|#"),
        ("#P2   #", "rrr", "#  P0 #"),
        ("#P+@ #", "r", "# P* #"),
        ("#P+. .#", "r", "# P+ .#"),
        ("#P+o  #", "rrr", "#   P+#"),
    ],
)
def test_moves(before, moves, after):
    assert picture(turns(before, moves)) == after


@pytest.mark.parametrize(
    ("board", "move", "options", "system", "reason"),
    [
        ("#P#", "r", {}, "collision", "a wall is in the way"),
        ("#P", "r", {}, "collision", "the board ends here"),
        ("#P++#", "r", {}, "collision", "a wall is in the way"),
        ("#P+| #", "r", {}, "push_chain", "this block cannot move right"),
        ("#P#/#-#/# #", "d", {}, "push_chain", "this block cannot move down"),
        ("#P++ #", "r", {"strength": 1}, "push_chain", "weight 2 is more than strength 1"),
        ("#PH+ #", "r", {"strength": 2}, "push_chain", "weight 3 is more than strength 2"),
        ("#P+0 #", "r", {}, "countdown", "this block has no moves left"),
        ("#P+G #", "r", {}, "collision", "the ghost is in the way"),
        ("#P+ #", "r", {"disabled": ["push_chain"]}, "collision", "the crate is in the way"),
    ],
)
def test_a_refused_move_says_why_and_changes_nothing(board, move, options, system, reason):
    game = turns(board, **options)
    before = game.state()
    assert game.move(move) == 0
    assert game.state() == before | {"refusal": {"system": system, "reason": reason}}
    game.redo()
    assert game.state()["tick"] == 0


def test_weight_may_equal_strength():
    assert picture(turns("#PH+ #", "r", strength=3)) == "# PH+#"


def test_counters():
    state = turns("#P ++ #", "rwrl").state()
    assert (state["tick"], state["moves"], state["pushes"]) == (4, 4, 1)


def test_play_stops_at_the_first_refusal():
    game = turns("# P #")
    assert game.move("rrl") == 1
    assert game.move("2L") == 2
    assert game.state()["refusal"] is None


def test_a_block_sweeps_plain_pellets_and_leaves_power_pellets():
    game = turns("#P+.o .#", "rr")
    assert game.state()["score"] == 10
    assert len(entities(game, "power_pellet")) == 1


def test_a_line_that_wraps_round_to_the_pusher_rotates():
    game = turns("P+3", "r", wrap=True)
    assert picture(game) == "2P+"
    assert parts(game, "player")["Velocity"]["direction"] == "right"


def test_a_block_wraps():
    assert picture(turns(" P+", "r", wrap=True)) == "+ P"


@pytest.mark.parametrize(
    ("board", "moves", "options", "status"),
    [
        ("#P+@#", "r", {}, "won"),
        ("#P+@@#", "r", {}, "playing"),
        ("#P+@ +#", "r", {}, "won"),
        ("#P3@#", "r", {}, "won"),
        ("#P@#", "r", {}, "playing"),
        ("#P@#", "r", {"player_covers_goals": True}, "won"),
        ("#Pr#", "r", {"player_covers_goals": True}, "playing"),
        ("#P+r#", "r", {}, "playing"),
        ("#PRr#", "r", {}, "won"),
        ("#PR@#", "r", {}, "won"),
        ("# P*#", "lrw", {}, "playing"),
        ("# +P*#", "l", {}, "won"),
        ("#P.o#", "r", {}, "won"),
        ("#P.o#", "r", {"win": ["pellets", "power_pellets"]}, "playing"),
        ("#.P+@#", "r", {}, "playing"),
        ("#.P+@#", "rll", {}, "won"),
        ("#.P+@#", "r", {"win": ["goals"]}, "won"),
        ("#P #", "r", {}, "playing"),
        ("#PI@ #", "r", {}, "playing"),
        ("#PI @#", "r", {}, "won"),
        ("#P.C#", "r", {}, "lost"),
    ],
)
def test_endings(board, moves, options, status):
    assert turns(board, moves, **options).state()["status"] == status


def test_after_a_win_moves_are_ignored_and_undo_works():
    game = turns("#P+@ #")
    assert game.move("rr") == 1
    assert game.move("l") == 0
    game.undo()
    assert (picture(game), game.state()["status"]) == ("#P+@ #", "playing")


@pytest.mark.parametrize(
    ("system", "before", "moves", "after"),
    [
        ("input", "#P #", "rr", "#P #"),
        ("movement", "#P  G#", "rr", "#P  G#"),
        ("collision", "#P# #", "rr", "# #P#"),
        ("collision", "P#", "l", "P#"),
        ("ghost_ai", "#P   G#", "rw", "# P  G#"),
        ("pellet_pickup", "#P. #", "rr", "# .P#"),
        ("countdown", "#P1  #", "rr", "#  P1#"),
        ("contact", "#P C#", "rr", "#C P#"),
    ],
)
def test_switched_off(system, before, moves, after):
    assert picture(turns(before, moves, disabled=[system])) == after


def test_with_movement_off_velocities_are_still_set():
    game = turns("#P #", "r", disabled=["movement"])
    assert parts(game, "player")["Velocity"]["direction"] == "right"


def test_with_win_check_off_the_level_is_never_won():
    game = turns("#P+@#", "r", disabled=["win_check"])
    assert game.state()["status"] == "playing"
    game.set_system("win_check", True)
    game.move("w")
    assert game.state()["status"] == "won"
