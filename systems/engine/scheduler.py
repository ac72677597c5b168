"""Which systems run, and in what order."""

from collections.abc import Callable, Iterator
from typing import Any

import esper

from resources.world import World
from systems.engine.ordering import slots
from systems.engine.pipeline import Pipeline
from systems.engine.system import System

Hook = Callable[..., Any]


class Scheduler:
    """Makes a world's systems, and keeps lists of the hooks of those that are on and awake."""

    def __init__(self, world: World, pipeline: Pipeline) -> None:
        self.world = world
        self.pipeline = pipeline
        self.systems: list[System] = []
        for system in world.catalogue.systems.values():
            world.author = system.name
            self.systems.append(system(world, pipeline))
        self.processes: list[tuple[int, str, Hook]] = []  # Each with its place in the tick.
        self.wrap: Callable[[str, Hook], Hook] | None = None  # The debugger's stopwatch.
        self._slots = slots(self.systems)
        self._needed = {needed.__name__ for system in self.systems for needed in system.needs}
        self._active: list[System] | None = None

    def start(self) -> None:
        world = self.world
        for rank, system in enumerate(self.systems):
            esper.add_processor(system, priority=-rank)
        for system in self.systems:
            world.author = system.name
            system.setup()
        world.author = ""
        world.on_presence = self._on_presence
        self.refresh()

    def stop(self) -> None:
        """Let go of the world, which esper would otherwise keep alive through its processors."""
        self.world.on_presence = None
        for system in self.systems:
            vars(system).clear()

    def refresh(self, force: bool = False) -> None:
        world, pipeline = self.world, self.pipeline
        active = list(filter(self._is_active, self.systems))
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
            for slot, (_, system) in enumerate(self._slots)
            if system in active
            for name, process in self._hooks([system], "process")
        ]

    def after(self, slot: int) -> Iterator[tuple[str, Hook]]:
        """The rest of a tick, with any system that wakes on the way."""
        while later := next((each for each in self.processes if each[0] > slot), None):
            slot, name, process = later
            yield name, process

    def _on_presence(self, component: type | None) -> None:
        if component is None or component.__name__ in self._needed:
            self.refresh()

    def _is_active(self, system: System) -> bool:
        world = self.world
        caller, world.author = world.author, system.name
        is_active = world.is_on(system.name) and system.awake()
        world.author = caller
        return is_active

    def _hooks(self, systems: list[System], hook: str) -> list[tuple[str, Hook]]:
        wrap = self.wrap or (lambda _, method: method)
        return [
            (system.name, wrap(system.name, getattr(system, hook)))
            for system in systems
            if getattr(type(system), hook) is not getattr(System, hook)
        ]
