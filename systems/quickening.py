"""Speed that rises with the score."""

from components import Quickens
from resources.state import Tally
from systems.engine.plan import Plan
from systems.engine.system import Stage, System


class QuickeningSystem(System):
    """Speeds a mover up as the score rises. Turns have no speed."""

    name = "quickening"
    stages = (Stage.PLAYER_MOVES,)
    needs = (Quickens,)
    reads = (Quickens, Tally)
    writes = (Quickens,)

    def react(self, plan: Plan) -> None:
        world, mover = self.world, plan.steps[0].entity
        if not world.turns and (quickens := world.get(mover, Quickens)):
            earned = max(world.resource(Tally).score, 0) // quickens.every
            world.write(mover, quickens, "gained", min(earned, quickens.most))
