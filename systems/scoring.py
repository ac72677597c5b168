"""Points, and the extra life that they can bring."""

from resources.state import Tally
from resources.world import World

EXTRA_LIFE_AT = 10_000


def award(world: World, points: int) -> None:
    tally = world.tally
    before = tally.score
    world.write(None, tally, "score", before + points)
    if world.difficulty is not None and before < EXTRA_LIFE_AT <= tally.score:
        world.set(None, Tally, lives=tally.lives + 1)
        world.emit("extra_life")
