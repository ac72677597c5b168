"""The real-time levels that come with a route: they are fair, and their ideas are needed."""

import re
from dataclasses import replace

import pytest

from components import Absorbs, Becomes, Block, Gate, Ghost, Pellet
from game.autopilot.puzzle import Puzzle
from game.play.recording import stored_wins
from game.play.session import Session
from tests import boards
from tests.autopilot.forts import MOST_SHELTER, hunters_at_large, sheltered_share
from tests.autopilot.hands import WINDOW, is_flawless, play_route, shaky, steady
from tests.autopilot.players import without_ghosts
from tests.autopilot.shipped import CHASES, MIXED, ROUTES, each, titled
from tests.campaign.checks import kinds_with, with_swapped
from tests.campaign.happenings import happenings_in_win
from tests.campaign.shipped import FOLDER

SHAKY_PLAYS = 3  # The benchmark makes many more.
LOOK_EVERY = 120  # Ticks.


def is_fair(level, route):
    hands = [steady(0), steady(WINDOW - 1), *map(shaky, range(SHAKY_PLAYS))]
    return all(
        is_flawless(play_route(level, route, delays, seed)) for seed, delays in enumerate(hands)
    )


def is_winnable_as_a_puzzle(level):
    puzzle = Puzzle(level)
    return puzzle.pushes_left(puzzle.start) is not None


def opened(level):
    """The swap that takes out any gates that ghosts work."""
    gates = kinds_with(level, Gate) if ROUTES[level.title].get("needs_ghosts") else ()
    return dict.fromkeys(gates, "floor")


def those(**claims):
    def makes_them(level):
        return all(ROUTES[level.title].get(key) == value for key, value in claims.items())

    return each(list(filter(makes_them, CHASES)))


def test_every_level_since_the_first_release_has_a_route_and_an_insight():
    released = ("20-", "44-", "48-", "52-")
    newer = [level for level in MIXED if not level.source.name.split("/")[-1].startswith(released)]
    assert newer == CHASES and len(CHASES) == len(ROUTES)
    text = (FOLDER / "70-chases.toml").read_text(encoding="utf-8")
    assert text.count("[[level]]\n# Insight: ") == len(CHASES)
    assert all(len(level.rules.hint) <= 64 for level in CHASES)


@each(CHASES)
def test_every_key_may_come_anywhere_in_its_window(level):
    assert is_fair(level, ROUTES[level.title]["route"])


@pytest.mark.parametrize(
    ("tight", "roomy"),
    [
        pytest.param(
            ("#########/#P      #/### #.###/#########", "r5 d2"),
            ("#########/#P      #/## ##.###/#########", "r5 d2"),
            id="a turn two cells after another opening",
        ),
        pytest.param(
            ("########/#P+  @ #/####.###/########", "r4 d2"),
            ("########/#P+  @##/####.###/########", "r4 d2"),
            id="a push that no wall stops",
        ),
        pytest.param(
            ("##########/#C P    .#/##########", "-+10 r8"),
            ("##########/#C    P .#/##########", "-+10 r8"),
            id="a ghost too close",
        ),
    ],
)
def test_the_check_fails_a_tight_level_that_exact_hands_win(tight, roomy):
    (level, route), (wider, wider_route) = (
        (boards.level(board).with_settings(pace="realtime", par=600), route)
        for board, route in (tight, roomy)
    )
    assert is_flawless(play_route(level, route, steady(0)))
    assert not is_fair(level, route)
    assert is_fair(wider, wider_route)


@each(CHASES)
def test_par_leaves_a_third_of_its_time_spare(level):
    assert 3 * level.draft.recording["ticks"] <= 2 * level.rules.par


@each([level for level in CHASES if level.title != "Seven Bridges"])
def test_it_needs_a_push(level):
    walls = dict.fromkeys(kinds_with(level, Block), "wall")
    assert not is_winnable_as_a_puzzle(with_swapped(level, walls | opened(level)))


def test_the_seven_bridges_need_an_eighth():
    """Its cracks have too many arrangements to search, but Euler's argument settles it."""
    world = Session(titled("Seven Bridges")).world
    grid = world.grid
    cracks, pits, pellets = (
        {world.cells[each] for each, _ in world.each(part)} for part in (Becomes, Absorbs, Pellet)
    )
    gaps = cracks | pits
    lands = {frozenset(grid.flood(pellet, lambda cell: cell not in gaps)) for pellet in pellets}
    spans = [land for land in lands if len(land) == 1]
    ends = [
        sum(not land.isdisjoint(grid.neighbours(crack)) for crack in cracks)
        for land in lands.difference(spans)
    ]
    assert len(spans) == 7
    assert sorted(ends) == [3, 3, 3, 5]  # One walk over every bridge allows only two odd counts.


@those(needs_ghosts=True)
def test_it_cannot_be_won_without_the_ghosts_help(level):
    assert not is_winnable_as_a_puzzle(level)


@those(needs_ghosts=None)
def test_keys_that_win_without_the_ghosts_do_not_with_them(level):
    design = ROUTES[level.title]
    route = design.get("heedless") or re.sub(r"[@+][0-9,]+", "", design["route"])
    assert is_flawless(play_route(without_ghosts(level), route, steady(0)))
    assert play_route(level, route, steady(0)).world.tally.status == "lost"


@those(fort=None)
def test_no_fort_makes_it_trivial(level):
    assert sheltered_share(level) <= MOST_SHELTER


@each([level for level in CHASES if "fort" in ROUTES[level.title]])
def test_the_player_is_hunted_for_most_of_the_win(level):
    session, hunters = Session(level), []
    ghosts = session.world.count(Ghost)
    for code in stored_wins(level)[0].codes(level):
        if session.world.tick % LOOK_EVERY == 0:
            hunters.append(hunters_at_large(session))
        session.play(code)
    assert 2 * sum(map(bool, hunters)) > len(hunters)
    if ROUTES[level.title]["fort"] == "the goal":
        assert hunters_at_large(session) < ghosts


@each(CHASES)
def test_the_recording_shows_its_insight(level):
    assert set(ROUTES[level.title]["trick"]) <= happenings_in_win(level)


@each(CHASES)
def test_the_recording_fails_without_its_blocks_rule(level):
    (stored,) = stored_wins(level)
    for way in ROUTES[level.title]["without"]:
        plain = with_swapped(level, way.get("swap", {})).with_settings(**way.get("settings", {}))
        session = replace(stored, disabled=tuple(way.get("off", ()))).replay(plain)
        assert session.world.tally.status != "won", way
