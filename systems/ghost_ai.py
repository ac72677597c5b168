"""Ghosts choose. They all see the same board, as `movement` takes their steps afterwards."""

from components import (
    Errand,
    Eyes,
    Flanks,
    Ghost,
    Hunts,
    NoTurn,
    Reversing,
    Scared,
    Scatters,
    Shy,
    Sliding,
    Stride,
    Target,
    Velocity,
    Waiting,
)
from components.values import BY_LETTER, OPPOSITE, Direction
from systems.engine.system import Stage, System
from systems.helpers.pathfinding import find_path
from systems.helpers.targeting import Targeting


class GhostAISystem(System):
    """Picks each ghost's next step: towards its target, home, or at random."""

    name = "ghost_ai"
    stages = (Stage.GHOSTS_CHOOSE,)
    needs = (Ghost,)
    reads = (Ghost, Hunts, Flanks, Shy, Scatters, Target, Scared, NoTurn, Waiting, Stride)
    writes = (Velocity, Errand, Reversing, Sliding)

    def setup(self) -> None:
        world = self.world
        self.targeting = Targeting(world)
        self.strides = world.table(Stride)
        self.velocities = world.table(Velocity)
        self.waiting = world.table(Waiting)
        self.errands = world.table(Errand)
        self.eyes = world.table(Eyes)
        self.reversing = world.table(Reversing)
        self.sliders = world.table(Sliding)

    def process(self) -> None:
        world, strides, time = self.world, self.strides, self.world.time
        for ghost, _ in world.each(Ghost):
            if strides[ghost].end >= time or ghost in self.waiting:
                continue
            velocity = self.velocities[ghost]
            if ghost in self.errands:
                direction = self._run_errand(ghost, self.errands[ghost])
            else:
                direction = self._roam(ghost, velocity.direction)
            if direction is not None:
                world.write(ghost, velocity, "direction", direction)
                self.pipeline.requests.append((ghost, direction, False, 0))

    def _roam(self, ghost: int, heading: Direction) -> Direction | None:
        world = self.world
        if ghost in self.eyes:
            return None
        ways = self.targeting.preferences(ghost, world.cells[ghost], heading)
        if ghost in self.reversing:
            ways.insert(0, OPPOSITE[heading])
            world.remove(ghost, Reversing)
        if ghost in self.sliders:
            ways.insert(0, self.sliders[ghost].direction)
            world.remove(ghost, Sliding)
        for direction in ways:
            if self.pipeline.plan(ghost, direction).refusal is None:
                return direction
        return None

    def _run_errand(self, ghost: int, errand: Errand) -> Direction | None:
        """The errand ends on arrival, and also if there is no way there."""
        world, path = self.world, errand.path
        if not path or self.pipeline.plan(ghost, BY_LETTER[path[0]]).refusal is not None:
            path = find_path(self.pipeline, ghost, errand.cell) or ""
        if not path:
            world.remove(ghost, Errand)
            return None
        world.write(ghost, errand, "path", path[1:])
        return BY_LETTER[path[0]]
