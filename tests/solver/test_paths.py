import time

import pytest

from components import Player
from game.play.session import Session
from game.solver.paths import block_at, reach_of, walk_to
from tests.solver.tools import random_level, turn_based, untouched


def push_to(session, start, target, seconds=1.0):
    return reach_of(session, start, seconds, target).moves_to(target)


def session_of(board, **options):
    return Session(turn_based(board, **options))


def cell(session, x, y):
    return session.world.grid.cell(x, y)


@pytest.mark.parametrize(
    ("board", "target", "moves"),
    [
        ("P  ", (0, 0), ""),
        ("P# /   ", (2, 0), "drru"),
        ("P+ /   ", (2, 0), "drru"),
        ("P+ ", (1, 0), None),
        ("P# ", (1, 0), None),
        ("P___ ", (4, 0), "r"),
        ("P___ ", (2, 0), None),
        ("PO#B  ", (5, 0), "rr"),
        (" )P", (0, 0), None),
        ("UP /   ", (2, 0), "dru"),
        ("P.../....", (3, 0), "rrr"),
        ("PS= ", (3, 0), "rrr"),
        ("P  C", (2, 0), None),
    ],
)
def test_walking(board, target, moves):
    session = session_of(board)
    assert walk_to(session, cell(session, *target)) == moves


@pytest.mark.parametrize(
    ("board", "targets"),
    [
        ("P+  ", {2, 3}),
        ("P2    ", {2, 3}),
        ("P|  ", set()),
        ("PI   ", {4}),
        ("P+ X ", {2, 3}),
        ("P+O#B  ", {5, 6}),
        ("P++  ", {2, 3}),
        ("#UP  ", {2, 3}),
        ("P   ", set()),
    ],
)
def test_where_a_block_can_go(board, targets):
    assert set(reach_of(session_of(board), 1).routes) == targets


def test_pushing_takes_the_fewest_moves_and_leaves_other_blocks_alone():
    session = session_of("     /P+   /+    /     ", strength=1)
    start = cell(session, 1, 1)
    assert push_to(session, start, cell(session, 3, 0)) == "rrdru"
    assert push_to(session, start, cell(session, 0, 2)) is None
    assert block_at(session, 0) is None


def test_a_mods_rule_is_obeyed():
    session = session_of("P+   /  m  ", mods=["magnet"], legend={"m": "magnet"})
    assert set(reach_of(session, 1).routes) == {2}


@pytest.mark.parametrize("seed", range(40))
def test_every_route_plays_out_and_the_game_is_left_untouched(seed):
    session = Session(random_level(seed, extra="C" * (seed % 8 == 0)))
    world, feed = session.world, session.watch()
    session.move("r")
    feed.take()
    tick, before = world.tick, untouched(session)
    cells = range(len(world.grid.walls))
    walks = {target: walk_to(session, target) for target in cells}
    pushes = [
        (block_at(session, start), target, push_to(session, start, target))
        for start in cells
        for target in set(reach_of(session, start).routes)
    ]
    assert untouched(session) == before
    assert not feed.take().entities
    player = world.each(Player)[0][0]
    for mover, target, moves in [*((player, *walk) for walk in walks.items()), *pushes]:
        assert moves is not None or mover == player
        if moves is not None:
            assert all(session.move(letter) for letter in moves)
            assert world.cells.get(mover, target) == target
            assert world.tally.status != "lost" or not moves
            session.seek(tick)


def test_a_huge_board_gives_the_near_targets_when_time_is_up():
    session = session_of("/".join(["P" + " " * 199, " +" + " " * 198, *[" " * 200] * 198]))
    began = time.monotonic()
    targets = set(reach_of(session, 201, seconds=0.2).routes)
    assert 202 in targets
    assert 39_999 not in targets
    assert time.monotonic() - began < 10
