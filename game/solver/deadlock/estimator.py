"""How far a position seems from a win, and whether a goal or pellet is provably out of reach."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from components import Goal, Pellet, PowerPellet
from game.solver.deadlock.goal_matching import GoalMatching
from game.solver.deadlock.reachability import Reachability
from game.solver.shortcuts import Shortcuts
from resources.world import World
from systems.helpers.goals import is_covered

_MOST_TO_SCAN = 64  # With more pellets than this, one is bound to be near.


class Obstacle(NamedTuple):
    cell: int
    reason: str


class Estimator:
    """Once `prepare` has run out, it serves that position and all that follow from it."""

    def __init__(self, world: World, shortcuts: Shortcuts) -> None:
        self._world = world
        self._survey = Reachability(world, shortcuts)
        self._supply = GoalMatching(self._survey)
        self.is_sound = self._survey.is_sound
        self.obstacle: Obstacle | None = None  # In the position that was prepared.
        self._food: list[Mapping[int, object]] = []
        if "pellets" in world.rules.win:
            self._food.append(world.table(Pellet))
        if "power_pellets" in world.rules.win:
            self._food.append(world.table(PowerPellet))

    def prepare(self) -> Iterator[None]:
        """Yields often. Meanwhile actors may walk and eat, but nothing else may change."""
        world, survey = self._world, self._survey
        yield from survey.run()
        for table in self._food:
            for pellet in list(table):
                cell = world.cells.get(pellet)
                if cell is not None and cell not in survey.open and survey.is_fixed(pellet):
                    self.obstacle = Obstacle(cell, "A pellet is out of reach")
                yield
        yield from self._supply.run()
        if (cell := self._supply.assess()[1]) is not None:
            self.obstacle = Obstacle(cell, "A goal can no longer be covered")
        if not self.is_sound:
            self.obstacle = None

    def estimate(self) -> tuple[int, int] | None:
        """Things left to do and a guess at the steps to do them, or None if the game is lost."""
        world = self._world
        distance, stranded = self._supply.assess()
        if stranded is not None and self.is_sound:
            return None
        left = sum(map(len, self._food))
        if "goals" in world.rules.win:
            left += sum(not is_covered(world, goal) for goal in world.table(Goal))
        return left, distance + 2 * left

    def distance_to_food(self, cell: int) -> int:
        world = self._world
        pellets = [pellet for table in self._food if len(table) < _MOST_TO_SCAN for pellet in table]
        return min((world.grid.distance(cell, world.cells[each]) for each in pellets), default=0)
