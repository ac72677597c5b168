"""Bonus fruit comes and goes."""

from components import Fruit, FruitSpot, Home, Player
from resources.events import Event
from resources.rules import TICKS_PER_SECOND
from resources.state import PelletCount
from systems.engine.system import System

APPEARS_AFTER = (70, 170)
FULL_MAZE = 200  # With fewer pellets than this, those counts shrink in proportion.
LASTS_AT_LEAST = 9 * TICKS_PER_SECOND


class FruitSystem(System):
    """Puts out fruit twice a level under arcade rules, and takes it away after a while."""

    name = "fruit"
    needs = (Fruit,)
    reads = (FruitSpot, PelletCount)
    writes = (Fruit,)
    hears = ("pellet", "power_pellet", "respawn")

    def awake(self) -> bool:
        return self.world.difficulty is not None or super().awake()

    def setup(self) -> None:
        self.fruits = self.world.table(Fruit)

    def process(self) -> None:
        if self.fruits:
            self._take_away(due_by=self.world.now)

    def hear(self, event: Event) -> None:
        world = self.world
        if event.name == "respawn":
            self._take_away()
        elif world.difficulty is not None and self._is_due() and (cell := self._spot()) is not None:
            self._take_away()
            fruit = world.spawn(world.difficulty.fruit, cell)
            lasts = LASTS_AT_LEAST + world.random(fruit, "fruit", TICKS_PER_SECOND + 1)
            if world.has(fruit, Fruit):
                world.set(fruit, Fruit, until=world.now + lasts)
            world.emit("fruit_appeared", fruit, cell)

    def _is_due(self) -> bool:
        harvest = self.world.resource(PelletCount)
        size = min(harvest.total, FULL_MAZE)
        return any(harvest.eaten == count * size // FULL_MAZE for count in APPEARS_AFTER)

    def _spot(self) -> int | None:
        world = self.world
        if spots := world.each(FruitSpot):
            return world.cells[spots[0][0]]
        starts = (home.start for actor, home in world.each(Home) if world.has(actor, Player))
        return next(starts, None)

    def _take_away(self, due_by: int | None = None) -> None:
        """Fruit that a map put there has no time limit, and stays."""
        for entity, fruit in self.world.each(Fruit):
            if fruit.until and (due_by is None or fruit.until <= due_by):
                self.world.destroy(entity)
