"""Effects that win or lose."""

from components import Ends, Home, Player, Position, Steering, Stride, Velocity
from resources.state import Finish, Fright, Tally
from systems.engine.effects import Firing
from systems.engine.system import EffectSystem
from systems.helpers.lives import GHOST_STATE, end_level, lose_life


class EndingSystem(EffectSystem):
    """Wins or loses the level, or takes a life, and says why."""

    name = "endings"
    needs = reads = (Ends,)
    writes = (*GHOST_STATE, Position, Velocity, Stride, Steering, Home, Tally, Fright, Finish)

    def apply(self, firing: Firing) -> None:
        world, ends = self.world, firing.effect
        if world.halted:
            return
        players = [player for player, _ in world.each(Player)]
        if ends.result == "caught" and players:
            victim = firing.other if firing.other in players and firing.other else players[0]
            lose_life(world, self.pipeline, victim, ends.reason)
        elif ends.result != "won" or world.is_on("win_check"):
            end_level(world, "won" if ends.result == "won" else "lost", ends.reason)
