"""What a power pellet does."""

from components import Eyes, Ghost, Reversing, Scared
from resources.events import Event
from resources.state import Fright
from systems.engine.system import System
from systems.helpers.lives import order_reversal


class FrightSystem(System):
    """A power pellet reverses and scares every ghost, until its time runs out."""

    name = "fright"
    needs = (Ghost,)
    reads = (Ghost, Eyes)
    writes = (Scared, Reversing, Fright)
    hears = ("power_pellet",)

    def setup(self) -> None:
        self.fright = self.world.resource(Fright)

    def awake(self) -> bool:
        """In real time fright hurries the player, ghosts or no ghosts."""
        return not self.world.turns or super().awake()

    def hear(self, event: Event) -> None:
        world = self.world
        order_reversal(world)
        if world.timing.fright == 0:
            return
        until = world.now + world.timing.fright
        added = until - max(self.fright.until, world.now)
        world.set(None, Fright, until=until, eaten=0)
        for ghost, _ in world.each(Ghost):
            if not world.has(ghost, Eyes):
                world.add(ghost, Scared(until))
        world.emit("fright", value=added)

    def process(self) -> None:
        world = self.world
        if 0 < self.fright.until <= world.now:
            world.set(None, Fright, until=0, eaten=0)
        for ghost, scared in world.each(Scared) if world.count(Scared) else ():
            if 0 < scared.until <= world.now:
                world.remove(ghost, Scared)
