"""Data only. A component is a frozen dataclass whose docstring is its entry in the manual.

`requires` lists the components that it brings along, and `display` says how it shows. Every
dataclass in the modules below is a built-in component.
"""

from dataclasses import is_dataclass

from components.actors import *
from components.blocks import *
from components.core import *
from components.display import Display
from components.effects import *
from components.floors import *
from components.food import *
from components.ghosts import *
from components.motion import *
from components.scoring import *
from components.triggers import Effect as Effect
from components.triggers import NamesKind
from components.triggers import Triggered as Triggered

ALL: tuple[type, ...] = tuple(
    each
    for _, each in sorted(globals().items())
    if isinstance(each, type) and is_dataclass(each) and each not in (Display, Effect, NamesKind)
)

# A mod's class replaces these by its name alone. A later name may be one that a mod had first.
ORIGINAL = frozenset(
    """Absorbs Admits Becomes Block Carries Countdown Crushes Errand Eyes Flanks Frenzy Fruit
    FruitSpot Gate Ghost Glides Goal Home HouseDoor Hunts Kind Leader Leaving Look Mass NoTurn
    Pellet Phases Plate Player Portal Position PowerPellet Pullable Pushable Queues Reversing Scared
    Scatters Shy Sliding Slows Solid Steering Stride Tags Target Velocity Waiting""".split()  # noqa: SIM905
)
