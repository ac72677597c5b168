"""How long a hint takes after straying from a level's solution."""

import json
import random
import time

from game import load
from game.formats.moves import expand_moves
from game.levels.shipped import shipped_files
from game.play.recording import record
from game.play.session import Session
from game.solver.hint_server import HintServer, Question
from tests.benchmarks.figure import Figure

SEEDS = (100, 101, 102)


def strayed(level, solution, seed):
    """A game that followed the solution some way, and then made up to 12 random moves."""
    rng, session = random.Random(f"{level.title} {seed}"), Session(level)
    for letter in solution[: rng.randrange(len(solution))].lower():
        session.move(letter)
    for letter in rng.choices("lurd", k=rng.randint(1, 12)):
        if session.move(letter) and session.world.tally.status != "playing":
            session.seek(session.world.tick - 1)
    return session


def shipped():
    for file in shipped_files():
        for level in load(file):
            if level.pace == "turns":
                yield level, expand_moves(level.draft.solutions[0], level.catalogue.actions)


def microban(corpus):
    records = json.loads((corpus / "microban-best.json").read_text(encoding="utf-8"))
    for level, best in zip(load(corpus / "sokoban" / "Microban.txt"), records, strict=True):
        yield level, expand_moves(best["a_solution"])


def timed_hint(session):
    """The processor time that a new server takes, the level, and the result."""
    question, start = Question("hint", record(session)), time.process_time()
    hint = HintServer(session.level, clock=time.process_time).answer(question)
    return time.process_time() - start, session.level.title, hint.result


def slowest_hint(corpus):
    levels = (*shipped(), *microban(corpus))
    hints = sorted(timed_hint(strayed(*each, seed)) for each in levels for seed in SEEDS)
    seconds, title, _ = hints[-1]
    slow, lost = sum(h[0] > 1 for h in hints), sum(h[2] == "gave_up" for h in hints)
    return Figure(
        "The slowest hint on a shipped or Microban level, after straying",
        f"{seconds:.2f} s, on {title}; of {len(hints)}, {slow} over 1 s and {lost} not found",
        f"the median: {hints[len(hints) // 2][0]:.2f} s",
        "1 s",
        not (slow or lost),
    )
