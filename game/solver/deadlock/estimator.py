"""How far a position seems from a win, and whether a goal or pellet is provably out of reach."""

from collections.abc import Iterator
from typing import NamedTuple

from components import Block, Gate, Goal, Plate, Solid
from game.play.analysis import Analysis
from game.solver.deadlock.goal_matching import GoalMatching
from game.solver.deadlock.reachability import Reachability
from game.solver.waypoints import block_cells
from systems.helpers.goals import food_to_eat, is_covered

_MOST_TO_SCAN = 64  # With more pellets than this, one is bound to be near.
_MOST_PAIRS = 1000  # Plates times blocks.


class Obstacle(NamedTuple):
    """What makes a position a deadlock."""

    cell: int
    reason: str


class Estimator:
    """The heuristic and deadlock test, for the prepared position and all that follow from it."""

    def __init__(self, analysis: Analysis) -> None:
        self._world = analysis.world
        self._reachability = Reachability(analysis)
        self._matching = GoalMatching(self._reachability)
        self.is_sound = self._reachability.is_sound
        self.obstacle: Obstacle | None = None  # In the position that was prepared.
        self._food = food_to_eat(self._world.rules)

    def prepare(self) -> Iterator[None]:
        """Yields often. Meanwhile actors may walk and eat, but nothing else may change."""
        world, reachability = self._world, self._reachability
        yield from reachability.run()
        for food in self._food:
            for pellet, _ in world.each(food):
                cell = world.cells.get(pellet)
                is_cut_off = cell not in reachability.open
                if cell is not None and is_cut_off and reachability.is_fixed(pellet):
                    self.obstacle = Obstacle(cell, "A pellet is out of reach")
                yield
        yield from self._matching.run()
        if (cell := self._matching.assess()[1]) is not None:
            self.obstacle = Obstacle(cell, "A goal can no longer be covered")
        if not self.is_sound:
            self.obstacle = None

    def estimate(self) -> tuple[int, int] | None:
        """Things left to do and a guess at the steps to do them, or None if the game is lost."""
        world = self._world
        distance, stranded = self._matching.assess()
        if stranded is not None and self.is_sound:
            return None
        left = sum(map(world.count, self._food))
        if "goals" in world.rules.win:
            left += sum(not is_covered(world, goal) for goal, _ in world.each(Goal))
        plates = self._distances_to_plates()
        left += len(plates)
        return left, distance + sum(plates) + 2 * left

    def _distances_to_plates(self) -> list[int]:
        """For each bare plate of a shut gate, how far off the nearest block is that holds none."""
        world = self._world
        if not 0 < world.count(Plate) * world.count(Block) <= _MOST_PAIRS:
            return []
        shut = {gate.channel for _, (gate, _) in world.each(Gate, Solid)}
        plates = {
            world.cells[e]: plate.channel for e, plate in world.each(Plate) if e in world.cells
        }
        blocks = block_cells(world)
        bare = (cell for cell in plates.keys() - blocks if plates[cell] in shut)
        free = blocks - plates.keys()
        return [min((world.grid.distance(cell, at) for at in free), default=0) for cell in bare]

    def distance_to_food(self, cell: int) -> int:
        world = self._world
        scarce = (food for food in self._food if world.count(food) < _MOST_TO_SCAN)
        cells = (world.cells[pellet] for food in scarce for pellet, _ in world.each(food))
        return min((world.grid.distance(cell, other) for other in cells), default=0)
