"""Blocks with only so many moves in them."""

from components import Countdown
from systems.engine.plan import Plan, Step
from systems.engine.system import Stage, System


class CountdownSystem(System):
    """Counts a block's moves down, and refuses to move it at 0."""

    name = "countdown"
    stages = (Stage.PLAYER_MOVES,)
    needs = (Countdown,)
    reads = (Countdown,)
    writes = (Countdown,)

    def veto(self, plan: Plan, step: Step) -> str | None:
        countdown = self.world.get(step.entity, Countdown)
        return "this block has no moves left" if countdown and countdown.moves == 0 else None

    def react(self, plan: Plan) -> None:
        for step in plan.steps:
            countdown = self.world.get(step.entity, Countdown)
            if countdown and countdown.moves > 0:
                self.world.set(step.entity, Countdown, moves=countdown.moves - 1)
                if countdown.moves == 0:
                    self.world.emit("spent", step.entity, step.target)
