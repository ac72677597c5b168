"""One whole tick at a glance, and the bookkeeping that runs it."""

from collections.abc import Callable, Iterator
from typing import Any

import esper

from resources.world import World
from systems.absorption import AbsorptionSystem
from systems.admission import AdmissionSystem
from systems.collision import CollisionSystem
from systems.contact import ContactSystem
from systems.countdown import CountdownSystem
from systems.crushing import CrushingSystem
from systems.engine.ordering import slots
from systems.engine.pipeline import Pipeline
from systems.engine.system import Stage, System
from systems.frenzy import FrenzySystem
from systems.fright import FrightSystem
from systems.fruit import FruitSystem
from systems.gates import GateSystem
from systems.ghost_ai import GhostAISystem
from systems.house import HouseSystem
from systems.input import InputSystem
from systems.movement import MovementSystem
from systems.pellet_pickup import PelletPickupSystem
from systems.portals import PortalSystem
from systems.pull import PullSystem
from systems.push_chain import PushChainSystem
from systems.revival import RevivalSystem
from systems.sliding import SlidingSystem
from systems.transformation import TransformationSystem
from systems.waves import WaveSystem
from systems.win_check import WinCheckSystem

# Each phase of a move asks the systems in this same order.
BUILT_IN: tuple[type[System], ...] = (
    # INPUT: the player asks for a step.
    InputSystem,
    # PLAYER_MOVES: `movement` sends it down the pipeline, where the next ten have their say...
    MovementSystem,
    PortalSystem,  # route
    PushChainSystem,  # expand, veto
    PullSystem,  # expand
    CrushingSystem,  # expand, react
    CollisionSystem,  # veto
    AdmissionSystem,  # veto
    PelletPickupSystem,  # react
    AbsorptionSystem,  # expand, react
    CountdownSystem,  # veto, react
    TransformationSystem,  # react
    SlidingSystem,  # ...and whatever was set sliding goes down the same pipeline.
    # GHOSTS_CHOOSE: the ghosts ask for steps. GHOSTS_MOVE: `movement` and `sliding` run again.
    GhostAISystem,
    # UPDATE: timers and the like. A mod's system goes here unless it says otherwise.
    GateSystem,
    FrightSystem,
    WaveSystem,
    RevivalSystem,
    HouseSystem,
    FrenzySystem,
    FruitSystem,
    # JUDGE
    ContactSystem,
    WinCheckSystem,
)

Hook = Callable[..., Any]


class Schedule:
    """Keeps lists of just the hooks that are switched on and have something to do."""

    def __init__(self, world: World, pipeline: Pipeline) -> None:
        self.world = world
        self.pipeline = pipeline
        self.systems: list[System] = [
            system(world, pipeline) for system in world.catalogue.systems.values()
        ]
        self.slots: list[tuple[Stage, System]] = slots(self.systems)
        self.processes: list[tuple[int, str, Hook]] = []  # Each with its place in `slots`.
        self.wrap: Callable[[str, Hook], Hook] | None = None  # The debugger's stopwatch.
        self._active: list[System] | None = None
        for rank, system in enumerate(self.systems):
            esper.add_processor(system, priority=-rank)
        for system in self.systems:
            system.setup()
        world.wakers = {needed.__name__ for system in self.systems for needed in system.needs}
        world.on_wake = self.refresh
        self.refresh()

    def refresh(self, force: bool = False) -> None:
        world, pipeline = self.world, self.pipeline
        active = [system for system in self.systems if world.is_on(system.name) and system.awake()]
        if active == self._active and not force:
            return
        self._active = active
        pipeline.routes = self._hooks(active, "route")
        pipeline.expands = self._hooks(active, "expand")
        pipeline.vetoes = self._hooks(active, "veto")
        pipeline.commits = self._hooks(active, "commit")
        pipeline.reacts = self._hooks(active, "react")
        world.listeners = {
            event: self._hooks([system for system in active if event in system.hears], "hear")
            for event in {event for system in active for event in system.hears}
        }
        self.processes.clear()  # This ends a tick's loop over it, which goes on with `after`.
        self.processes = [
            (slot, name, process)
            for slot, (_, system) in enumerate(self.slots)
            if system in active
            for name, process in self._hooks([system], "process")
        ]

    def after(self, slot: int) -> Iterator[tuple[str, Hook]]:
        """The rest of a tick, with any system that wakes on the way."""
        while later := next((each for each in self.processes if each[0] > slot), None):
            slot, name, process = later
            yield name, process

    def _hooks(self, systems: list[System], hook: str) -> list[tuple[str, Hook]]:
        wrap = self.wrap or (lambda _, method: method)
        return [
            (system.name, wrap(system.name, getattr(system, hook)))
            for system in systems
            if getattr(type(system), hook) is not getattr(System, hook)
        ]
