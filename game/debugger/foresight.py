"""What would happen next. The real systems answer, and the game is left as it was."""

from contextlib import suppress
from typing import NamedTuple

from components import Ghost, Player, Velocity
from components.values import DIRECTIONS, OPPOSITE, Direction
from game.play.session import Session
from resources.errors import ModError, raise_blamed
from resources.events import Refusal

TICKS_AHEAD = 150
TURNS_AHEAD = 8
_GHOST_TICKS = 2400  # The most work for one forecast: a crowd is followed less far.


class Prediction(NamedTuple):
    """What one step would do."""

    refusal: Refusal | None
    brings: tuple[int, ...]  # The other entities that would move.


class Coming(NamedTuple):
    """A step that a ghost will take."""

    tick: int
    direction: Direction
    cell: int


def predictions(session: Session, entity: int) -> dict[Direction, Prediction]:
    """What a step to each side would do."""
    with session.world:
        return {way: _predict(session, entity, way) for way in DIRECTIONS}


def _predict(session: Session, entity: int, way: Direction) -> Prediction:
    world = session.world
    try:
        try:
            plan = session.pipeline.plan(entity, way, may_push=world.has(entity, Player))
        except Exception as error:
            raise_blamed(error, world.catalogue.mod_files)
    except ModError as error:
        # Nobody has made this move, so it is no reason to stop the game.
        return Prediction(Refusal("a mod", str(error), world.cells[entity], (entity,), way), ())
    return Prediction(plan.refusal, tuple(step.entity for step in plan.steps[1:]))


def choices(session: Session, ghost: int) -> list[Direction]:
    """The open ways out of a ghost's cell. Going back is one only in a dead end."""
    back = OPPOSITE[(session.world.get(ghost, Velocity) or Velocity()).direction]
    ways = [way for way, side in predictions(session, ghost).items() if side.refusal is None]
    return [way for way in ways if way != back] or ways


def forecast(session: Session) -> dict[int, list[Coming]]:
    """Each ghost's coming steps, if the player keeps to the same keys, or in turns waits.

    It ends where the player is caught or a mod raises. In the middle of a tick there is none.
    """
    world, simulation = session.world, session.simulation
    paths: dict[int, list[Coming]] = {ghost: [] for ghost, _ in world.each(Ghost)}
    if not paths or session.unfinished:
        return paths
    pressed, held, _ = (None, None, "") if world.turns else session.controls
    ahead = min(TURNS_AHEAD if world.turns else TICKS_AHEAD, _GHOST_TICKS // len(paths))
    with simulation.looking_ahead(), suppress(ModError):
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
