"""Which systems run, and in what order."""

from collections.abc import Callable, Iterator
from typing import Any

import esper

from components.triggers import Effect
from resources.events import Event
from resources.world import World
from systems.engine.ordering import slots
from systems.engine.pipeline import Pipeline
from systems.engine.system import EffectSystem, System

Hook = Callable[..., Any]


class Scheduler:
    """Makes a world's systems, and keeps lists of the hooks of those that are on and awake."""

    def __init__(self, world: World, pipeline: Pipeline) -> None:
        self.world = world
        self.pipeline = pipeline
        self.systems: list[System] = []
        for name, make in world.catalogue.systems.items():
            world.author = name
            self.systems.append(make(world, pipeline))
        self.processes: list[tuple[int, str, Hook]] = []  # Each with its place in the tick.
        self.wrap: Callable[[str, Hook], Hook] | None = None  # The debugger's stopwatch.
        self._slots = slots(self.systems)
        self._needing: dict[str, list[System]] = {}  # By the name of a component.
        for system in self.systems:
            for needed in system.needs:
                self._needing.setdefault(needed.__name__, []).append(system)
        self._wake_by_rule = [each for each in self.systems if type(each).awake is not System.awake]
        self._active: set[System] = set()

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
        started = Event("level started")
        world.tell(started, world.listeners.get(started.name) or world.listeners.get("*", ()))

    def stop(self) -> None:
        """Let go of the world, which esper would otherwise keep alive through its processors."""
        self.world.on_presence = None
        self.pipeline.effects.systems.clear()
        for system in self.systems:
            vars(system).clear()

    def refresh(self) -> None:
        """Ask every system whether it is awake."""
        world, wrap = self.world, self.wrap or _unwrapped
        self.pipeline.effects.systems = {
            world.registered(needed): (system.name, wrap(system.name, system.apply))
            for system in self.systems
            if isinstance(system, EffectSystem)
            for needed in system.needs
            if issubclass(needed, Effect)
        }
        self._active = set(filter(self._is_active, self.systems))
        self._list_hooks()

    def _list_hooks(self) -> None:
        world, pipeline = self.world, self.pipeline
        active = [system for system in self.systems if system in self._active]
        pipeline.aims = self._hooks(active, "aim_step")
        pipeline.routes = self._hooks(active, "route")
        pipeline.expands = self._hooks(active, "expand")
        pipeline.vetoes = self._hooks(active, "veto")
        pipeline.commits = self._hooks(active, "commit")
        pipeline.reacts = self._hooks(active, "react")
        hearing = [system for system in active if system.hears]
        world.listeners = {
            event: self._hooks([s for s in hearing if event in s.hears or "*" in s.hears], "hear")
            for event in {event for system in hearing for event in system.hears}
        }
        self.processes.clear()  # This ends a tick's loop over it, which goes on with `after`.
        self.processes = [
            (slot, name, process)
            for slot, (_, system) in enumerate(self._slots)
            if system in self._active
            for name, process in self._hooks([system], "process")
        ]

    def after(self, slot: int) -> Iterator[tuple[str, Hook]]:
        """The rest of a tick, with any system that wakes on the way."""
        while later := next((each for each in self.processes if each[0] > slot), None):
            slot, name, process = later
            yield name, process

    def _on_presence(self, component: type | None) -> None:
        if component is None:
            self.refresh()
        elif needing := self._needing.get(component.__name__):
            asked = dict.fromkeys((*needing, *self._wake_by_rule))
            if changed := {s for s in asked if self._is_active(s) != (s in self._active)}:
                self._active ^= changed
                self._list_hooks()

    def _is_active(self, system: System) -> bool:
        world = self.world
        caller, world.author = world.author, system.name
        is_active = world.is_on(system.name) and system.awake()
        world.author = caller
        return is_active

    def _hooks(self, systems: list[System], hook: str) -> list[tuple[str, Hook]]:
        wrap = self.wrap or _unwrapped
        return [
            (system.name, wrap(system.name, getattr(system, hook)))
            for system in systems
            if getattr(type(system), hook) is not getattr(System, hook)
        ]


def _unwrapped(_: str, hook: Hook) -> Hook:
    return hook
