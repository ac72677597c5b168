"""The base of the systems that only a `difficulty` brings in."""

from resources.difficulty import Difficulty
from systems.engine.system import System


class ArcadeSystem(System):
    def awake(self) -> bool:
        return self.world.difficulty is not None and super().awake()

    @property
    def difficulty(self) -> Difficulty:
        assert self.world.difficulty is not None
        return self.world.difficulty
