"""The rules that `difficulty` brings in."""

import pytest

from components import Eyes, Frenzy, Kind, Leaving, Waiting
from game.play.session import Session
from resources.state import Wave
from tests.boards import entities, level, parts, realtime, tick_until, where

LONG = 500
SPEEDS = {  # Player, in fright; ghost, in a tunnel, in fright; frenzy 1 and 2.
    1: (80, 90, 75, 40, 50, 80, 85),
    2: (90, 95, 85, 45, 55, 90, 95),
    5: (100, 100, 95, 50, 60, 100, 105),
    21: (90, 90, 95, 50, 60, 100, 105),
}
FRENZY_AT = {1: 20, 2: 30, 5: 40, 21: 120}


def percent(board, kind, difficulty, steer=None, **options):
    """The speed over 40 seconds, as a percentage of 9.375 cells a second."""
    game = realtime(board, difficulty=difficulty, win=[], disabled=["waves"], **options)
    game.steer(steer)
    game.tick(90)
    start = where(game, kind)[0]
    game.tick(2400)
    return abs(where(game, kind)[0] - start) / 40 / 9.375 * 100


@pytest.mark.parametrize("difficulty", SPEEDS)
def test_speeds_are_within_one_percent_of_the_table(difficulty):
    lane, ghost_first = " " * LONG, {"legend": {"Z": ["tunnel", "ghost"]}}
    pellets = "." * FRENZY_AT[difficulty]
    measured = (
        percent(f"P{lane}", "player", difficulty, "r"),
        percent(f"Po{lane}", "player", difficulty, "r", fright=9999),
        percent(f"P#{lane}G", "ghost", difficulty),
        percent(f"P#{',' * LONG}Z", "ghost", difficulty, **ghost_first),
        percent(f"Po#G{lane}", "ghost", difficulty, "r", fright=9999),
        percent(f"P#{lane}C/{'#' * 503}/{pellets}", "chaser", difficulty),
        percent(f"P#{lane}C/{'#' * 503}/{pellets[::2]}", "chaser", difficulty),
    )
    assert measured == pytest.approx(SPEEDS[difficulty], rel=0.01)


@pytest.mark.parametrize(("difficulty", "speed"), [(1, 71), (2, 79), (5, 87)])
def test_eating_slows_the_player(difficulty, speed):
    assert percent("P" + "." * LONG, "player", difficulty, "r") == pytest.approx(speed, rel=0.01)


def test_a_tunnel_does_not_slow_the_player():
    assert percent("P" + "," * LONG, "player", 1, "r") == pytest.approx(80, rel=0.01)


def test_an_early_turn_gains_ground():
    def arrival(turn_at):
        game = realtime("#P   #/#### #/#### #/#### #", difficulty=1)
        game.steer("r")
        game.tick(turn_at)
        game.steer("d")
        return turn_at + tick_until(game, lambda: where(game) == (4, 3))

    assert arrival(24) - arrival(10) == 3


def session_of(board, **options):
    return Session(level(board, **{"difficulty": 1, "win": [], **options}))


def ticks_of(session, event, limit):
    """When the event happens in the coming ticks, and to whom."""
    found, world = [], session.world
    for _ in range(limit):
        session.tick()
        found += [(world.tick, each.entity) for each in world.events if each.name == event]
    return found


@pytest.mark.parametrize(
    ("difficulty", "seconds"), [(1, [7, 27, 34, 54, 59, 79, 84]), (5, [5, 25, 30, 50, 55])]
)
def test_waves(difficulty, seconds):
    session = session_of("P# C ", difficulty=difficulty)
    assert [tick / 60 for tick, _ in ticks_of(session, "wave", 6000)] == seconds
    assert not session.world.resource(Wave).scatter


def test_fright_halts_the_waves():
    session = session_of("Po# C ")
    session.steer("right")
    assert ticks_of(session, "wave", 800)[0][0] == 420 + 360


def test_a_wave_reverses_the_ghosts():
    game = realtime("P#" + " " * 100 + "C", difficulty=1)
    game.tick(419)
    assert parts(game, "chaser")["Velocity"]["direction"] == "left"
    game.tick(12)
    assert parts(game, "chaser")["Velocity"]["direction"] == "right"


