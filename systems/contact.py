"""The player meets a ghost."""

from components import Eyes, Ghost, Home, Player, Position, Scared, Stride, Velocity
from resources.rules import SUBTICKS
from resources.state import Fright, Tally
from systems.engine.plan import Plan, Step
from systems.engine.system import Stage, System
from systems.helpers.lives import eat_ghost, lose_life, remember_starts

WHOLE_CELL = 1000
REACH = 600  # Centres that are nearer than this touch.


class ContactSystem(System):
    """Touching a ghost costs a life, or eats the ghost if it is scared."""

    name = "contact"
    stages = (Stage.JUDGE,)
    needs = (Ghost,)
    reads = (Player, Ghost, Scared, Stride, Home)
    writes = (Eyes, Scared, Position, Velocity, Tally, Fright)

    def setup(self) -> None:
        self.strides = self.world.table(Stride)
        remember_starts(self.world)

    def react(self, plan: Plan) -> None:
        """In turns, every step is checked, so that no slide or swap gets past a ghost."""
        world, first = self.world, plan.steps[0]
        if first.via and world.has(first.entity, Player):
            self._meet(first.entity, self._on_pads(first))
        if world.turns:
            for step in plan.steps:
                for player in world.at(step.target, Player):
                    self._meet(player, world.at(step.target, Ghost))

    def process(self) -> None:
        world, cells, strides = self.world, self.world.cells, self.strides
        for player, _ in world.each(Player):
            if world.turns:
                self._meet(player, world.at(cells[player], Ghost))
                continue
            lane = (cells[player], strides[player].origin)
            for ghost, _ in world.each(Ghost):
                near = cells[ghost] in lane or strides[ghost].origin in lane
                if near and self._touch(player, ghost):
                    self._meet(player, [ghost])

    def _on_pads(self, step: Step) -> list[int]:
        """Ghosts on, or coming off, a teleporter that the player enters but never stands on."""
        world = self.world
        standing = [ghost for cell in step.via for ghost in world.at(cell, Ghost)]
        oncoming = world.at(step.origin, Ghost)
        return standing + [ghost for ghost in oncoming if self.strides[ghost].origin in step.via]

    def _meet(self, player: int, ghosts: list[int]) -> None:
        world = self.world
        for ghost in ghosts:
            if world.halted or ghost == player or world.has(ghost, Eyes):
                continue
            if world.has(ghost, Scared):
                eat_ghost(world, ghost)
            else:
                lose_life(world, self.pipeline, player)

    def _touch(self, player: int, ghost: int) -> bool:
        """Positions run a cell ahead of the picture, so measure along the two steps."""
        first, second = self._distances(player), self._distances(ghost)
        shared = first.keys() & second.keys()
        if len(shared) < 2:
            return any(first[cell] + second[cell] < REACH for cell in shared)
        head_on = self.world.cells[player] != self.world.cells[ghost]
        return head_on or abs(first[min(shared)] - second[min(shared)]) < REACH

    def _distances(self, actor: int) -> dict[int, int]:
        """How far the actor's centre is from each end of its step."""
        world, stride = self.world, self.strides[actor]
        if stride.end <= max(world.time - SUBTICKS, stride.start):
            return {world.cells[actor]: 0}
        to_go = WHOLE_CELL * max(0, stride.end - world.time) // (stride.end - stride.start)
        return {stride.origin: WHOLE_CELL - to_go, world.cells[actor]: to_go}
