"""Breakpoints stop at the same places forwards, backwards and as the game is played."""

import pytest

from game.debugger.breakpoints import OnChange, OnEvent, OnRefusal, Watch, search
from game.play.recording import record
from game.play.session import Session
from tests.boards import level
from tests.debugger.meddling import meddled_game
from tests.systems.test_properties import exact_state


def found(session, breakpoints, backwards, here=None):
    searching = search(session, breakpoints, backwards, here)
    try:
        while True:
            next(searching)
    except StopIteration as end:
        return end.value


def every_hit(session, breakpoints, backwards):
    session.seek(session.length if backwards else 0)
    hits = [None]
    while hit := found(session, breakpoints, backwards, hits[-1]):
        session.seek(hit.tick)
        hits.append(hit)
    return hits[1:]


def played(board, moves):
    session = Session(level(board, pace="turns"))
    for letter in moves:
        session.move(letter)
    return session


@pytest.mark.parametrize(
    ("breakpoint", "hits"),
    [
        (OnChange("Countdown", 3), [(2, "moves 2 -> 1, by countdown"), (3, "moves 1 -> 0")]),
        (OnChange("Countdown", 1), []),
        (OnChange("Pellet"), [(1, "pellet 2: Pellet removed, by pellet_pickup")]),
        (OnEvent("spent"), [(3, "event spent (countdown 3, at 4, 0)")]),
        (OnEvent(), [(1, "event pellet (pellet 2"), (3, "event spent")]),
        (OnRefusal("countdown"), [(3, "countdown refuses player 1 right: this block has no")]),
        (OnRefusal(), [(0, "the board ends here"), (3, "no moves left"), (3, "player 1 up")]),
    ],
)
def test_each_sort_finds_its_own_and_says_what_happened(breakpoint, hits):
    session = played("P.2   @", "lrrrrull")
    forwards = every_hit(session, [breakpoint], backwards=False)
    assert [hit.tick for hit in forwards] == [tick for tick, _ in hits]
    assert all(words in hit.words for hit, (_, words) in zip(forwards, hits, strict=True)), forwards
    assert every_hit(session, [breakpoint], backwards=True) == forwards[::-1]


def test_a_sliding_block_is_refused_only_for_a_breakpoint_on_any_move():
    session = played("PI  #@", "rw")
    assert found(session, [OnRefusal("collision")], backwards=True) is None
    hit = found(session, [OnRefusal("collision", any_plan=True)], backwards=True)
    assert (hit.tick, hit.words) == (1, "collision refuses ice_block 2 right: a wall is in the way")


def test_a_key_held_against_a_wall_is_one_hit(short_spans):
    session = Session(level("P #@", pace="realtime"))
    session.steer("right")
    session.run(60)
    assert len(every_hit(session, [OnRefusal()], backwards=True)) == 1


@pytest.mark.parametrize(("pace", "games", "ticks"), [("turns", 8, 30), ("realtime", 4, 80)])
def test_searches_find_just_what_a_replay_stops_at(short_spans, pace, games, ticks):
    breakpoints, total = [OnEvent(), OnChange("Velocity"), OnRefusal()], 0
    for seed in range(games):
        session, _ = meddled_game(seed, pace, ticks, meddles=4)
        session.seek(0)
        watch, stops = Watch(session.simulation, breakpoints), []
        session.runner, session.history.refused = watch, {}
        while session.advance():
            stops += filter(None, [watch.hit])
        assert every_hit(session, breakpoints, backwards=False) == stops, seed
        earlier = [hit for hit in stops if hit.tick < session.length]
        assert every_hit(session, breakpoints, backwards=True) == earlier[::-1], seed
        total += len(stops)
    assert total > 20


def test_a_search_costs_its_distance_and_leaves_the_game_alone():
    session = Session(level("P   .#.", pace="realtime"))
    session.run(3000)
    session.steer("right")
    session.run(100)
    before = exact_state(session.world)
    assert len(list(search(session, [OnEvent("pellet")], backwards=True))) < 300
    assert found(session, [OnEvent("pellet")], backwards=True).tick > 3000
    assert exact_state(session.world) == before

    cued = record(session).cued(session.level)
    hit = found(cued, [OnEvent("pellet")], backwards=False)
    played_again, step = [], cued.simulation.step
    cued.simulation.step = lambda *controls: played_again.append(1) or step(*controls)
    with cued.world:
        cued.seek(hit.tick)
    assert cued.world.tally.score == 10
    assert len(played_again) < 256
