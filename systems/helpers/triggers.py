"""Finding the effects that something sets off, and those whom an effect is aimed at."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import Any

from components import Kind, Moves, Spawned, Velocity
from components.triggers import Triggered
from components.values import Direction
from resources.grid import OFF_BOARD
from resources.world import World
from systems.engine.effects import Firing
from systems.engine.pipeline import Pipeline
from systems.engine.plan import Plan, Step
from systems.helpers.conditions import is_met
from systems.helpers.selectors import matches, mover_matches


def set_off(
    pipeline: Pipeline,
    entity: int,
    when: str,
    others: Sequence[int | Step] = (),
    remains: tuple[int, Sequence[Any]] | None = None,
) -> list[Firing]:
    """The entity's effects that fire for this trigger. One that is gone has only its `remains`."""
    world, classes = pipeline.world, pipeline.effects.systems
    if remains:
        components = [part for part in remains[1] if type(part) in classes]
    else:
        components = [part for each in classes if (part := world.get(entity, each))]
    return [
        firing
        for component in components
        for effect in (component, *component.also)
        if effect.when == when and (firing := due(world, entity, effect, others, remains))
    ]


def due(
    world: World,
    entity: int,
    effect: Any,
    others: Sequence[int | Step],
    remains: tuple[int, Sequence[Any]] | None = None,
) -> Firing | None:
    """One effect's firing, if its `by` means one of these others and its condition holds."""
    if effect.by and not ignores_by(effect):
        others = [each for each in others if _is_meant(world, each, effect.by)]
        if not others:
            return None
    if effect.only_if and not is_met(world, effect.only_if):
        return None
    cell, parts = remains or (world.cell_of(entity), world.components_of(entity))
    name = next(part.name for part in parts if isinstance(part, world.registered(Kind)))
    other = next((each.entity if isinstance(each, Step) else each for each in others), None)
    return Firing(effect, entity, cell, world.template(name), heading_of(world, parts), other)


def ignores_by(effect: Any) -> bool:
    """Nobody sets off a timer. Level files rely on `Becomes` not asking who moved it."""
    is_own_move = effect.when in ("moved", "spent") and type(effect).__name__ == "Becomes"
    return is_own_move or effect.when in ("appeared", "timer", "always")


def all_effects(pipeline: Pipeline, whens: Iterable[str]) -> Iterator[tuple[int, Any]]:
    """Each effect on the board that has one of these triggers, with its entity."""
    each: type[Any]
    for each in pipeline.effects.systems:
        for entity, first in pipeline.world.each(each):
            if first.when in whens:
                yield entity, first
            for effect in first.also:
                if effect.when in whens:
                    yield entity, effect


def bumps(pipeline: Pipeline, plan: Plan) -> list[Firing]:
    """What a refused move sets off, in the things that it pressed against."""
    world, refusal = pipeline.world, plan.refusal
    if refusal is None or not world.count(Triggered) or not world.is_on("triggers"):
        return []
    return [
        firing
        for step in plan.steps
        if step.target not in (OFF_BOARD, step.origin)
        for entity in world.at(step.target, Triggered)
        if entity in plan.movers or step.target == refusal.culprit
        for firing in set_off(pipeline, entity, "bumped", [step])
    ]


def come_to_rest(pipeline: Pipeline, entity: int, refused: Plan | None = None) -> None:
    """Fire the effects of something that stops, and of what it ran into."""
    world = pipeline.world
    if not world.is_on("triggers"):
        return
    ahead = refused.steps[0].target if refused else OFF_BOARD
    in_the_way = [] if ahead == OFF_BOARD else world.at(ahead)[::-1]
    stopped = set_off(pipeline, entity, "stopped", in_the_way)
    pipeline.effects.fire(stopped + (bumps(pipeline, refused) if refused else []))


def targets(world: World, firing: Firing) -> list[int]:
    """The living entities that an effect's `to` and `only` pick out."""
    to, only = firing.effect.to, firing.effect.only
    if to in ("self", "other"):
        found = [firing.entity if to == "self" else firing.other or 0]
    else:
        near = world.cells if to == "all" else set(nearby(world, firing.cell, to))
        found = sorted(entity for entity in near if entity != firing.entity)
    return [e for e in found if e in world.cells and (not only or matches(world, e, only))]


def nearby(world: World, cell: int, where: str) -> list[int]:
    """The entities "beside" a cell, in the square "around" it, or else in it."""
    if where != "around":
        return world.beside(cell) if where == "beside" else world.at(cell)
    grid, (x, y) = world.grid, world.grid.xy(cell)
    square = product((y - 1, y, y + 1), (x - 1, x, x + 1))
    return [e for y, x in square if grid.contains(x, y) for e in world.at(grid.cell(x, y))]


def heading_of(world: World, parts: Iterable[Any]) -> Direction | None:
    """The way that an entity with these components faces, if it faces any."""
    by_class = {type(part): part for part in parts}
    found = (by_class.get(world.registered(each)) for each in (Moves, Velocity, Spawned))
    return next((part.direction for part in found if part), None)


def _is_meant(world: World, other: int | Step, selector: Any) -> bool:
    if isinstance(other, Step):
        return mover_matches(world, other, selector)
    return matches(world, other, selector)
