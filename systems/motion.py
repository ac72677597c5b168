"""Things that move by themselves: they fall, patrol or fly."""

from components import Block, Moves, Pushes, Sliding, Stride
from components.values import OFFSET, TURNED, Direction
from resources.grid import OFF_BOARD
from systems.engine.plan import Plan
from systems.engine.system import Stage, System
from systems.helpers.speeds import others_wait
from systems.helpers.triggers import come_to_rest

STEADFAST = (
    "wait",
    "roll",
)  # These keep their direction, even when deflected: gravity does not turn.
RETRY_EVERY = 6  # Ticks, for one that is waiting in real time.


class MotionSystem(System):
    """Moves whatever `Moves` by a cell, once the player's move has settled."""

    name = "motion"
    stages = (Stage.PLAYER_MOVES,)
    needs = (Moves,)
    reads = (Moves, Pushes, Sliding, Stride)
    writes = (Moves,)

    def process(self) -> None:
        world = self.world
        if others_wait(world):
            return
        ready = [
            (entity, moves) for entity, moves in world.each(Moves) if self._is_due(entity, moves)
        ]
        waiting = [entity for entity, _ in sorted(ready, key=self._rank)]
        # One may be in another's way only for now, so go round until none of the rest can move.
        moved: set[int] = set()
        while any([self._drive(entity, moved) for entity in waiting]):  # noqa: C419
            waiting = [entity for entity in waiting if entity not in moved]
        for entity in waiting:
            if entity not in moved:
                self._stop(entity, moved)

    def _is_due(self, entity: int, moves: Moves) -> bool:
        world = self.world
        if world.turns:
            return True
        stride = world.get(entity, Stride)
        if world.has(entity, Sliding) or (stride and stride.end >= world.time):
            return False
        return moves.moving or world.now % RETRY_EVERY == 1

    def _rank(self, mover: tuple[int, Moves]) -> int:
        """The front of a line goes first."""
        x, y = self.world.grid.xy(self.world.cell_of(mover[0]))
        across, down = OFFSET[mover[1].direction]
        return -(x * across + y * down)

    def _plan(self, entity: int, direction: Direction) -> Plan:
        return self.pipeline.plan(entity, direction, self.world.has(entity, Pushes), "drive")

    def _drive(self, entity: int, moved: set[int]) -> bool:
        world = self.world
        if world.halted or entity in moved or not (moves := world.get(entity, Moves)):
            return False
        plan = self._plan(entity, moves.direction)
        if plan.refusal is not None and moves.blocked == "roll":
            plan = self._roll(entity, moves.direction, plan)
        if plan.refusal is not None or not world.is_on("movement"):
            return False
        for step in plan.steps:
            if step.cause != "push" and (own := world.get(step.entity, Moves)):
                moved.add(step.entity)
                onward = own.direction if own.blocked in STEADFAST else step.direction
                world.set(step.entity, Moves, moving=True, direction=onward)
        return self.pipeline.commit(plan)

    def _roll(self, entity: int, direction: Direction, refused: Plan) -> Plan:
        """Off a block, to a side from which it could go on."""
        ahead = refused.steps[0].target
        is_on_block = ahead != OFF_BOARD and self.world.at(ahead, Block)
        for turn in ("clockwise", "anticlockwise") if is_on_block else ():
            aside = self.pipeline.plan(entity, TURNED[turn][direction], cause="drive")
            if aside.refusal is None:
                there = aside.steps[0].target
                if not self.pipeline.plan(entity, direction, cause="drive", origin=there).refusal:
                    return aside
        return refused

    def _stop(self, entity: int, moved: set[int]) -> None:
        world = self.world
        moves = world.get(entity, Moves)
        if world.halted or moves is None or (moves.blocked in STEADFAST and not moves.moving):
            return
        refused = self._plan(entity, moves.direction)
        world.set(entity, Moves, moving=False)
        come_to_rest(self.pipeline, entity, refused)
        for _ in range(4):
            moves = world.get(entity, Moves)
            if moves is None or moves.blocked in STEADFAST:
                return
            world.set(entity, Moves, direction=TURNED[moves.blocked][moves.direction])
            if self._drive(entity, moved):
                return
