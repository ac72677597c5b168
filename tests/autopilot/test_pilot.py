import gc

import esper
import pytest

from game.autopilot import puzzle
from game.autopilot.pilot import Autopilot, fly
from game.play.history import CONTROLS
from game.play.recording import record, stored_wins
from game.play.session import Session
from game.play.snapshot import state_of
from resources.errors import LevelError
from tests import boards
from tests.autopilot.shipped import ARCADE, FIRST_CHAPTER

RING = "#########/#P......#/#.#####.#/#......C#/#########"
STREETS = "###########/#....G....#/#.##.#.##.#/#.........#/#.##.#.##.#/#....P....#/###########"


def flown(board, delay=12, seed=0, ticks=2000, **settings):
    return fly(Session(boards.level(board, pace="realtime", **settings), seed), delay, ticks)


def first_difference(first, second):
    return next(
        tick for tick, pair in enumerate(zip(first, second, strict=False)) if len({*pair}) > 1
    )


def test_it_wins_an_arcade_maze_just_as_recorded():
    (stored,) = stored_wins(ARCADE[0])
    assert record(fly(Session(ARCADE[0], stored.seed), delay=12)) == stored


@pytest.mark.parametrize("seed", range(3))
def test_it_wins_the_first_chapter_whatever_the_seed(seed):
    assert all(fly(Session(each, seed)).world.tally.status == "won" for each in FIRST_CHAPTER)


def test_it_evades_a_hunter():
    session = flown(RING, lives=1)
    assert session.world.tally.status == "won"


def test_it_eats_a_power_pellet_to_get_past_a_ghost():
    session = flown("###########/#Po...C...#/###########", lives=1, respawn=False)
    assert session.world.tally.status == "won"
    assert session.world.tally.score == 6 * 10 + 50 + 200


def test_it_clears_short_dead_ends():
    board = "#########/#.#.#.#.#/#...P...#/#.#####.#/#.......#/#########"
    assert flown(board).world.tally.status == "won"


def test_it_keeps_time_through_a_long_push_with_the_key_held():
    session = flown("###########/#P+     @ #/###########")
    assert (session.world.tally.status, session.world.tally.pushes) == ("won", 6)


def test_saving_a_power_pellet_does_not_keep_it_from_what_lies_beyond():
    board = "#############/#P   o     .#/# ######### #/#           #/#############"
    assert flown(board, win=["pellets", "power_pellets"]).world.tally.status == "won"


def test_it_crushes_a_guard_that_cannot_be_passed():
    board = "###########/#P I   C @#/########.##/###########"
    assert flown(board).world.tally.status == "won"


def test_it_eats_what_a_push_would_cut_off_first():
    assert flown("#######/#P +@.#/#.##.##/#....##/#######").world.tally.status == "won"


def test_it_plans_with_a_kind_that_it_has_never_met():
    kinds = '[kind.puck]\nextends = "crate"\nsymbol = "Q"\nGlides = {}\nCountdown = { moves = 2 }'
    session = flown("########/#PQ @  #/########", kinds=kinds)
    assert (session.world.tally.status, session.world.tally.pushes) == ("won", 1)


@pytest.mark.parametrize("delay", [0, 12, 30])
def test_it_reacts_to_a_random_turn_no_sooner_than_its_delay(delay):
    """Two games differ only in a ghost's random turns, and the pilots guess alike."""

    def trace(seed):
        session = Session(boards.level(STREETS), seed)
        pilot, boards_seen = Autopilot(session, delay), []
        for _ in range(300):
            boards_seen.append(tuple(sorted(session.world.cells.items())))
            pilot.steer()
            session.tick()
        return boards_seen, session.history.inputs

    sights, keys = trace(0)
    lags = []
    for seed in range(1, 7):
        other_sights, other_keys = trace(seed)
        if other_keys != keys:
            lags.append(first_difference(keys, other_keys) - first_difference(sights, other_sights))
    assert lags and min(lags) >= delay


def test_it_does_nothing_until_it_has_seen_the_board():
    keys = [CONTROLS[code][1] for code in flown(RING, delay=12).history.inputs]
    assert keys[:12] == [None] * 12 and keys[12] is not None


def test_it_only_steers():
    session = flown(RING, ticks=100)
    assert not session.assisted and not session.rewound
    assert state_of(record(session).replay(session.level).world) == state_of(session.world)


def test_it_plays_on_after_a_death_and_stops_after_the_last():
    session = flown("#######/#P C..#/#######")
    assert (session.world.tally.status, session.world.tally.lives) == ("lost", 0)


@pytest.mark.parametrize("board", ["###/#P#/###/#.#/###", "#####/#@P+#/#####"])
def test_it_idles_on_a_level_that_cannot_be_won(board):
    assert flown(board, ticks=100).world.tally.status == "playing"


def test_too_many_arrangements_is_a_clear_error(monkeypatch):
    monkeypatch.setattr(puzzle, "MOST_LAYOUTS", 3)
    with pytest.raises(LevelError, match="more than 3 arrangements"):
        flown("#######/#     #/#P+  @#/#     #/#######")


def test_its_copies_of_the_game_are_freed():
    gc.collect()
    before = set(esper.list_worlds())
    flown("#####/#P+@#/#####")
    gc.collect()
    assert set(esper.list_worlds()) <= before
