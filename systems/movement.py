"""Movement: the steps that actors asked for go down the pipeline."""

from components import Player, Position, Steering, Stride, Velocity
from resources.rules import SUBTICKS, TICKS_PER_TURN
from resources.state import Tally
from systems.engine.plan import MoveIntent, Plan
from systems.engine.system import Stage, System
from systems.helpers.speeds import step_time
from systems.helpers.triggers import bumps


class MovementSystem(System):
    """Takes the steps that actors asked for, and puts every mover in its new cell."""

    name = "movement"
    stages = (Stage.PLAYER_MOVES, Stage.GHOSTS_MOVE)
    reads = (Velocity,)
    writes = (Position, Velocity, Stride, Steering, Tally)

    def setup(self) -> None:
        self.tally = self.world.resource(Tally)

    def process(self) -> None:
        pipeline = self.pipeline
        if not pipeline.intents:
            return
        stuck = []
        for intent in pipeline.intents:
            if not self._take(intent):
                stuck.append(intent)
        if stuck:
            self._retry(stuck, any_went=len(stuck) < len(pipeline.intents))
        pipeline.intents.clear()

    def commit(self, plan: Plan) -> None:
        world = self.world
        for step in plan.steps:
            world.place(step.entity, step.target)
            if step.cause != "walk" and world.has(step.entity, Velocity):
                world.set(step.entity, Velocity, direction=step.direction)
        if not world.turns:
            self._start_strides(plan)

    def _take(self, intent: MoveIntent) -> bool:
        """Returns False for an optional step that is refused, which can be tried again."""
        world = self.world
        if world.halted or intent.entity not in world.cells:
            return True
        plan = self.pipeline.plan(intent.entity, intent.direction, intent.may_push)
        plan.head_start = intent.head_start
        if plan.refusal is not None and intent.optional:
            return False
        if world.has(intent.entity, Player):
            self._account(plan)
        self.pipeline.commit(plan)
        return True

    def _retry(self, stuck: list[MoveIntent], any_went: bool) -> None:
        """One may have been in another's way. The turn is refused only if nothing came of any."""
        world = self.world
        while len(left := [intent for intent in stuck if not self._take(intent)]) < len(stuck):
            stuck, any_went = left, True
        refusals = []
        for intent in stuck:
            if not world.halted and intent.entity in world.cells:
                plan = self.pipeline.plan(intent.entity, intent.direction, intent.may_push)
                any_went |= self._bump(plan)
                refusals.append(plan.refusal)
        if refusals and refusals[0] and not any_went:
            world.refusal, world.halted = refusals[0], world.turns

    def _bump(self, plan: Plan) -> bool:
        """Fire what a refused step sets off, and return whether there was anything."""
        world, player = self.world, plan.steps[0].entity
        if not (firings := bumps(self.pipeline, plan)):
            return False
        if not world.turns and world.has(player, Steering):  # A held key repeats it slowly.
            world.set(player, Steering, leaning_since=world.now + TICKS_PER_TURN)
        self.pipeline.effects.fire(firings)
        return True

    def _account(self, plan: Plan) -> None:
        """Count the player's move, or note its refusal, which in turns ends the tick."""
        world, tally = self.world, self.tally
        world.refusal = None
        if plan.refusal is not None:
            if not self._bump(plan):
                world.refusal, world.halted = plan.refusal, world.turns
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
