"""What each ghost will do next turn. The real systems play every move, and take it back."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from copy import copy
from typing import NamedTuple

from components import Errand, Eyes, Ghost, Scared, Shy
from components.values import Direction
from game.play.session import MOVE_CONTROLS, Session
from resources.errors import ModError
from resources.world import World
from systems.helpers import targeting
from systems.helpers.targeting import Point

MOST_GHOSTS = 24  # More than these are too many to read, and would slow each move down.


class GhostStep(NamedTuple):
    """The way that a ghost sets off, and the cell in which it ends the turn."""

    direction: Direction
    cell: int


class Preview(NamedTuple):
    """One ghost's coming turn."""

    ghost: int
    steps: dict[GhostStep, str]  # Each with the letters of the player's moves that lead to it.
    is_sure: bool  # Whether it does the same whatever the player does.
    rests: bool
    target: Point | None
    shy_within: int  # The distance at which it backs off, or 0.


def previews(session: Session) -> list[Preview]:
    """There are none in real time, in the middle of a tick, or once the game is over."""
    world = session.world
    is_between_turns = world.turns and world.tally.status == "playing" and not session.unfinished
    if not (is_between_turns and 0 < world.count(Ghost) <= MOST_GHOSTS):
        return []
    outcomes = {letter: _steps_after(session, letter) for letter in "lurdw"}
    found = []
    with world:
        for ghost, _ in world.each(Ghost):
            played = {letter: turn[ghost] for letter, turn in outcomes.items() if ghost in turn}
            steps: dict[GhostStep, str] = {}
            for letter, step in played.items():
                if step:
                    steps[step] = steps.get(step, "") + letter
            is_sure = all(len(letters) == len(played) for letters in steps.values())
            target, shy = target_of(world, ghost), world.get(ghost, Shy)
            within = shy.distance if shy and target and not world.has(ghost, Errand) else 0
            found.append(Preview(ghost, steps, is_sure, bool(played) and not steps, target, within))
    return found


def target_of(world: World, ghost: int) -> Point | None:
    """The cell that a ghost aims at, which may be off the board. None if it turns at random."""
    if errand := world.get(ghost, Errand):
        return world.grid.xy(errand.cell)
    if world.has(ghost, Scared) or world.has(ghost, Eyes):
        return None
    return targeting.target_of(world, ghost)


def _steps_after(session: Session, letter: str) -> dict[int, GhostStep | None]:
    """Each ghost's step, or None if it stays. One that never gets its turn is left out."""
    world, simulation = session.world, session.simulation
    steps: dict[int, GhostStep | None] = {}
    with _sparing_state(session), simulation.looking_ahead(), suppress(ModError):
        ghosts = dict(world.each(Ghost))
        if not simulation.step(*MOVE_CONTROLS[letter]):
            return steps
        if world.tally.status == "playing":
            steps |= {ghost: None for ghost in ghosts if world.has(ghost, Ghost)}
        for step in (step for plan in session.pipeline.committed for step in plan.steps):
            if step.entity in ghosts:
                first = steps.get(step.entity) or step
                steps[step.entity] = GhostStep(first.direction, step.target)
    return steps


@contextmanager
def _sparing_state(session: Session) -> Iterator[None]:
    """A mod that keeps state on `self`, as it should not, must not see the moves that are tried."""
    systems = session.simulation.scheduler.systems if session.world.catalogue.mod_files else []
    kept = [vars(system) for system in systems]
    for system, own in zip(systems, kept, strict=True):
        system.__dict__ = {
            name: copy(value) if isinstance(value, list | dict | set) else value
            for name, value in own.items()
        }
    try:
        yield
    finally:
        for system, own in zip(systems, kept, strict=True):
            system.__dict__ = own
