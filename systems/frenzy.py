"""The chaser's end-of-level hurry."""

from components import Frenzy, Waiting
from resources.events import Event
from resources.state import FrenzyPause, PelletCount
from systems.helpers.arcade import ArcadeSystem


class FrenzySystem(ArcadeSystem):
    """Speeds the chaser up when few pellets are left."""

    name = "frenzy"
    needs = (Frenzy,)
    reads = (PelletCount, Waiting)
    writes = (Frenzy, FrenzyPause)
    hears = ("pellet", "power_pellet", "respawn", "released")

    def setup(self) -> None:
        if self.awake():
            self._update()

    def hear(self, event: Event) -> None:
        world = self.world
        if event.name == "respawn" or world.resource(FrenzyPause).on:
            world.set(None, FrenzyPause, on=bool(world.table(Waiting)))
        self._update()

    def _update(self) -> None:
        world = self.world
        harvest = world.resource(PelletCount)
        stage = 0
        if harvest.total and not world.resource(FrenzyPause).on:
            left = harvest.total - harvest.eaten
            stage = sum(left <= threshold for threshold, _ in self.difficulty.frenzy)
        for ghost, frenzy in world.each(Frenzy):
            world.write(ghost, frenzy, "stage", stage)
