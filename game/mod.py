"""All that a Python mod imports. The built-in systems use nothing else."""

import components
from components import *
from components.display import Display, Layer
from components.triggers import Effect
from components.values import BY_LETTER, DIRECTIONS, OFFSET, OPPOSITE, TURNED, Direction, Selector
from game.levels.registry import Registry
from resources.errors import RunawayError
from resources.events import Event, Refusal, Removal, Sound
from resources.grid import OFF_BOARD
from resources.rules import SUBTICKS, TICKS_PER_SECOND, TICKS_PER_TURN
from resources.state import (
    Counters,
    Finish,
    Freeze,
    FrenzyPause,
    Fright,
    PelletCount,
    Release,
    Tally,
    Wave,
)
from resources.world import World
from systems.engine.effects import Firing
from systems.engine.plan import MoveIntent, Plan, Step, Veto
from systems.engine.system import EffectSystem, Stage, System
from systems.helpers.conditions import amount_of, is_met, set_counter
from systems.helpers.goals import food_to_eat, is_covered, other_conditions_hold
from systems.helpers.houses import find_houses
from systems.helpers.lives import (
    GHOST_STATE,
    eat_ghost,
    end_level,
    lose_life,
    order_reversal,
    remember_starts,
    restore_body,
)
from systems.helpers.pathfinding import find_path
from systems.helpers.selectors import BODY, holds, kind_matches, lets_in, matches, mover_matches
from systems.helpers.speeds import others_wait, slide_time, step_time
from systems.helpers.targeting import preferred_ways, target_of
from systems.helpers.triggers import (
    all_effects,
    bumps,
    come_to_rest,
    due,
    heading_of,
    nearby,
    set_off,
    targets,
)

__all__ = [
    "BODY",
    "BY_LETTER",
    "DIRECTIONS",
    "GHOST_STATE",
    "OFFSET",
    "OFF_BOARD",
    "OPPOSITE",
    "SUBTICKS",
    "TICKS_PER_SECOND",
    "TICKS_PER_TURN",
    "TURNED",
    "Counters",
    "Direction",
    "Display",
    "Effect",
    "EffectSystem",
    "Event",
    "Finish",
    "Firing",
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
    "Removal",
    "RunawayError",
    "Selector",
    "Sound",
    "Stage",
    "Step",
    "System",
    "Tally",
    "Veto",
    "Wave",
    "World",
    "all_effects",
    "amount_of",
    "bumps",
    "come_to_rest",
    "due",
    "eat_ghost",
    "end_level",
    "find_houses",
    "find_path",
    "food_to_eat",
    "heading_of",
    "holds",
    "is_covered",
    "is_met",
    "kind_matches",
    "lets_in",
    "lose_life",
    "matches",
    "mover_matches",
    "nearby",
    "order_reversal",
    "other_conditions_hold",
    "others_wait",
    "preferred_ways",
    "remember_starts",
    "restore_body",
    "set_counter",
    "set_off",
    "slide_time",
    "step_time",
    "target_of",
    "targets",
]
__all__ += [component.__name__ for component in components.ALL]
