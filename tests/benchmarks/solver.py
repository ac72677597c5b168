"""Hard levels solved on one core, by processor time: plain Sokoban, and boards with lines."""

import os
import resource
import sys
import time
from pathlib import Path

from game import load
from game.play.session import Session
from game.solver import general
from game.solver.budget import Budget, GaveUpError
from game.solver.solve import solve
from tests.benchmarks.figure import Figure
from tests.benchmarks.hints import slowest_hint
from tests.benchmarks.puzzles import FAMILIES, WRITTEN, generated
from tests.benchmarks.small_levels import greedy_solves

PARTS = ("sasquatch", "original", "hints", "boards")
SECONDS, BOARD_SECONDS = 10, 2
HELD_OUT = (*range(105, 110), *range(115, 120))  # The harder sizes, on seeds never tuned to.


class Tally:
    """Counts solved levels, and keeps the worst overrun."""

    overrun = 0.0

    def solved(self, levels, seconds):
        answers = [solve(level, seconds, clock=time.process_time) for level in levels]
        self.overrun = max(self.overrun, *(answer.seconds - seconds for answer in answers))
        return sum(answer.result == "solved" for answer in answers)

    def figure(self, what, levels, due, baseline, seconds=SECONDS):
        solved = self.solved(levels, seconds)
        measure, result = f"{what}, {seconds} s a level", f"{solved} of {len(levels)}"
        return solved, Figure(measure, result, baseline, f"at least {due}", solved >= due)


def without_strength(level):
    settings = {key: value for key, value in level.draft.settings.items() if key != "strength"}
    return level.with_draft(settings=settings)


def general_solves(level):
    try:
        budget = Budget(BOARD_SECONDS, time.process_time)
        return general.search(Session(level).simulation, budget, None) is not None
    except GaveUpError:
        return False


def board_figures(tally):
    held_out = [generated(family, seed) for family in FAMILIES for seed in HELD_OUT]
    for name, levels in (("Written", load(WRITTEN)), ("Generated", held_out)):
        baseline = f"the general search: {sum(map(general_solves, levels))}"
        what, due = f"{name} boards that need lines", len(levels) * 9 // 10
        yield tally.figure(what, levels, due, baseline, BOARD_SECONDS)[1]


def corpus_figures(tally, corpus, parts):
    def greedy(levels):
        if parts != PARTS:  # It takes minutes.
            return ""
        return f"greedy search at 1 s: {sum(greedy_solves(level, 1) for level in levels)}"

    if "sasquatch" in parts:
        levels = load(corpus / "sokoban" / "Sasquatch.txt")
        plain, figure = tally.figure("Sasquatch.txt", levels, 32, greedy(levels))
        yield figure
        what, levels = "The same with no limit on strength", [*map(without_strength, levels)]
        yield tally.figure(what, levels, plain, f"one crate at a time: {plain}")[1]
    if "original" in parts:
        levels = load(corpus / "sokoban" / "Original_titles_below.xsb")
        yield tally.figure("The original 90", levels, 58, greedy(levels))[1]
    if "hints" in parts:
        yield slowest_hint(corpus)


def measure(*parts) -> list[Figure]:
    tally, figures, parts = Tally(), [], parts or PARTS
    if folder := os.environ.get("CHOMPOBAN_CORPUS"):
        figures += corpus_figures(tally, Path(folder), parts)
    else:
        print("solver: only our own boards, as CHOMPOBAN_CORPUS is not set", file=sys.stderr)
    if "boards" in parts:
        figures += board_figures(tally)
    unit = 1 if sys.platform == "darwin" else 1024
    peak, overrun = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6, tally.overrun
    return [
        *figures,
        Figure("Solver's worst overrun", f"{overrun:.2f} s", "", "under 0.1 s", overrun < 0.1),
        Figure("Solver's peak memory", f"{peak:.0f} MB", "", "under 2,000 MB", peak < 2000),
    ]
