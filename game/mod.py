"""All that a Python mod imports. The built-in systems use nothing else."""

import components
from components import *
from components.display import Display, Layer
from components.values import BY_LETTER, DIRECTIONS, OPPOSITE, Direction
from game.levels.registry import Registry
from resources.events import Event, Refusal
from resources.grid import OFF_BOARD
from resources.rules import SUBTICKS, TICKS_PER_SECOND
from resources.state import Finish, Freeze, FrenzyPause, Fright, PelletCount, Release, Tally, Wave
from resources.world import World
from systems.engine.plan import MoveIntent, Plan, Step, Veto
from systems.engine.system import Stage, System
from systems.helpers.goals import food_to_eat, is_covered
from systems.helpers.houses import find_houses
from systems.helpers.lives import (
    GHOST_STATE,
    eat_ghost,
    lose_life,
    order_reversal,
    remember_starts,
    restore_body,
)
from systems.helpers.pathfinding import find_path
from systems.helpers.selectors import BODY, holds, lets_in, matches, mover_matches
from systems.helpers.speeds import step_time
from systems.helpers.targeting import preferred_ways

__all__ = [
    "BODY",
    "BY_LETTER",
    "DIRECTIONS",
    "GHOST_STATE",
    "OFF_BOARD",
    "OPPOSITE",
    "SUBTICKS",
    "TICKS_PER_SECOND",
    "Direction",
    "Display",
    "Event",
    "Finish",
    "Freeze",
    "FrenzyPause",
    "Fright",
    "Layer",
    "MoveIntent",
    "PelletCount",
    "Plan",
    "Refusal",
    "Registry",
    "Release",
    "Stage",
    "Step",
    "System",
    "Tally",
    "Veto",
    "Wave",
    "World",
    "eat_ghost",
    "find_houses",
    "find_path",
    "food_to_eat",
    "holds",
    "is_covered",
    "lets_in",
    "lose_life",
    "matches",
    "mover_matches",
    "order_reversal",
    "preferred_ways",
    "remember_starts",
    "restore_body",
    "step_time",
]
__all__ += [component.__name__ for component in components.ALL]
