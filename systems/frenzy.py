"""The chaser's end-of-level hurry."""

from components import Frenzy, Waiting
from resources.events import Event
from resources.state import Harvest, Lull
from systems.arcade import ArcadeSystem


class FrenzySystem(ArcadeSystem):
    """Speeds the chaser up when few pellets are left."""

    name = "frenzy"
    needs = (Frenzy,)
    reads = (Harvest, Waiting)
    writes = (Frenzy, Lull)
    hears = ("pellet", "power_pellet", "respawn", "released")

    def setup(self) -> None:
        if self.awake():
            self._update()

    def hear(self, event: Event) -> None:
        world = self.world
        if event.name == "respawn" or world.resource(Lull).on:
            world.set(None, Lull, on=bool(world.table(Waiting)))
        self._update()

    def _update(self) -> None:
        world = self.world
        harvest = world.resource(Harvest)
        stage = 0
        if harvest.total and not world.resource(Lull).on:
            left = harvest.total - harvest.eaten
            stage = sum(left <= threshold for threshold, _ in self.difficulty.frenzy)
        for ghost, frenzy in world.each(Frenzy):
            world.write(ghost, frenzy, "stage", stage)
