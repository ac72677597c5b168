"""Where movers are drawn while they are between cells.

The rules put a mover in its new cell at once. Time here is seconds in turns, and the world's own
thousandths of a tick in real time, so that the picture slows, stops and rewinds with the game.
"""

import math
from collections.abc import Iterable
from typing import NamedTuple

from components import Ghost, Stride
from components.values import OFFSET
from game.ui.drawing.camera import Point
from resources.rules import SUBTICKS, TICKS_PER_SECOND
from resources.world import World
from systems.engine.plan import Plan, Step

STEP_SECONDS = 0.1
_SLIDE_SECONDS = 0.06
_LONGEST_TURN = 0.7  # A long slide is hurried to fit.
_REACHED = 0.6  # How far into a step the mover seems to touch what is in the new cell.


class Tween(NamedTuple):
    """One step of one mover."""

    origin: Point
    target: Point
    start: float
    end: float
    leap: Step | None = None  # Set if it wraps or goes through a portal.

    def at(self, time: float) -> tuple[Point, float]:
        """The mover's place and size."""
        share = min(1, max(0, (time - self.start) / (self.end - self.start)))
        (x, y), (to_x, to_y) = self.origin, self.target
        if self.leap is None:
            return (to_x + (x - to_x) * (1 - share), to_y + (y - to_y) * (1 - share)), 1
        dx, dy = OFFSET[self.leap.direction]
        size = max(0.2, abs(1 - 2 * share)) if self.leap.via else 1
        if share < 0.5:
            return (x + dx * 2 * share, y + dy * 2 * share), size
        return (to_x - dx * (2 - 2 * share), to_y - dy * (2 - 2 * share)), size


class Motion:
    """The tweens of all the entities that are on the move."""

    def __init__(self, world: World) -> None:
        self._world = world
        self.tweens: dict[int, list[Tween]] = {}
        self.now: float = 0 if world.turns else world.time

    @property
    def end(self) -> float:
        """When everything will have come to rest."""
        return max((tweens[-1].end for tweens in self.tweens.values()), default=self.now)

    def advance(self, seconds: float, tick_fraction: float) -> None:
        world = self._world
        if world.turns:
            self.now += seconds
        elif world.tally.status == "playing":
            # A tick behind, so there is always a known step to show. Never backwards in a freeze.
            self.now = max(self.now, world.time - (1 - tick_fraction) * SUBTICKS)
        else:
            self.now += seconds * TICKS_PER_SECOND * SUBTICKS

    def restart(self) -> None:
        self.tweens.clear()
        if not self._world.turns:
            self.now = self._world.time

    def pose(self, entity: int) -> tuple[Point, float]:
        """The place and size of an entity that has tweens. Finished ones are dropped."""
        tweens = self.tweens[entity]
        while len(tweens) > 1 and tweens[1].start <= self.now:
            del tweens[0]
        if tweens[-1].end <= self.now:
            del self.tweens[entity]
        return tweens[0].at(self.now)

    def glide(self, entity: int, origin: Point, target: Point) -> None:
        """Show a step that was undone or redone."""
        if 0 < math.dist(origin, target) <= 1.5:
            self.tweens[entity] = [Tween(origin, target, self.now, self.now + _SLIDE_SECONDS)]

    def play_turn(self, moves: list[Plan]) -> list[tuple[Step, float]]:
        """Line up each mover's steps. Returns when each step reaches its cell."""
        free: dict[int, float] = {}
        timed: list[tuple[Step, float, float]] = []
        for plan in moves:
            start = max(free.get(step.entity, 0) for step in plan.steps)
            length = _SLIDE_SECONDS if plan.steps[0].cause == "slide" else STEP_SECONDS
            for step in plan.steps:
                free[step.entity] = start + length * (2 if step.via else 1)
                timed.append((step, start, free[step.entity]))
        haste = min(1, _LONGEST_TURN / max(free.values()))
        # A move that comes early takes over from wherever the last one had got to.
        shown = {entity: self.pose(entity)[0] for entity in free if entity in self.tweens}
        self.tweens.clear()
        arrivals = []
        for step, start, end in timed:
            tween = self._tween(step, self.now + start * haste, self.now + end * haste)
            if (midway := shown.pop(step.entity, None)) and math.dist(midway, tween.origin) < 1:
                tween = tween._replace(origin=midway)
            self.tweens.setdefault(step.entity, []).append(tween)
            arrivals.append((step, tween.start + (tween.end - tween.start) * _REACHED))
        return arrivals

    def play_strides(self, steps: Iterable[Step]) -> list[tuple[Step, float]]:
        """As `play_turn`, for real-time steps, which the world has timed already."""
        world, arrivals = self._world, []
        for step in steps:
            entity, stride = step.entity, self._world.get(step.entity, Stride)
            if entity not in world.cells:  # It fell into a pit, or the like.
                tween = self._tween(step, self.now, self.now + world.timing.push)
            elif stride and stride.end > stride.start and world.cells[entity] == step.target:
                tween = self._tween(step, stride.start, stride.end)
            else:
                arrivals.append((step, self.now))
                continue
            if earlier := self.tweens.get(entity):
                self.tweens[entity] = [earlier[-1], tween]
            else:  # Setting off from rest shows in the very next frame.
                start = min(tween.start, self.now) - SUBTICKS / 2
                self.tweens[entity] = [tween._replace(start=start)]
            if not world.has(entity, Ghost):
                arrivals.append((step, tween.start + (tween.end - tween.start) * _REACHED))
        return arrivals

    def resume_stride(self, entity: int) -> None:
        """Pick up a step that was under way at the moment that history has jumped to."""
        world, stride = self._world, self._world.get(entity, Stride)
        if stride is None or stride.origin < 0 or not stride.start <= self.now < stride.end:
            return
        origin, target = world.grid.xy(stride.origin), world.grid.xy(world.cells[entity])
        if math.dist(origin, target) == 1:
            self.tweens[entity] = [Tween(origin, target, stride.start, stride.end)]

    def _tween(self, step: Step, start: float, end: float) -> Tween:
        origin, target = self._world.grid.xy(step.origin), self._world.grid.xy(step.target)
        is_plain = (target[0] - origin[0], target[1] - origin[1]) == OFFSET[step.direction]
        return Tween(origin, target, start, end, None if is_plain else step)
