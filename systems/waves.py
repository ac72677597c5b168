"""Scatter and chase."""

from components import Ghost, Reversing
from resources.events import Event
from resources.state import Wave
from systems.fright import order_reversal
from systems.helpers.arcade import ArcadeSystem


class WaveSystem(ArcadeSystem):
    """Switches the ghosts between scatter and chase, reversing them each time."""

    name = "waves"
    reads = (Ghost,)
    writes = (Wave, Reversing)
    hears = ("fright", "respawn")

    def setup(self) -> None:
        self.wave = self.world.resource(Wave)
        if self.awake():
            self._begin(0)

    def process(self) -> None:
        if 0 < self.wave.until <= self.world.now:
            self._begin(self.wave.number + 1)
            order_reversal(self.world)
            self.world.emit("wave", value=self.wave.number)

    def hear(self, event: Event) -> None:
        if event.name == "respawn":
            self._begin(0)
        elif self.wave.until:
            # The waves' clock halts for as long as the fright lasts.
            self.world.set(None, Wave, until=self.wave.until + event.value)

    def _begin(self, number: int) -> None:
        lengths = self.difficulty.waves
        until = self.world.now + lengths[number] if number < len(lengths) else 0
        self.world.set(None, Wave, number=number, scatter=number % 2 == 0, until=until)
