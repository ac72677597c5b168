"""Who leaves the ghost house, and when."""

from components import Errand, Ghost, Home, HouseDoor, Leaving, Queues, Velocity, Waiting
from resources.events import Event
from resources.state import Release
from systems.engine.system import System
from systems.helpers.houses import find_houses
from systems.helpers.lives import remember_starts

SHARED_COUNTS = (7, 17, 32)  # The pellets that free each place after a death.
RETRY = 60  # Ticks between searches for a way out that was blocked.


class HouseSystem(System):
    """Holds ghosts in their house, and lets them out by pellets eaten or by time."""

    name = "house"
    needs = (HouseDoor,)
    reads = (HouseDoor, Queues)
    writes = (Waiting, Leaving, Errand, Home, Velocity, Release)
    hears = ("pellet", "power_pellet", "respawn", "revived")

    def setup(self) -> None:
        world = self.world
        self.release = world.resource(Release)
        self.houses = find_houses(world)  # Walls never change, so neither does this.
        if not self.houses:
            return
        remember_starts(world)
        for ghost, _ in world.each(Ghost):
            cell = world.cell_of(ghost)
            house = min(
                self.houses,
                key=lambda house: (cell not in house.cells, world.grid.distance(cell, house.exit)),
            )
            nest = cell if cell in house.cells else house.middle
            world.set(ghost, Home, nest=nest)
        self._restart()

    def process(self) -> None:
        world = self.world
        if self.release.idle_until <= world.now and world.count(Waiting):
            self._reset_idle_time()
            self._let_out(self._queue()[0][1])
            self._let_out_those_due()
        for ghost, _ in world.each(Leaving):
            if not world.has(ghost, Errand):
                self._finish_leaving(ghost)

    def hear(self, event: Event) -> None:
        if event.name == "respawn":
            self.world.set(None, Release, shared=0)
            self._restart()
        elif event.name == "revived" and event.entity is not None:
            if not self.world.count(Waiting):
                self._reset_idle_time()
            self._take_in(event.entity)
            self._let_out_those_due()
        else:
            self._count_pellet()

    def _restart(self) -> None:
        self._reset_idle_time()
        for ghost, _ in self.world.each(Ghost):
            self._take_in(ghost)
        self._let_out_those_due()

    def _take_in(self, ghost: int) -> None:
        world = self.world
        if self._way_out(ghost) is None:
            return
        if world.difficulty is not None and world.has(ghost, Queues):
            world.add(ghost, Waiting())
        else:
            self._let_out(ghost)

    def _way_out(self, ghost: int) -> int | None:
        cell = self.world.cell_of(ghost)
        return next((house.exit for house in self.houses if cell in house.cells), None)

    def _queue(self) -> list[tuple[int, int]]:
        """The waiting ghosts, first in line first, each after its place counted from 0."""
        world = self.world
        return sorted(
            ((world.get(ghost, Queues) or Queues()).place - 1, ghost)
            for ghost, _ in world.each(Waiting)
        )

    def _count_pellet(self) -> None:
        world, release = self.world, self.release
        self._reset_idle_time()
        if release.shared is not None:
            world.set(None, Release, shared=release.shared + 1)
            # The arcade game tests for exact values, so a count that is missed frees nobody.
            for place, ghost in self._queue():
                if release.shared == SHARED_COUNTS[place] == SHARED_COUNTS[-1]:
                    world.set(None, Release, shared=None)
                elif release.shared == SHARED_COUNTS[place]:
                    self._let_out(ghost)
        elif world.count(Waiting):
            first = self._queue()[0][0]
            own = tuple(count + (place == first) for place, count in enumerate(release.own))
            world.set(None, Release, own=own)
        self._let_out_those_due()

    def _let_out_those_due(self) -> None:
        world, difficulty = self.world, self.world.difficulty
        if difficulty is None or self.release.shared is not None or not world.count(Waiting):
            return
        for place, ghost in self._queue():
            if self.release.own[place] < difficulty.release[place]:
                return
            self._let_out(ghost)

    def _reset_idle_time(self) -> None:
        if difficulty := self.world.difficulty:
            self.world.set(None, Release, idle_until=self.world.now + difficulty.idle)

    def _let_out(self, ghost: int) -> None:
        world = self.world
        world.remove(ghost, Waiting)
        if (way_out := self._way_out(ghost)) is not None:
            world.add(ghost, Leaving())
            world.add(ghost, Errand(way_out))
        world.emit("released", ghost, world.cell_of(ghost))

    def _finish_leaving(self, ghost: int) -> None:
        world = self.world
        if (way_out := self._way_out(ghost)) is not None:
            if world.turns or world.now % RETRY == 0:
                world.add(ghost, Errand(way_out))
        elif not world.at(world.cell_of(ghost), HouseDoor):
            world.remove(ghost, Leaving)
            # A reversal that was ordered while it was inside now sends it right instead.
            if world.has(ghost, Velocity):
                world.set(ghost, Velocity, direction="left")
