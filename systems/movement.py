"""The only system that changes a `Position` in play."""

from components import Player, Position, Stride, Velocity
from resources.rules import SUBTICKS
from resources.state import Tally
from systems.engine.plan import Plan
from systems.engine.system import Stage, System
from systems.helpers.speeds import Speeds


class MovementSystem(System):
    """Takes the steps that actors asked for, and puts every mover in its new cell."""

    name = "movement"
    stages = (Stage.PLAYER_MOVES, Stage.GHOSTS_MOVE)
    reads = (Velocity,)
    writes = (Position, Velocity, Stride, Tally)

    def setup(self) -> None:
        self.speeds = Speeds(self.world)
        self.players = self.world.table(Player)
        self.velocities = self.world.table(Velocity)
        self.strides = self.world.table(Stride)

    def process(self) -> None:
        world, pipeline = self.world, self.pipeline
        if not pipeline.requests:
            return
        for entity, direction, may_push, head_start in pipeline.requests:
            if world.halted or entity not in world.cells:
                continue
            plan = pipeline.plan(entity, direction, may_push)
            if head_start:
                plan.head_start = head_start
            if entity in self.players:
                self._account(plan)
            pipeline.commit(plan)
        pipeline.requests.clear()

    def commit(self, plan: Plan) -> None:
        world = self.world
        for step in plan.steps:
            world.place(step.entity, step.target)
            if step.cause != "walk" and step.entity in self.velocities:
                world.set(step.entity, Velocity, direction=step.direction)
        if not world.turns:
            self._start_strides(plan)

    def _account(self, plan: Plan) -> None:
        world, tally = self.world, self.world.tally
        world.refusal = plan.refusal
        if plan.refusal is not None:
            world.halted = world.turns
            return
        if not world.turns:
            world.write(None, tally, "moves", tally.moves + 1)
        if len(plan.steps) > 1:
            world.write(None, tally, "pushes", tally.pushes + 1)

    def _start_strides(self, plan: Plan) -> None:
        world, first = self.world, plan.steps[0]
        duration = self.speeds.step_time(plan)
        start = world.time - SUBTICKS
        if (last := self.strides.get(first.entity)) is not None:
            if last.end < world.time:
                # Carry on from the very moment of arrival, or speeds would be rounded to ticks.
                start = last.end if last.end > start else start
            elif first.target == last.origin:
                # Turning back between cells: the part of the step not yet walked is already done.
                start -= duration * (last.end - start) // (last.end - last.start)
        for step in plan.steps:
            entity = step.entity
            stride = self.strides.get(entity)
            if stride is None:
                world.add(entity, Stride(step.origin, start, start + duration))
            else:
                world.write(entity, stride, "origin", step.origin)
                world.write(entity, stride, "start", start)
                world.write(entity, stride, "end", start + duration)
