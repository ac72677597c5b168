"""How often the autopilot wins, and what its decisions cost."""

from collections import Counter
from itertools import product
from time import process_time

from game.autopilot.pilot import HUMAN_DELAY, LONGEST_GAME, Autopilot, fly
from game.play.recording import record, stored_wins
from game.play.session import Session
from tests.autopilot.hands import WINDOW, is_flawless, one_slip, play_route, shaky
from tests.autopilot.players import play_heedlessly, play_hesitantly
from tests.autopilot.shipped import ARCADE, CHASES, FIRST_CHAPTER, PLANNED, ROUTES
from tests.benchmarks.figure import Figure

SEEDS = range(100, 120)  # Not those that it was tuned on.
FRAME = 1 / 60


def measure() -> list[Figure]:
    return [*_arcade(), _recordings(), _hesitation(), fairness()]


def _arcade():
    wins, calls, ticks = Counter(), [], 0.0
    for level in ARCADE:
        for seed in SEEDS:
            session = Session(level, seed)
            pilot = Autopilot(session, HUMAN_DELAY)
            while session.world.tally.status == "playing" and session.world.tick < LONGEST_GAME:
                start = process_time()
                pilot.steer()
                calls.append((steered := process_time()) - start)
                session.tick()
                ticks += process_time() - steered
            wins[level.title] += _is_won(session)
    heedless = sum(_is_won(play_heedlessly(level)) for level in ARCADE)
    yield Figure(
        f"Autopilot: arcade wins at difficulty 1 and 200 ms, of {len(SEEDS)} seeds",
        ", ".join(f"{title} {count}" for title, count in wins.items()),
        f"ignoring the ghosts wins {heedless} of {len(ARCADE)} mazes",
        "wins each maze",
        all(wins.values()),
    )
    slow = sorted(calls)[len(calls) * 999 // 1000]
    yield Figure(
        "Autopilot: steering one arcade tick",
        f"mean {1e3 * sum(calls) / len(calls):.2f} ms, 99.9% within {1e3 * slow:.1f} ms",
        f"the tick itself {1e3 * ticks / len(calls):.2f} ms",
        "a quarter of a frame",
        slow < FRAME / 4,
    )


def _recordings():
    levels = ARCADE + FIRST_CHAPTER + PLANNED
    same = sum(
        record(fly(Session(level, stored.seed), HUMAN_DELAY)) == stored
        for level in levels
        for stored in stored_wins(level)
    )
    heedless = sum(_is_won(play_heedlessly(level)) for level in PLANNED)
    return Figure(
        "Autopilot: stored recordings that it plays again at 200 ms",
        f"{same} of {len(levels)}",
        f"ignoring the ghosts wins {heedless} of the {len(PLANNED)} with blocks",
        "all",
        same == len(levels),
    )


def _hesitation():
    seeds = SEEDS[:4]
    wins = {
        level.title: sum(_is_won(play_hesitantly(level, seed)) for seed in seeds)
        for level in PLANNED
    }
    hardest = min(wins, key=wins.get)
    steady = sum(_is_won(fly(Session(level))) for level in PLANNED)
    return Figure(
        "Autopilot: wins on levels with blocks, hesitating at random",
        f"{sum(wins.values())} of {len(PLANNED) * len(seeds)}; "
        f"fewest on {hardest}, {wins[hardest]} of {len(seeds)}",
        f"with steady hands {steady} of {len(PLANNED)}",
        "half on each level",
        2 * wins[hardest] >= len(seeds),
    )


def fairness():
    slips, shakes = Counter(), Counter()
    for level in CHASES:
        route = ROUTES[level.title]["route"]
        for key, lateness in product(range(len(route.split())), (0, WINDOW - 1)):
            slips[is_flawless(play_route(level, route, one_slip(key, lateness), key))] += 1
        for seed in SEEDS:
            shakes[is_flawless(play_route(level, route, shaky(seed), seed))] += 1
    return Figure(
        "Routes won with every key anywhere in its 0.4 s window",
        f"{shakes[True]} of {shakes.total()}",
        f"with one key at an end of its window {slips[True]} of {slips.total()}",
        "all",
        not (shakes[False] or slips[False]),
    )


def _is_won(session):
    return session.world.tally.status == "won"
