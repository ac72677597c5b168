"""Microban and Boxoban levels solved on one core, beside a plain greedy search."""

import heapq
import json
import os
import sys
import time
from pathlib import Path

from game import load
from game.play.session import Session
from game.solver.plain import as_puzzle
from game.solver.solve import solve
from tests.benchmarks.figure import Figure

# The file, and how many of its levels are due within how many seconds each.
TARGETS = {"Microban.txt": {10: 154, 1: 150}, "hard_000.txt": {1: 1000}}


def greedy_solves(level, seconds):
    """Best-first over pushes, by distance to the nearest goal, pruning only dead squares."""
    deadline = time.monotonic() + seconds
    world = Session(level).world
    puzzle = as_puzzle(world)
    floor = set(world.grid.flood(puzzle.player))
    steps = (-1, 1, -puzzle.width, puzzle.width)
    distance = dict.fromkeys(puzzle.goals, 0)
    for cell in (waiting := list(distance)):
        for step in steps:
            if {cell + step, cell + 2 * step} <= floor and cell + step not in distance:
                distance[cell + step] = distance[cell] + 1
                waiting.append(cell + step)
    queue, seen = [(0, puzzle.player, puzzle.crates)], set()
    while queue and time.monotonic() < deadline:
        left, player, crates = heapq.heappop(queue)
        if crates == puzzle.goals:
            return True
        reach = {player}
        for cell in (waiting := [player]):
            for step in steps:
                if (side := cell + step) in floor and side not in crates and side not in reach:
                    reach.add(side)
                    waiting.append(side)
        if (key := (min(reach), crates)) in seen:
            continue
        seen.add(key)
        for crate in crates:
            for step in steps:
                if (
                    crate - step in reach
                    and (new := crate + step) in distance
                    and new not in crates
                ):
                    gain = distance[new] - distance[crate]
                    heapq.heappush(queue, (left + gain, crate, crates - {crate} | {new}))
    return False


def optimal_figure(corpus, optimal):
    records = json.loads((corpus / "microban-best.json").read_text(encoding="utf-8"))
    found = []
    for level, best in zip(load(corpus / "sokoban" / "Microban.txt"), records, strict=True):
        if (answer := solve(level, 1, optimal)).moves:
            length = len(answer.moves) if optimal == "moves" else answer.pushes
            found.append(length == best[f"fewest_{optimal}"])
    return Figure(
        f"Microban, `--optimal {optimal}` at 1 s a level",
        f"{sum(found)} agree, of {len(found)} finished",
        "the published records",
        "all agree",
        all(found),
    )


def measure() -> list[Figure]:
    if not (folder := os.environ.get("CHOMPOBAN_CORPUS")):
        print("small_levels: skipped, as CHOMPOBAN_CORPUS is not set", file=sys.stderr)
        return []
    corpus, figures = Path(folder), []
    for name, targets in TARGETS.items():
        levels = load(corpus / "sokoban" / name)
        # The search does not depend on its time limit, so one run gives the count for each.
        answers = [solve(level, max(targets)) for level in levels]
        baseline = f"greedy search at 1 s: {sum(greedy_solves(level, 1) for level in levels)}"
        for seconds, due in targets.items():
            solved = sum(each.result == "solved" and each.seconds <= seconds for each in answers)
            what = f"Solved in {name} at {seconds} s a level"
            result = f"{solved} of {len(levels)}"
            figures.append(Figure(what, result, baseline, f"at least {due}", solved >= due))
    return figures + [optimal_figure(corpus, optimal) for optimal in ("moves", "pushes")]
