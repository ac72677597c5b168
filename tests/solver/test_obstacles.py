"""Why a block cannot go to a cell."""

import pytest

from game import loads
from game.play.session import Session
from game.solver.obstacles import why_not
from game.solver.paths import Reach, reach_of

KINDS = """
[kind.eastbound]
extends = "crate"
symbol = "E"
Pushable = { directions = ["right"] }
[kind.anvil]
extends = "crate"
symbol = "A"
Mass = { weight = 5 }
[kind.puck]
extends = "crate"
symbol = "K"
Glides = {}
"""


@pytest.mark.parametrize(
    ("board", "start", "target", "words", "blamed"),
    [
        ("#P+ #", (2, 0), (4, 0), "a wall is there", (4, 0)),
        ("#P+ # #", (2, 0), (5, 0), "walls close that cell off", (5, 0)),
        ("#P+ +  #", (2, 0), (5, 0), "marked crate is in the way", (4, 0)),
        ("#P+ +#", (2, 0), (4, 0), "marked crate is in the way", (4, 0)),
        ("# P+ #", (3, 0), (1, 0), "cannot get behind it to push it left", (4, 0)),
        (
            "#####/#P+ #/#   #/#####",
            (2, 1),
            (2, 2),
            "wall leaves you no room",
            (2, 0),
        ),
        ("#    #/# PE #/#    #", (3, 1), (2, 1), "this block cannot move left", (3, 1)),
        ("#PA  #", (2, 0), (4, 0), "too heavy: weight 5 is more than strength 1", (2, 0)),
        ("#P2    #", (2, 0), (6, 0), "no moves left", (4, 0)),
        ("#PK   #", (2, 0), (3, 0), "end up on the marked cell", (5, 0)),
        ("#P+@  #", (2, 0), (5, 0), "over before it got there", (3, 0)),
    ],
)
def test_the_real_cause_is_named_and_the_game_is_untouched(board, start, target, words, blamed):
    rows = board.replace("/", "\n")
    (level,) = loads(f"{KINDS}\n[[level]]\nstrength = 1\nmap = '''\n{rows}\n'''")
    session = Session(level)
    grid, before = session.world.grid, dict(session.world.cells)
    with session.world:
        reach = reach_of(session, grid.cell(*start), 60)
        assert grid.cell(*target) not in reach.routes
        reason, cell, _ = why_not(session, grid.cell(*start), grid.cell(*target), reach)
    assert words in reason and grid.xy(cell) == blamed
    assert (session.world.cells, session.world.tick) == (before, 0)


def test_a_search_that_ran_out_of_time_blames_nothing():
    session = Session(loads("[[level]]\nmap = '#P+  #'")[0])
    assert "in time" in why_not(session, 2, 4, Reach({}, False)).cause
