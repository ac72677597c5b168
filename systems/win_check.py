"""The win check."""

from bisect import bisect_left
from operator import itemgetter

from components import Goal, Pellet, Player, PowerPellet
from resources.state import Finish, Tally
from systems.engine.system import Stage, System
from systems.helpers.goals import food_to_eat, is_covered, other_conditions_hold


class WinCheckSystem(System):
    """Ends the level: won when all of its conditions hold, or lost if the player is gone."""

    name = "win_check"
    stages = (Stage.JUDGE,)
    needs = (Player,)
    reads = (Goal, Pellet, PowerPellet, Player)
    writes = (Tally, Finish)

    def awake(self) -> bool:
        return bool(self.world.rules.win) or not self.world.count(Player)

    def setup(self) -> None:
        world = self.world
        self.food = food_to_eat(world.rules)
        # A level that begins with every goal covered takes a push to win.
        if "goals" in world.rules.win and world.count(Goal) and self._all_covered():
            world.set(None, Finish, needs_push=True)

    def process(self) -> None:
        world = self.world
        if not world.count(Player):
            world.set(None, Tally, status="lost", lives=0)
            world.emit("lost")
            return
        for food in self.food:
            if world.count(food):
                return
        if "goals" in world.rules.win and not self._all_covered():
            return
        if not other_conditions_hold(world):
            return
        tally = world.resource(Tally)
        if tally.pushes if world.resource(Finish).needs_push else tally.moves:
            world.set(None, Finish, reason="")  # That of a life that was lost on the way.
            world.set(None, Tally, status="won")
            world.emit("won")

    def _all_covered(self) -> bool:
        """One open goal settles it, so watch that one, and search on only when it gets covered."""
        world, watched = self.world, self.world.resource(Finish).open_goal
        if world.has(watched, Goal) and not is_covered(world, watched):
            return False
        goals = world.each(Goal)
        start = bisect_left(goals, watched, key=itemgetter(0))
        for index in range(start - len(goals), start):
            goal, _ = goals[index]
            if not is_covered(world, goal):
                world.set(None, Finish, open_goal=goal)
                return False
        return True
