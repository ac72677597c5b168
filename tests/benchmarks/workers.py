"""What the hint worker costs the window's thread, and the machine, on a level too hard for it."""

import multiprocessing
import resource
import time

from game import loads
from game.play.session import Session
from game.solver.hint_client import HintClient
from game.ui.play.hints import Hints
from tests.benchmarks.figure import Figure
from tests.solver.tools import ENDLESS, turn_based

FRAME = 1 / 60
STEPS = "ud" * 15  # One a second.


def worker_seconds():
    """The processor time of all workers so far. A process counts once it has ended."""
    while multiprocessing.active_children():
        time.sleep(0.05)
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def play(level, steps):
    """The worker's share of a core, and the longest call in milliseconds."""
    session, before, calls = Session(level), worker_seconds(), []
    hints = Hints(session, print)

    def timed(call, *arguments):
        started = time.perf_counter()
        call(*arguments)
        calls.append((time.perf_counter() - started) * 1000)

    for step in steps:
        session.move(step)
        until = time.monotonic() + 1
        while time.monotonic() < until:
            timed(hints.update, FRAME, True)
            time.sleep(FRAME)
    timed(hints.close)
    return (worker_seconds() - before) / len(steps), max(calls)


def share_when_each_step_is_searched(level):
    session, before, client = Session(level), worker_seconds(), HintClient()
    for step in STEPS:
        session.move(step)
        time.sleep(0.3)
        client.ask_solution(level, 4)
        time.sleep(0.7)
        client.cancel()
    client.close()
    return (worker_seconds() - before) / len(STEPS)


def measure():
    hard = turn_based(ENDLESS)
    share, _ = play(hard, STEPS)
    unrationed = share_when_each_step_is_searched(hard)
    large_pack = "######\n#@ $.#\n######\n\n" * 10_000
    _, longest = play(loads(large_pack)[0], "rlr")
    return [
        Figure(
            "Dead-end searches on a hard level, a step a second for 30 s",
            f"{share:.0%} of a core",
            f"a full search after each step: {unrationed:.0%}",
            "at most half as much",
            share <= unrationed / 2,
        ),
        Figure(
            "The longest call to start, ask or stop a worker, in a pack of 10,000 levels",
            f"{longest:.1f} ms",
            "",
            "under 16.7 ms",
            longest < 16.7,
        ),
    ]
