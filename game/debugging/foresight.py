"""What would happen next. The real systems answer, and the game is left as it was."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from components import Errand, Eyes, Ghost, Player, Scared, Velocity
from components.values import DIRECTIONS, OPPOSITE, Direction
from game.session import Session
from systems.plan import Plan
from systems.simulation import raise_blamed
from systems.targeting import Point, Targeting

TICKS_AHEAD = 150
TURNS_AHEAD = 8
_GHOST_TICKS = 2400  # The most work for one forecast: a crowd is followed less far.


class Coming(NamedTuple):
    tick: int
    direction: Direction
    cell: int


def predictions(session: Session, entity: int) -> dict[Direction, Plan]:
    """What a step to each side would do."""
    world = session.world
    may_push = world.has(entity, Player)
    previous = world.enter()
    try:
        return {way: session.pipeline.plan(entity, way, may_push) for way in DIRECTIONS}
    except Exception as error:
        raise_blamed(error, world.catalogue.mod_files)
    finally:
        world.leave(previous)


def choices(session: Session, ghost: int) -> list[Direction]:
    """The open ways out of a ghost's cell. Going back is one only in a dead end."""
    back = OPPOSITE[session.world.table(Velocity)[ghost].direction]
    ways = [way for way, plan in predictions(session, ghost).items() if plan.refusal is None]
    return [way for way in ways if way != back] or ways


def target_of(session: Session, ghost: int) -> Point | None:
    """The cell that a ghost aims at, which may be off the board. None if it turns at random."""
    world = session.world
    if errand := world.get(ghost, Errand):
        return world.grid.xy(errand.cell)
    if world.has(ghost, Scared) or world.has(ghost, Eyes):
        return None
    return Targeting(world).target(ghost, world.cells[ghost])


def forecast(session: Session) -> dict[int, list[Coming]]:
    """Each ghost's coming steps, if the player keeps to the same keys, or in turns waits.

    It ends where the player is caught. Part of the way through a tick there is none.
    """
    world, simulation = session.world, session.simulation
    paths: dict[int, list[Coming]] = {ghost: [] for ghost, _ in world.each(Ghost)}
    if not paths or session.unfinished:
        return paths
    pressed, held = (None, None) if world.turns else session.controls
    ahead = min(TURNS_AHEAD if world.turns else TICKS_AHEAD, _GHOST_TICKS // len(paths))
    with _taken_back(session):
        for _ in range(max(1, ahead)):
            if not simulation.step(pressed, held):
                break
            pressed = None
            for plan in session.pipeline.committed:
                for step in plan.steps:
                    if step.entity in paths:
                        paths[step.entity].append(Coming(world.tick, step.direction, step.target))
            if any(event.name == "caught" for event in world.events):
                break
    return paths


@contextmanager
def _taken_back(session: Session) -> Iterator[None]:
    world = session.world
    mark, refusal = session.simulation.mark(), world.refusal
    previous = world.enter()
    try:
        yield
    finally:
        session.simulation.rewind(mark)
        world.refusal = refusal
        world.leave(previous)
