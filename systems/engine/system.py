"""What all systems have in common, ours and a mod's."""

from enum import IntEnum, auto
from typing import ClassVar

import esper

from components import Position
from components.values import Direction
from resources.events import Event
from resources.world import World
from systems.engine.effects import Firing
from systems.engine.pipeline import Pipeline
from systems.engine.plan import Plan, Step, Veto


class Stage(IntEnum):
    """The parts of a tick, in order."""

    INPUT = auto()
    PLAYER_MOVES = auto()
    GHOSTS_CHOOSE = auto()
    GHOSTS_MOVE = auto()
    UPDATE = auto()
    JUDGE = auto()


class System(esper.Processor):
    """A rule. It keeps no state, and overrides only the hooks that it needs.

    A subclass's docstring is its description.
    """

    name: ClassVar[str] = ""
    stages: ClassVar[tuple[Stage, ...]] = (Stage.UPDATE,)
    before: ClassVar[tuple[str, ...]] = ()
    after: ClassVar[tuple[str, ...]] = ()
    needs: ClassVar[tuple[type, ...]] = ()  # It sleeps while no entity has any of these.
    reads: ClassVar[tuple[type, ...]] = ()
    writes: ClassVar[tuple[type, ...]] = ()  # `object` stands for any component.
    hears: ClassVar[tuple[str, ...]] = ()  # "*" stands for every event.

    def __init__(self, world: World, pipeline: Pipeline) -> None:
        self.world = world
        self.pipeline = pipeline

    def awake(self) -> bool:
        """Whether it has anything to do. This is asked again when one of `needs` comes or goes."""
        return not self.needs or any(map(self.world.count, self.needs))

    def move(self, entity: int, direction: Direction, push: bool = False) -> bool:
        """Slide an entity one cell, if the rules allow it. Returns whether it moved."""
        if not self.world.has(entity, Position):
            return False
        return self.pipeline.commit(self.pipeline.plan(entity, direction, push, "slide"))

    def can_move(self, entity: int, direction: Direction, push: bool = False) -> bool:
        """Whether the rules would allow that `move`. It changes nothing."""
        is_alive = self.world.has(entity, Position)
        return is_alive and self.pipeline.plan(entity, direction, push, "slide").refusal is None

    def setup(self) -> None:
        """Prepare a new level. This runs even if the system starts switched off."""

    def process(self) -> None:
        """Act, once in each of its stages."""

    def aim_step(self, plan: Plan, step: Step) -> None:
        """Change a step's direction, before it is routed."""

    def route(self, plan: Plan, step: Step) -> Veto | str | None:
        """Change where a step leads, or say why it leads nowhere."""
        return None

    def expand(self, plan: Plan, step: Step) -> None:
        """Add the movers that a step brings along, and clear what it removes."""

    def veto(self, plan: Plan, step: Step) -> Veto | str | None:
        """Say why a step cannot be taken. It is also asked about moves that are never made."""
        return None

    def commit(self, plan: Plan) -> None:
        """Put the movers in their new cells."""

    def react(self, plan: Plan) -> None:
        """Respond to a move that was made. An earlier system may have destroyed a mover."""

    def hear(self, event: Event) -> None:
        """Respond to one of the events named in `hears`."""


class EffectSystem(System):
    """Carries out the effects among its `needs`, even those of an entity that has just gone."""

    def apply(self, firing: Firing) -> None:
        """Do what one effect says."""
