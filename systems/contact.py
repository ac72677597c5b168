"""The player meets a ghost."""

from components import Eyes, Ghost, Home, Player, Position, Scared, Steering, Stride, Velocity
from resources.rules import SUBTICKS
from resources.state import Finish, Freeze, Fright, Tally
from systems.engine.plan import Plan, Step
from systems.engine.system import Stage, System
from systems.helpers.lives import GHOST_STATE, eat_ghost, lose_life, remember_starts

WHOLE_CELL = 1000
REACH = 600  # Centres that are nearer than this touch.


class ContactSystem(System):
    """Touching a ghost costs a life, or eats the ghost if it is scared."""

    name = "contact"
    stages = (Stage.JUDGE,)
    needs = (Ghost,)
    reads = (Player, Ghost, Scared, Stride, Home)
    writes = (
        *(*GHOST_STATE, Position, Velocity, Stride, Steering, Home),
        *(Tally, Fright, Freeze, Finish),
    )

    def setup(self) -> None:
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
        world = self.world
        for player, (_, stride) in world.each(Player, Stride):
            cell = world.cells[player]
            if world.turns:
                self._meet(player, world.at(cell, Ghost))
                continue
            lane = (cell, stride.origin)
            in_lane = world.grid.occupants[cell] + world.grid.occupants[stride.origin]
            for ghost, (_, other) in world.each(Ghost, Stride):
                if ghost not in in_lane and other.origin not in lane:
                    continue
                # An effect of the last meeting may have removed it.
                if world.has(ghost, Ghost) and self._touch(player, stride, ghost, other):
                    self._meet(player, [ghost])

    def _on_pads(self, step: Step) -> list[int]:
        """Ghosts on, or coming off, a teleporter that the player enters but never stands on."""
        world = self.world
        standing = [ghost for cell in step.via for ghost in world.at(cell, Ghost)]
        return standing + [
            ghost
            for ghost in world.at(step.origin, Ghost)
            if (stride := world.get(ghost, Stride)) and stride.origin in step.via
        ]

    def _meet(self, player: int, ghosts: list[int]) -> None:
        world = self.world
        for ghost in ghosts:
            if world.halted or ghost == player or world.has(ghost, Eyes):
                continue
            if world.has(ghost, Scared):
                eat_ghost(world, ghost)
            else:
                lose_life(world, self.pipeline, player)

    def _touch(self, player: int, stride: Stride, ghost: int, other: Stride) -> bool:
        """Positions run a cell ahead of the picture, so measure along the two steps."""
        first, second = self._distances(player, stride), self._distances(ghost, other)
        shared = first.keys() & second.keys()
        if len(shared) < 2:
            return any(first[cell] + second[cell] < REACH for cell in shared)
        head_on = self.world.cell_of(player) != self.world.cell_of(ghost)
        return head_on or abs(first[min(shared)] - second[min(shared)]) < REACH

    def _distances(self, actor: int, stride: Stride) -> dict[int, int]:
        """How far the actor's centre is from each end of its step."""
        world = self.world
        if stride.end <= max(world.time - SUBTICKS, stride.start):
            return {world.cell_of(actor): 0}
        to_go = WHOLE_CELL * max(0, stride.end - world.time) // (stride.end - stride.start)
        return {stride.origin: WHOLE_CELL - to_go, world.cell_of(actor): to_go}
