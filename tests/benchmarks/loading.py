"""Listing a long file, and opening and playing a huge level. The levels are generated."""

import gc
import os
import random
import subprocess
import sys
import tempfile
import time
import tracemalloc
from pathlib import Path

from game import Game, load
from game.levels.export import to_toml
from game.levels.identity import level_key
from tests.benchmarks.figure import Figure

IN_STEP = 12  # Ten times the input may cost this many times as much.
MOVES = 20_000


def collection(count):
    """Rooms of 10 x 10 with four crates, like Boxoban's."""
    chance = random.Random(1)
    levels = []
    for number in range(count):
        cells = "".join(chance.sample("@$$$$...." + "#" * 25 + " " * 30, 64))
        rows = [f"#{cells[start : start + 8]}#" for start in range(0, 64, 8)]
        levels.append("\n".join([f"; {number}", "#" * 10, *rows, "#" * 10]))
    return "\n\n".join(levels)


def warehouse(side, crates):
    """A square room. In its top corner the player can push one crate to and fro for ever."""
    inside = side - 2
    cells = list(("$." * (crates - 1)).ljust(inside * (inside - 4) - 1) + ".")
    random.Random(1).shuffle(cells)
    stock = ["".join(cells[start : start + inside]) for start in range(0, len(cells), inside)]
    rows = ["", "@$", "", "", *stock]
    return ["#" * side, *(f"#{row.ljust(inside)}#" for row in rows), "#" * side]


def as_xml(rows):
    body = "".join(f"<L>{row}</L>\n" for row in rows)
    return f'<SokobanLevels><Level Id="Big">\n{body}</Level></SokobanLevels>'


def seconds(*tasks, repeats=5):
    """Each task's least CPU time. They take turns, so that a busy spell slows them alike."""
    best = [float("inf")] * len(tasks)
    for _ in range(repeats):
        for index, task in enumerate(tasks):
            gc.collect()
            start = time.process_time()
            task()
            best[index] = min(best[index], time.process_time() - start)
    return best


def megabytes(task):
    tracemalloc.start()
    task()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def within(measure, task, limit):
    (taken,) = seconds(task)
    return Figure(measure, f"{taken:.3f} s", "", f"at most {limit} s", taken <= limit)


def growth(what, small, large):
    # A short run can slip between a machine's busy spells, so the baseline is the mean of ten.
    rounds = [
        (sum(seconds(*[small] * 10, repeats=1)) / 10, *seconds(large, repeats=1)) for _ in range(3)
    ]
    times, sizes = map(min, zip(*rounds, strict=True)), (megabytes(small), megabytes(large))
    return [
        Figure(
            f"{what}: {cost}",
            f"{more:.3g} {unit} ({more / less:.1f} times)",
            f"{less:.3g} {unit} for a tenth",
            f"at most {IN_STEP} times",
            more <= IN_STEP * less,
        )
        for cost, unit, (less, more) in (("time", "s", times), ("peak memory", "MB", sizes))
    ]


def mover(path):
    (level,) = load(path)
    game, moves = Game(level), "rurrdlulld" * (MOVES // 10)

    def play():
        assert game.move(moves) == MOVES

    return play


def capped(*arguments):
    """A command's exit status, CPU seconds and peak megabytes, in a gigabyte of address space."""
    import resource

    process = subprocess.Popen(
        [sys.executable, "-m", "game", *map(str, arguments)],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30)),
    )
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    return process.returncode, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def under_a_gigabyte(saved):
    def full(*names):
        rows = "\n".join(["P".ljust(512, "x"), *["x" * 512] * 511])
        return saved("full.toml", f"[[level]]\nlegend.x = {list(names)}\nmap = '''\n{rows}'''")

    small = saved("small.txt", "#@$.#")
    capped("run", small)  # Compiles the modules.
    _, launch, least = capped("run", small)
    for what, names, command in (
        ("a screenshot of pellets", ["pellet"], ["screenshot", "--out", small.with_suffix(".png")]),
        ("three kinds a cell, as JSON", ["pellet", "goal", "ice"], ["run", "--json"]),
    ):
        status, _, peak = capped(*command, full(*names))
        baseline = f"{least:.0f} MB on 5 x 1"
        yield Figure(f"512 x 512: {what}", f"{peak:.0f} MB", baseline, "runs in 1 GB", status == 0)
    for what, path in (
        ("six kinds a cell", full("pellet", "goal", "ice", "crate", "plate", "tunnel")),
        ("16 MB of tiny levels", saved("tiny.txt", "#@$.#\n\n" * 2_300_000)),
    ):
        status, taken, _ = capped("run", path)
        met = status == 2 and taken <= 1
        yield Figure(
            f"Refuse {what}", f"{taken:.2f} s", f"{launch:.2f} s to run 5 x 1", "at most 1 s", met
        )


def measure():
    with tempfile.TemporaryDirectory() as folder:

        def saved(name, text):
            path = Path(folder, name)
            path.write_text(text, encoding="utf-8")
            return path

        def lister(path):
            return lambda: [level_key(level) for level in load(path)]

        def opener(path):
            return lambda: Game(load(path)[0])

        # A child's peak starts at its parent's size, so these run while this process is small.
        capped_runs = [*under_a_gigabyte(saved)] if sys.platform == "linux" else []
        text, longer = saved("a.txt", collection(1000)), saved("b.txt", collection(10_000))
        native = saved("a.toml", to_toml(load(text)))
        huge = saved("huge.slc", as_xml(warehouse(200, 11_048)))
        largest = saved("largest.slc", as_xml(warehouse(512, 110_480)))
        on_small, on_huge = seconds(mover(saved("s.slc", as_xml(warehouse(10, 4)))), mover(huge))
        return [
            within("List 1,000 Sokoban levels, with their progress keys", lister(text), 0.5),
            within("List the same as a native pack", lister(native), 0.5),
            within("Open a 200 x 200 level with 11,048 crates", opener(huge), 1),
            Figure(
                "A move on that level",
                f"{on_huge / MOVES * 1e6:.1f} µs ({on_huge / on_small:.2f} times)",
                f"{on_small / MOVES * 1e6:.1f} µs on 10 x 10",
                "at most 2 times",
                on_huge <= 2 * on_small,
            ),
            *growth("List 10,000 levels", lister(text), lister(longer)),
            *growth("Open 512 x 512 with 110,480 crates", opener(huge), opener(largest)),
            *capped_runs,
        ]
