"""Run the benchmarks named on the command line, or all of them, and print a Markdown table.

`NAME:PART,PART` runs only those parts of one that lists its `PARTS`.
"""

import importlib
import os
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import pyglet


def measure(name):
    pyglet.options.debug_gl = False  # As the game's launcher sets it. The baselines gain too.
    name, _, wanted = name.partition(":")
    module, parts = importlib.import_module(f"tests.benchmarks.{name}"), wanted.split(",")
    if not wanted:
        return module.measure()
    if not set(parts) <= set(known := getattr(module, "PARTS", ())):
        sys.exit(f"The parts of {name} are: {', '.join(known) or 'none'}")
    return module.measure(*parts)


def main():
    files = sorted(Path(__file__).parent.glob("[a-z]*.py"))
    known = [file.stem for file in files if "\ndef measure(" in file.read_text(encoding="utf-8")]
    names = sys.argv[1:] or known
    if not {name.partition(":")[0] for name in names} <= set(known):
        sys.exit(f"The benchmarks are: {', '.join(known)}")
    print("| Measure | Result | Baseline | Target | Met |\n|---|---|---|---|---|", flush=True)
    all_met = True
    with tempfile.TemporaryDirectory() as home:
        os.environ["CHOMPOBAN_HOME"] = home
        # Child processes start from compiled modules, as they do once pip has installed them.
        os.environ.update(PYTHONDONTWRITEBYTECODE="", PYTHONPYCACHEPREFIX=f"{home}/bytecode")
        for name in names:
            # A process each, so that one benchmark's heap and windows cannot slow the next.
            with ProcessPoolExecutor(1) as process:
                figures = process.submit(measure, name).result()
            for figure in figures:
                cells = (figure.measure, figure.result, figure.baseline, figure.target)
                print("|", " | ".join(cells), "|", "yes" if figure.met else "NO", "|", flush=True)
                all_met &= figure.met
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
