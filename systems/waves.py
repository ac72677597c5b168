"""Scatter and chase."""

from components import Ghost, Reversing
from resources.events import Event
from resources.state import Wave
from systems.engine.system import System
from systems.helpers.lives import order_reversal


class WaveSystem(System):
    """Switches the ghosts between scatter and chase, reversing them each time."""

    name = "waves"
    reads = (Ghost,)
    writes = (Wave, Reversing)
    hears = ("fright", "respawn")

    def awake(self) -> bool:
        return self.world.difficulty is not None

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
        elif until := self.wave.until:
            # The waves' clock halts for as long as the fright lasts.
            self.world.set(None, Wave, until=until + event.value)

    def _begin(self, number: int) -> None:
        lengths = self.world.difficulty.waves if self.world.difficulty else ()
        until = self.world.now + lengths[number] if number < len(lengths) else 0
        self.world.set(None, Wave, number=number, scatter=number % 2 == 0, until=until)
