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

    def process(self) -> None:
        for entity, fruit in self.world.each(Fruit) if self.world.count(Fruit) else ():
            if 0 < fruit.until <= self.world.now:
                self.world.destroy(entity)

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
        pellets = self.world.resource(PelletCount)
        size = min(pellets.total, FULL_MAZE)
        return any(pellets.eaten == count * size // FULL_MAZE for count in APPEARS_AFTER)

    def _spot(self) -> int | None:
        world = self.world
        if spots := world.each(FruitSpot):
            return world.cell_of(spots[0][0])
        return next((home.start for _, (_, home) in world.each(Player, Home)), None)

    def _take_away(self) -> None:
        """Fruit that a map put there has no time limit, and stays."""
        for entity, fruit in self.world.each(Fruit):
            if fruit.until:
                self.world.destroy(entity)
