"""Nests of plain ghosts can only get in the way, so a dead end stays one."""

from components import Absorbs, Becomes, Goal, Spawns
from game.play.analysis import LABELS, STANDARD, Analysis, Model, words
from systems.helpers.selectors import kind_matches

_NESTS = Model(
    STANDARD.systems | words("aging timers sensing spawning"),
    STANDARD.components | words("Timer Spawns Spawned Triggered"),
)
_PLAIN_GHOST = LABELS | words(
    "Ghost Velocity Stride Hunts Flanks Shy Scatters Leader Frenzy Queues"
)


def only_hatches_ghosts(analysis: Analysis) -> bool:
    """Whether all that is not standard is the spawning, in turns, of ghosts that change nothing."""
    world = analysis.world
    if not world.turns or analysis.may_exist((Becomes, Absorbs)):
        return False
    names = {each.kind for _, first in world.each(Spawns) for each in (first, *first.also)}
    for kind in map(world.catalogue.kinds.get, names):
        if not (kind and "Ghost" in kind.parts and kind.parts.keys() <= _PLAIN_GHOST):
            return False
        if any(kind_matches(kind, goal.takes) for _, goal in world.each(Goal)):
            return False
    return bool(names) and Analysis(world, _NESTS).holds_with()