def test_a_difficulty_without_fright_still_reverses():
    game = realtime("Po#" + " " * 9 + "C" + " " * 9, difficulty=17)
    game.steer("r")
    game.tick(2)
    assert "Scared" not in parts(game, "chaser")
    assert parts(game, "chaser")["Velocity"]["direction"] == "right"


def house(lane):
    rows = (lane, "", "#  C  #", "###~###", "# AFY #")
    return "/".join(row.ljust(max(len(lane), 7), "#") for row in rows)


def releases(session, limit):
    """The score at which each kind is let out."""
    world, found = session.world, {}
    for _ in range(limit):
        session.tick()
        for event in world.events:
            if event.name == "released":
                found.setdefault(world.get(event.entity, Kind).name, world.tally.score // 10)
    return found


@pytest.mark.parametrize(
    ("difficulty", "pellets"), [(1, {"flanker": 30, "shy": 90}), (2, {"shy": 50}), (3, {})]
)
def test_the_house_counts_pellets(difficulty, pellets):
    session = session_of(house("P" + "." * 120), difficulty=difficulty)
    session.set_system("fruit", False)
    session.steer("right")
    assert releases(session, 1000) == pellets
    assert not session.world.count(Waiting)
    assert all(session.world.cells[ghost] < 121 * 3 for ghost, _ in session.world.each(Frenzy))


def test_the_house_lets_one_out_when_nothing_is_eaten():
    session = session_of(house("P #."))
    assert [tick for tick, _ in ticks_of(session, "released", 700)] == [240, 480]
    assert not session.world.count(Leaving)
    game = realtime(house("P #."), difficulty=1)
    game.tick(700)
    assert {where(game, kind)[1] for kind in ("chaser", "ambusher", "flanker", "shy")} == {2}


def test_after_a_death_one_counter_serves_all():
    session = session_of(house("G P" + "." * 120), legend={"G": "phantom"})
    while session.world.tally.lives == 3:
        session.tick()
    session.set_system("fruit", False)
    session.steer("right")
    assert releases(session, 1000) == {"ambusher": 7, "flanker": 17, "shy": 92}


def test_eating_a_ghost_freezes_play_and_its_eyes_return_to_the_house():
    session = session_of("Po     C/#####~##/####   #")
    world = session.world
    session.steer("right")
    ((eaten_at, chaser),) = ticks_of(session, "ghost_eaten", 70)
    session.steer("left")
    before = dict(world.cells)
    while world.tick < eaten_at + 60:
        session.tick()
        assert world.cells == before
    while world.has(chaser, Eyes):
        session.tick()
    assert (world.grid.xy(world.cells[chaser]), world.tick) == ((5, 2), eaten_at + 60 + 180)
    assert world.has(chaser, Leaving)


def test_fruit_comes_twice_and_goes():
    session = session_of("P" + "." * 244, difficulty=2)
    session.steer("right")
    counts, lasted = [], 0
    for _ in range(2400):
        session.tick()
        if any(event.name == "fruit_appeared" for event in session.world.events):
            counts.append(session.world.tally.score // 10)
        lasted += any(kind.name == "fruit_2" for _, kind in session.world.each(Kind))
    assert counts == [70, 170]
    assert 2 * 540 <= lasted <= 2 * 600


def test_fruit_scores():
    game = realtime("P" + "." * 9 + "Z", difficulty=1, win=[], legend={"Z": "fruit_spot"})
    game.steer("r")
    game.tick(120)
    assert (game.state()["score"], entities(game, "fruit_1")) == (190, [])


def test_one_extra_life_at_ten_thousand():
    game = realtime("PZZZZZ", difficulty=1, legend={"Z": "fruit_8"})
    game.steer("r")
    lives = [game.tick(8) or game.state()["lives"] for _ in range(5)]
    assert lives == [3, 4, 4, 4, 4]


def test_easy_slows_the_ghosts():
    assert percent("P#" + " " * LONG + "G", "ghost", 1, easy=True) == pytest.approx(56.25, rel=0.01)
