"""Solve a turn-based level or position by the best search for it, and check what comes back."""

import gc
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from game.levels.level import Level
from game.play.session import MOVE_CONTROLS, Session
from game.solver import general
from game.solver.answer import Answer, Optimal, Result
from game.solver.budget import MEMORY_LIMIT, Budget, GaveUpError, Progress, TimeSource
from game.solver.lines.recognise import as_board
from game.solver.lines.search import solve_board
from game.solver.plain import as_puzzle
from game.solver.sokoban.search import solve_puzzle
from game.solver.waypoints import Waypoints
from resources.errors import LevelError
from systems.engine.simulation import Simulation


def why_not_solvable(level: Level) -> str | None:
    """Why the solver cannot take this level on, if it cannot."""
    if level.error is None and level.pace != "turns":
        place = f"{level.source.name}: level {level.number}"
        return f"{place} runs in real time, and only turn-based levels can be solved"
    return level.error


def solve(
    level: Level,
    seconds: float,
    optimal: Optimal = None,
    *,
    disabled: Iterable[str] = (),
    seed: int | None = None,
    progress: Progress | None = None,
    clock: TimeSource = time.monotonic,
    most_memory: int = MEMORY_LIMIT,
) -> Answer:
    if fault := why_not_solvable(level):
        raise LevelError(fault)
    budget = Budget(seconds, clock, progress, most_memory)
    return _solve(Session(level, seed, disabled).simulation, budget, optimal)


def solve_position(
    session: Session,
    seconds: float,
    optimal: Optimal = None,
    *,
    progress: Progress | None = None,
    clock: TimeSource = time.monotonic,
    waypoints: Waypoints | None = None,
) -> Answer:
    """Solve from where the game stands, and leave it as it was."""
    if fault := why_not_solvable(session.level):
        raise LevelError(fault)
    session.finish_tick()
    return _solve(session.simulation, Budget(seconds, clock, progress), optimal, waypoints)


def winning_line(simulation: Simulation, moves: str) -> str | None:
    """The moves up to the win with pushes in upper case, or None if the engine gives no win."""
    tally, played = simulation.world.tally, []
    with simulation.looking_ahead():
        for letter in moves.lower():
            pushes = tally.pushes
            if not simulation.step(*MOVE_CONTROLS[letter]):
                break
            played.append(letter.upper() if tally.pushes > pushes else letter)
        return "".join(played) if tally.status == "won" else None


def _solve(
    simulation: Simulation, budget: Budget, optimal: Optimal, waypoints: Waypoints | None = None
) -> Answer:
    result: Result
    with _young_collections_only():
        try:
            moves = _search(simulation, budget, optimal, waypoints)
        except (GaveUpError, MemoryError):
            result, moves = "gave_up", None
        else:
            result = "unsolvable"
    if moves is not None:
        # A mod that keeps state outside the world can mislead a search.
        moves = winning_line(simulation, moves)
        result = "gave_up" if moves is None else "solved"
    pushes = sum(map(str.isupper, moves or ""))
    return Answer(result, moves, pushes, budget.elapsed, budget.states)


def _search(
    simulation: Simulation, budget: Budget, optimal: Optimal, waypoints: Waypoints | None
) -> str | None:
    world = simulation.world
    if world.tally.status != "playing":
        return "" if world.tally.status == "won" else None
    if puzzle := as_puzzle(world):
        return solve_puzzle(puzzle, budget, optimal)
    if board := as_board(world, budget):
        return solve_board(board, optimal)
    return general.search(simulation, budget, optimal, waypoints)


@contextmanager
def _young_collections_only() -> Iterator[None]:
    """A search makes millions of lasting tuples, which full collections would only look over."""
    thresholds = gc.get_threshold()
    gc.set_threshold(20_000, 1 << 30, 1 << 30)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)
