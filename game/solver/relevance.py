"""What can bear on how a level plays on, settled before it is played. See `keys.py`."""

import re
from collections.abc import Iterable, Iterator
from math import inf
from typing import Any, NamedTuple

import components
from components import Beams, Becomes, Effect, Ghost, Hunts, Player, Spawns
from game.levels.fields import titled
from game.play.analysis import STANDARD, Analysis, words
from game.solver.explorer import ids_matter
from game.solver.mentions import mentions
from game.solver.observer import Observer
from resources.catalogue import Template, values_of
from resources.state import RESOURCES
from resources.world import World
from systems.schedule import BUILT_IN

DEADLINES = {
    owner: fields
    for owner in (*components.ALL, *RESOURCES)
    if (fields := titled(owner, "deadline"))
}
# The built-in systems whose reads are allowed for here. Any other is treated as a mod's.
_KNOWN = STANDARD.systems | words(
    """aging beams combos counting deflection endings gifts joining kicking mimicry motion
    quickening refilling sensing signals spawning timers yielding"""
)
# A mod that mentions one of these may read that part of a position.
_ANYTHING = words("components_of esper journal track_changes eval exec")
_TALLY = _ANYTHING | words("tally Tally Finish Fright")
_FACING = _ANYTHING | words("Velocity Hunts Spawns Beams heading heading_of")
_CLOCK = _TALLY | words("tick now time random preferred_ways Stride Steering Freeze Gifts")
_CLOCK |= {owner.__name__ for owner in DEADLINES}
# In real time these retry on a beat, or draw at random.
_ON_THE_CLOCK = words("Moves HouseDoor Refills")
_MOODS = words("Ghost Hunts Target Scared PowerPellet power_pellet")


class Relevance(NamedTuple):
    """The optional parts of a level's keys."""

    horizon: float  # The tick and the seed count until `World.now` gets here.
    tally: bool  # All of it: moves and pushes too.
    score: bool
    facing: bool  # The player's.
    ids: bool  # Those of like crates.
    ghosts_change: bool  # Whether ghosts may come to turn at random, however they stand now.


def relevance_of(world: World) -> Relevance:
    """For every position that a new world can reach, with all its systems on."""
    analysis = Analysis(world)
    needed = Observer(analysis).needed()
    said = _said_by_mods(analysis)
    first = [world.kind_of(entity) for entity in world.cells]
    first = list({kind.name: kind for kind in first}.values())
    later = _arrivals(world, first, [*said, *(kind.name for kind in analysis.spawned)])
    kinds = [*first, *later]
    parts = [part for kind in kinds for part in _parts(kind)]
    parts += (part for ghost, _ in world.each(Hunts) for part in world.components_of(ghost))
    possible = said | analysis.possible | {type(part).__name__ for part in parts}

    is_on_clock = not world.turns and (world.difficulty or possible & _ON_THE_CLOCK)
    fixed = (getattr(part, field) for part in parts for field in DEADLINES.get(type(part), ()))
    horizon = inf if is_on_clock or said & _CLOCK else max((needed.horizon, *fixed))

    conditions = [
        getattr(part, name) for part in parts for name in titled(part.__class__, "condition")
    ]
    conditions += (
        text for part in parts if type(part) not in components.ALL for text in _strings(part)
    )
    is_read = re.search(r"\bscore\b", " ".join((*said, *conditions, *world.rules.win)))
    tally = needed.counters or bool(said & _TALLY)

    lent = later if possible & {"Gives", "Changes"} else []
    players = [*(kind for kind in kinds if kind.has(Player)), *lent]
    facing = (
        needed.facing
        or bool(said & _FACING)
        or any(hunts.ahead for hunts in parts if type(hunts).__name__ == Hunts.__name__)
        or any(kind.has(each) for kind in players for each in (Spawns, Beams, Ghost))
        or any(kind.has(Player) and kind.has(Becomes) for kind in kinds)
    )

    coming = said | {name for kind in later for name in kind.parts}
    coming |= {name for kind in kinds for name in _named_in(kind) if name.islower()}  # Signals.
    # In real time any two blocks can be sliding at once.
    slides = not world.turns and bool(possible & {"Carries", "Glides", "Sliding"})
    return Relevance(
        horizon,
        tally,
        tally or bool(is_read) or "Quickens" in possible,
        facing,
        slides or ids_matter(analysis),
        "Ghost" in possible and bool(coming & _MOODS),
    )


def _said_by_mods(analysis: Analysis) -> set[str]:
    catalogue = analysis.world.catalogue
    if not analysis.unmodelled:
        return set()
    systems = catalogue.systems.items()
    unknown = [each for name, each in systems if each not in BUILT_IN or name not in _KNOWN]
    parts = [each for each in catalogue.components.values() if each not in components.ALL]
    said = mentions([*unknown, *parts, *catalogue.wins.values()])
    is_ours = any(each in BUILT_IN for each in unknown)  # Then its code has not been read.
    return said | _ANYTHING if is_ours else said


def _arrivals(world: World, first: list[Template], named: Iterable[str]) -> list[Template]:
    """The kinds that could appear in play: any whose name is in a field, a pattern or a mod."""
    kinds, found = world.catalogue.kinds, {}
    names = [*named, *(name for pattern in world.grid.patterns for _, name in pattern)]
    names += (name for kind in first for name in _named_in(kind))
    for name in names:
        if name in kinds and name not in found:
            found[name] = kinds[name]
            names += _named_in(kinds[name])
    return list(found.values())


def _named_in(kind: Template) -> Iterator[str]:
    for part in _parts(kind):
        if type(part) is not components.Look:  # Tiles are named as kinds are.
            yield from _strings(part)


def _parts(kind: Template) -> Iterator[Any]:
    for part in kind.parts.values():
        yield from (part, *part.also) if isinstance(part, Effect) else [part]


def _strings(part: object) -> Iterator[str]:
    for value in values_of(part).values():
        for each in value if isinstance(value, tuple) else [value]:
            if isinstance(each, str):
                yield each
