"""Whether each Rush maze rewards the use of blocks, and is neither too hard nor too easy."""

import os
from concurrent.futures import ProcessPoolExecutor
from statistics import mean, median
from time import process_time

from game.autopilot.lanes import Lanes
from game.autopilot.pilot import RUSH_DELAY, Autopilot
from game.play.session import Session
from resources.rules import TICKS_PER_SECOND as SECOND
from tests.autopilot.rush_players import MAZES, STUCK, Camper, Pacifist, play, resting_places
from tests.benchmarks.figure import Figure

SEEDS = range(100, 120)  # Only the lives and medals were set from these.
FRAME = 1 / 60


def measure() -> list[Figure]:
    with ProcessPoolExecutor(os.cpu_count()) as pool:
        by_maze = list(pool.map(figures_of, range(len(MAZES))))
    return [*(figure for figures in by_maze for figure in figures), _cost()]


def figures_of(number):
    maze = MAZES[number]
    runs = [play(maze, seed) for seed in SEEDS]
    return judged(maze, runs, [play(maze, seed, Pacifist) for seed in SEEDS], camps(maze))


def camps(maze):
    """The runs in the place where a first game lasts longest."""
    trials = {spot: play(maze, 0, Camper, spot=spot) for spot in resting_places(Lanes(maze))}
    safest = max(trials, key=lambda spot: trials[spot].ticks)
    return [play(maze, seed, Camper, spot=safest) for seed in SEEDS]


def judged(maze, runs, pacifists, campers):
    score, peaceful, still = (mean(r.score for r in each) for each in (runs, pacifists, campers))
    gap = sum(r.ticks for r in runs) / max(sum(r.events["crushed"] for r in runs), 1) / SECOND
    drought = median(r.longest["crushed"] for r in runs) / SECOND
    lasted = sum(r.lasted for r in runs)
    refills = min(r.refills for r in runs)
    stuck = max(r.longest["stuck"] for r in runs + pacifists + campers)
    rows = [
        (
            "mean score with blocks",
            f"{score:,.0f}, or {score / peaceful:.1f} times; median "
            f"{median(r.score for r in runs):,.0f}",
            f"never touching one {peaceful:,.0f}",
            "1.5 times",
            score >= 1.5 * peaceful,
        ),
        (
            "mean score in the safest spot",
            f"{still:,.0f}, or {still / score:.1%}",
            f"it lasts {mean(r.ticks for r in campers) / SECOND:.0f} s",
            "under a fifth",
            still < score / 5,
        ),
        (
            "mean time between crushes",
            f"{gap:.1f} s",
            f"a run's longest wait is {drought:.0f} s at the median",
            "15 s",
            gap <= 15,
        ),
        (
            "runs that last",
            f"{lasted} of {len(runs)}",
            f"never touching a block {sum(r.lasted for r in pacifists)}",
            "half to nine tenths",
            0.5 <= lasted / len(runs) <= 0.9,
        ),
        (
            "soak",
            f"each half is cleared {refills} times or more in every run",
            f"no ghost keeps to three cells for over {stuck / SECOND:.1f} s",
            f"every pattern; {STUCK // SECOND} s",
            refills > maze.rules.patterns and stuck <= STUCK,
        ),
    ]
    return [Figure(f"Rush, {maze.title}: {name}", *rest) for name, *rest in rows]


def _cost():
    calls, ticks = [], 0.0
    for maze in MAZES:
        session = Session(maze, SEEDS[0])
        pilot = Autopilot(session, RUSH_DELAY)
        for _ in range(60 * SECOND):
            start = process_time()
            pilot.steer()
            calls.append((steered := process_time()) - start)
            session.tick()
            ticks += process_time() - steered
    slow = sorted(calls)[len(calls) * 999 // 1000]
    return Figure(
        "Rush: the autopilot steering one tick",
        f"mean {1e3 * mean(calls):.2f} ms, 99.9% within {1e3 * slow:.1f} ms",
        f"the tick itself {1e3 * ticks / len(calls):.2f} ms",
        "a quarter of a frame",
        slow < FRAME / 4,
    )
