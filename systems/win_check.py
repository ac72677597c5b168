"""Is the level won?"""

from bisect import bisect_right
from operator import itemgetter

from components import Goal, Pellet, Player, PowerPellet, Sliding
from resources.state import Finish, Tally
from resources.world import World
from systems.engine.system import Stage, System
from systems.helpers.selectors import matches


def is_covered(world: World, goal: int) -> bool:
    """Something that is still sliding across a goal does not cover it."""
    for entity in world.grid.occupants[world.cells[goal]]:
        if entity == goal or (world.has(entity, Sliding) and world.is_on("sliding")):
            continue
        takes = world.table(Goal)[goal].takes
        if matches(world, entity, takes) or (
            world.rules.player_covers_goals and "Block" in takes and world.has(entity, Player)
        ):
            return True
    return False


class WinCheckSystem(System):
    """Ends the level: won when all of its conditions hold, or lost if the player is gone."""

    name = "win_check"
    stages = (Stage.JUDGE,)
    needs = (Player,)
    reads = (Goal, Pellet, PowerPellet, Player)
    writes = (Tally, Finish)

    def awake(self) -> bool:
        return bool(self.world.rules.win) or not self.world.table(Player)

    def setup(self) -> None:
        world, win = self.world, self.world.rules.win
        self.finish = world.resource(Finish)
        self.players = world.table(Player)
        self.goals = world.table(Goal)
        self.pellets = world.table(Pellet) if "pellets" in win else {}
        self.power_pellets = world.table(PowerPellet) if "power_pellets" in win else {}
        self.wants_goals = "goals" in win
        if self.wants_goals and self.goals and self._all_covered():
            world.set(None, Finish, needs_push=True)

    def process(self) -> None:
        world = self.world
        if not self.players:
            world.set(None, Tally, status="lost", lives=0)
            world.emit("lost")
            return
        if self.pellets or self.power_pellets or (self.wants_goals and not self._all_covered()):
            return
        if world.tally.pushes if self.finish.needs_push else world.tally.moves:
            world.set(None, Tally, status="won")
            world.emit("won")

    def _all_covered(self) -> bool:
        """One open goal settles it, so watch that one, and search only when it gets covered."""
        world, watched = self.world, self.finish.open_goal
        if watched in self.goals and not is_covered(world, watched):
            return False
        goals = world.each(Goal)
        place = bisect_right(goals, watched, key=itemgetter(0))
        for index in range(place - len(goals), place):
            if not is_covered(world, goals[index][0]):
                world.write(None, self.finish, "open_goal", goals[index][0])
                return False
        return True
