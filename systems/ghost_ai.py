"""Ghost AI. All ghosts choose from the same board, as `movement` takes their steps afterwards."""

from components import (
    Errand,
    Eyes,
    Flanks,
    Ghost,
    Hunts,
    NoTurn,
    Pathfinds,
    Pushes,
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
from systems.engine.plan import MoveIntent
from systems.engine.system import Stage, System
from systems.helpers.pathfinding import find_path
from systems.helpers.speeds import others_wait
from systems.helpers.targeting import preferred_ways, target_of


class GhostAISystem(System):
    """Picks each ghost's next step: towards its target, home, or at random."""

    name = "ghost_ai"
    stages = (Stage.GHOSTS_CHOOSE,)
    needs = (Ghost,)
    reads = (
        *(Ghost, Hunts, Flanks, Shy, Scatters, Target, Pathfinds, Pushes),
        *(Scared, NoTurn, Waiting, Stride),
    )
    writes = (Velocity, Errand, Reversing, Sliding)

    def process(self) -> None:
        world, time = self.world, self.world.time
        if world.turns and others_wait(world):
            return
        for ghost, (_, velocity, stride) in world.each(Ghost, Velocity, Stride, without=Waiting):
            if stride.end >= time:
                continue
            errand = world.get(ghost, Errand)
            pushes = not errand and world.has(ghost, Pushes)
            way = self._run_errand(ghost, errand) if errand else self._roam(ghost, velocity, pushes)
            if way is not None:
                world.write(ghost, velocity, "direction", way)
                self.pipeline.intents.append(MoveIntent(ghost, way, pushes))

    def _roam(self, ghost: int, velocity: Velocity, pushes: bool) -> Direction | None:
        """The first open way, in order of preference. A slide or a reversal comes before all."""
        world = self.world
        if world.has(ghost, Eyes):
            return None
        ways = preferred_ways(world, ghost, velocity.direction)
        if world.has(ghost, Pathfinds) and (path := self._shortest_path(ghost, pushes)):
            ways.insert(0, BY_LETTER[path[0]])
        if world.has(ghost, Reversing):
            ways.insert(0, OPPOSITE[velocity.direction])
            world.remove(ghost, Reversing)
        if sliding := world.get(ghost, Sliding):
            ways.insert(0, sliding.direction)
            world.remove(ghost, Sliding)
        for way in ways:
            if self.pipeline.plan(ghost, way, pushes).refusal is None:
                return way
        return None

    def _shortest_path(self, ghost: int, pushes: bool) -> str | None:
        world = self.world
        target = None if world.has(ghost, Scared) else target_of(world, ghost)
        if target is None or not world.grid.contains(*target):
            return None
        return find_path(self.pipeline, ghost, world.grid.cell(*target), pushes, shortest=True)

    def _run_errand(self, ghost: int, errand: Errand) -> Direction | None:
        """The errand ends on arrival, and also if there is no way there."""
        world, path = self.world, errand.path
        if not path or self.pipeline.plan(ghost, BY_LETTER[path[0]]).refusal is not None:
            path = find_path(self.pipeline, ghost, errand.cell) or ""
        if not path:
            world.remove(ghost, Errand)
            return None
        world.set(ghost, Errand, path=path[1:])
        return BY_LETTER[path[0]]
