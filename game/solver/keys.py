"""A number for a position: the same for those that play alike, however they were reached.

It is the sum of a 128-bit hash for each entity, and one for all the rest. So like crates can swap
places, an entity that has not changed costs nothing, and any process gets the same number.
"""

from hashlib import blake2b
from math import inf
from typing import Any
from weakref import WeakKeyDictionary

from components import Ghost, Gifts, Player, Steering, Stride, Velocity
from game.levels.level import Level
from game.play.branches import Branch
from game.play.forms import Form, Values
from game.play.session import Session
from game.solver.explorer import ALIKE
from game.solver.observer import ghosts_draw
from game.solver.relevance import DEADLINES, Relevance, relevance_of
from resources.catalogue import field_names
from resources.difficulty import EXTRA_LIFE_AT
from resources.state import RESOURCES, Finish, Fright, Switches, Tally
from resources.world import World

_TIMED = {*DEADLINES, Gifts}
_relevance: WeakKeyDictionary[Level, Relevance] = WeakKeyDictionary()


def key_of(branch: Branch) -> int:
    """The branch is checked out, and has caught up."""
    session = branch.session
    level, world = session.level, session.world
    if (relevant := _relevance.get(level)) is None:
        relevant = _relevance[level] = relevance_of(Session(level).world)
    # With a system off, like crates may come to share a cell.
    is_usual = not world.resource(Switches).off
    relevant = relevant if is_usual else relevant._replace(ids=True)
    key = 0
    for entity, form in branch.forms.items():
        if is_usual and form.code:
            key += form.code
            continue
        code = _hashed(_entity(world, relevant, entity, form))
        is_timed = not _TIMED.isdisjoint(form.parts) or (not world.turns and Stride in form.parts)
        if is_usual and not is_timed:
            form.code = code
        key += code
    controls = None if world.turns else (session.pressed, session.held, session.action)
    with world:
        draws = relevant.ghosts_change or (world.count(Ghost) and ghosts_draw(world))
    moment = (world.tick, world.seed) if draws or world.now < relevant.horizon else None
    return key + _hashed((_resources(world, relevant, branch.resources), controls, moment))


def _entity(world: World, relevant: Relevance, entity: int, form: Form) -> object:
    parts = form.parts.copy()
    if relevant.horizon < inf:
        for kind in parts.keys() & DEADLINES.keys():
            parts[kind] = _by_time_left(world, kind, parts[kind])
        if not world.turns:
            _forget_the_clock(world, parts)
    is_running = Steering not in parts or parts[Steering][0]
    is_at_rest = world.turns or not (Stride in parts or is_running)
    if not relevant.facing and is_at_rest and Player in parts and Velocity in parts:
        parts[Velocity] = parts[Velocity][1:]
    named = {kind.__name__ + "'" * _is_set_aside(world, kind): v for kind, v in parts.items()}
    is_like = not relevant.ids and named.keys() - {"Stride"} <= ALIKE
    return None if is_like else entity, sorted(named.items())


def _is_set_aside(world: World, kind: type) -> bool:
    return world.catalogue.components.get(kind.__name__) is not kind


def _forget_the_clock(world: World, parts: dict[type, Values]) -> None:
    """Real time's bookkeeping, counted from now, without what will never be read again."""
    if Stride in parts:
        origin, start, end = parts.pop(Stride)
        if end > world.time:
            parts[Stride] = origin, start - world.time, end - world.time
        elif Ghost in parts:
            parts[Stride] = (origin,)
    if Steering in parts:
        running, carried, wish, wished_at, leaning, since = parts[Steering]
        times = wish and world.now - wished_at, leaning and world.now - since
        parts[Steering] = running, carried, wish, leaning, *times
    if Gifts in parts:
        held, for_good = parts[Gifts]
        parts[Gifts] = [(kind, end - world.now) for kind, end in held], for_good


def _by_time_left(world: World, kind: type, values: Values) -> Values:
    """A deadline of 0 is never, and stays so. One that has passed becomes 1."""
    if not any(values):
        return values
    deadlines = DEADLINES[kind]
    return tuple(
        max(value - world.now, 0) + 1 if value and name in deadlines else value
        for name, value in zip(field_names(kind), values, strict=True)
    )


def _resources(world: World, relevant: Relevance, resources: list[Values]) -> object:
    kept: dict[type, Any] = dict(zip(RESOURCES, resources, strict=True))
    kept[Switches] = sorted(world.resource(Switches).off)
    if relevant.horizon < inf:
        for kind in kept.keys() & DEADLINES.keys():
            kept[kind] = _by_time_left(world, kind, kept[kind])
    if not relevant.tally:
        tally, needs_push = world.tally, world.resource(Finish).needs_push
        may_win = tally.pushes > 0 if needs_push else world.turns or tally.moves > 0
        kept[Tally], kept[Finish] = (tally.status, tally.lives, may_win), None
        if relevant.score or (world.difficulty and tally.score < EXTRA_LIFE_AT):
            kept[Tally] += (tally.score,)
        else:
            kept[Fright] = kept[Fright][0]  # The count of ghosts eaten only sets their points.
    return list(kept.values())


def _hashed(value: object) -> int:
    return int.from_bytes(blake2b(repr(value).encode(), digest_size=16).digest())
