"""How long a real-time step takes."""

from components import Eyes, Frenzy, Ghost, Leaving, Scared, Slows, Velocity
from resources.rules import SUBTICKS
from resources.state import Fright
from resources.world import World
from systems.engine.plan import Plan

# `contact` looks once a tick, so nothing may cover more than half a cell in one.
SHORTEST_STEP = 2 * SUBTICKS


class Speeds:
    def __init__(self, world: World) -> None:
        self.timing = world.timing
        self.fright = world.resource(Fright)
        self.occupants = world.grid.occupants
        self.velocities = world.table(Velocity)
        self.ghosts = world.table(Ghost)
        self.eyes = world.table(Eyes)
        self.scared = world.table(Scared)
        self.leaving = world.table(Leaving)
        self.frenzies = world.table(Frenzy)
        self.tunnels = world.table(Slows)

    def step_time(self, plan: Plan) -> int:
        """In thousandths of a tick. All the movers of a plan keep step with the first."""
        timing, step = self.timing, plan.steps[0]
        if step.cause == "slide":
            return timing.player
        if step.entity in self.ghosts:
            usual = self._ghost(step.entity, step.target)
        elif len(plan.steps) > 1:
            usual = timing.push
        else:
            usual = timing.player_in_fright if self.fright.until else timing.player
        velocity = self.velocities.get(step.entity)
        time = (usual * 100 // velocity.speed if velocity else usual) - plan.head_start
        return time if time > SHORTEST_STEP else SHORTEST_STEP

    def _ghost(self, ghost: int, cell: int) -> int:
        timing = self.timing
        if ghost in self.eyes:
            return timing.eyes
        if ghost in self.leaving or not self.tunnels.keys().isdisjoint(self.occupants[cell]):
            return timing.ghost_in_tunnel
        if ghost in self.scared:
            return timing.ghost_in_fright
        frenzy = self.frenzies.get(ghost)
        return timing.ghost[frenzy.stage if frenzy else 0]
