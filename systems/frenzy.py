"""The chaser's end-of-level hurry."""

from components import Frenzy, Waiting
from resources.events import Event
from resources.state import FrenzyPause, PelletCount
from systems.engine.system import System


class FrenzySystem(System):
    """Speeds the chaser up when few pellets are left."""

    name = "frenzy"
    needs = (Frenzy,)
    reads = (PelletCount, Waiting)
    writes = (Frenzy, FrenzyPause)
    hears = ("pellet", "power_pellet", "respawn", "released")

    def awake(self) -> bool:
        return self.world.difficulty is not None and super().awake()

    def setup(self) -> None:
        if self.awake():
            self._update()

    def hear(self, event: Event) -> None:
        world = self.world
        if event.name == "respawn" or world.resource(FrenzyPause).on:
            world.set(None, FrenzyPause, on=world.count(Waiting) > 0)
        self._update()

    def _update(self) -> None:
        world = self.world
        pellets = world.resource(PelletCount)
        stage = 0
        if world.difficulty and pellets.total and not world.resource(FrenzyPause).on:
            left = pellets.total - pellets.eaten
            stage = sum(left <= threshold for threshold, _ in world.difficulty.frenzy)
        for ghost, _ in world.each(Frenzy):
            world.set(ghost, Frenzy, stage=stage)
