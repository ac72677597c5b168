"""Movement: the steps that actors asked for go down the pipeline."""

from components import Player, Position, Stride, Velocity
from resources.rules import SUBTICKS
from resources.state import Tally
from systems.engine.plan import Plan
from systems.engine.system import Stage, System
from systems.helpers.speeds import step_time


class MovementSystem(System):
    """Takes the steps that actors asked for, and puts every mover in its new cell."""

    name = "movement"
    stages = (Stage.PLAYER_MOVES, Stage.GHOSTS_MOVE)
    reads = (Velocity,)
    writes = (Position, Velocity, Stride, Tally)

    def setup(self) -> None:
        self.tally = self.world.resource(Tally)

    def process(self) -> None:
        world, pipeline = self.world, self.pipeline
        if not pipeline.intents:
            return
        for intent in pipeline.intents:
            if world.halted or not world.has(intent.entity, Position):
                continue
            plan = pipeline.plan(intent.entity, intent.direction, intent.may_push)
            plan.head_start = intent.head_start
            if world.has(intent.entity, Player):
                self._account(plan)
            pipeline.commit(plan)
        pipeline.intents.clear()

    def commit(self, plan: Plan) -> None:
        world = self.world
        for step in plan.steps:
            world.place(step.entity, step.target)
            if step.cause != "walk" and world.has(step.entity, Velocity):
                world.set(step.entity, Velocity, direction=step.direction)
        if not world.turns:
            self._start_strides(plan)

    def _account(self, plan: Plan) -> None:
        """Count the player's move, or note its refusal, which in turns ends the tick."""
        world, tally = self.world, self.tally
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
        duration, time = step_time(world, plan), world.time
        start = time - SUBTICKS
        if last := world.get(first.entity, Stride):
            if last.end < time:
                # Carry on from the very moment of arrival, or speeds would be rounded to ticks.
                start = last.end if last.end > start else start
            elif first.target == last.origin:
                # Turning back between cells: the part of the step not yet walked is already done.
                start -= duration * (last.end - start) // (last.end - last.start)
        for step in plan.steps:
            if stride := last if step is first else world.get(step.entity, Stride):
                world.write(step.entity, stride, "origin", step.origin)
                world.write(step.entity, stride, "start", start)
                world.write(step.entity, stride, "end", start + duration)
            else:
                world.add(step.entity, Stride(step.origin, start, start + duration))
