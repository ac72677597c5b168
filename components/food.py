"""What the player eats."""

from dataclasses import dataclass
from typing import ClassVar

from components.display import Display, Layer
from components.values import Deadline, Points


@dataclass(frozen=True, slots=True)
class Pellet:
    """Scores `points` when the player eats it or a block sweeps it up."""

    display: ClassVar = Display(Layer.FOOD)

    points: Points = 10


@dataclass(frozen=True, slots=True)
class PowerPellet:
    """Scores `points` and scares every ghost when the player eats it."""

    display: ClassVar = Display(Layer.FOOD)

    points: Points = 50


@dataclass(frozen=True, slots=True)
class Fruit:
    """A bonus worth `points` that lasts up to tick `until`. With 0 it stays."""

    display: ClassVar = Display(Layer.FOOD)

    points: Points = 100
    until: Deadline = 0


@dataclass(frozen=True, slots=True)
class FruitSpot:
    """Fruit appears here rather than at the player's start."""
