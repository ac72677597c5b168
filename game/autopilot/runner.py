"""Plays a maze that never changes shape: the best meal among the ways that leave an escape."""

from components import Fruit, Ghost, Pellet, PowerPellet, Scared
from components.values import DIRECTIONS, OPPOSITE, Direction
from game.autopilot.danger import NEVER, danger_times
from game.autopilot.gestures import Key, Puppet
from resources.rules import SUBTICKS

# All in cells.
ESCAPE = 9  # A way is safe if no ghost can cut it off within this distance.
SIGHT = 20  # Danger that is further off than this is ignored.
TURNING_BACK = 4  # What a reversal costs, or the runner would dither.
FRUIT_DETOUR = 12
GHOST_DETOUR = 16
WASTED_POWER = 25  # What it costs to eat a power pellet with no ghost near.
NEAR = 7


class Runner:
    """A greedy strategy that chooses one step at a time, from a map of the danger."""

    def __init__(self, puppet: Puppet) -> None:
        self.puppet = puppet
        self.world = world = puppet.world
        self.ways = self._map_ways()
        # Eating takes a tick under arcade rules. Allow for it in every cell.
        self.step = world.timing.player + SUBTICKS * (world.difficulty is not None)
        self.clearance = world.timing.ghost[0] + self.step // 2

    def choose(self) -> Key:
        world, here = self.world, self.puppet.cell
        danger = danger_times(world, self.ways, SIGHT * self.step)
        power = {world.cells[pellet] for pellet, _ in world.each(PowerPellet)}
        is_hunted = danger.get(here, NEVER) < NEAR * self.step
        costs = self._meal_costs(power, is_hunted)
        spared = {cell: 0 for cell in power if costs[cell] > 0}
        # A meal is best reached safely, and without running over a power pellet on the way.
        obstacles = [(0, danger | spared), (SIGHT, spared), (SIGHT + WASTED_POWER, {})]

        def merit(way: Direction) -> tuple[int, int]:
            first = self.ways[here][way]
            if not (safe := self._distances(first, danger)):
                return danger[first] - NEVER, 0
            cost = self._cheapest_meal(first, costs, obstacles)
            cost += TURNING_BACK * (way == OPPOSITE[self.puppet.heading])
            return (self._escape(safe, danger) if power.isdisjoint(safe) else ESCAPE), -cost

        return max(self.ways[here], key=merit, default=None)

    def _cheapest_meal(
        self, first: int, costs: dict[int, int], obstacles: list[tuple[int, dict[int, int]]]
    ) -> int:
        for extra, closed in obstacles:
            distances = self._distances(first, closed)
            if meals := [distances[cell] + costs[cell] for cell in costs if cell in distances]:
                return extra + min(meals)
        return NEVER

    def _escape(self, safe: dict[int, int], danger: dict[int, int]) -> int:
        """How far a way can be run. A dead end is as good as any if there is time to come back."""
        here, depth = self.puppet.cell, max(safe.values())
        if depth >= ESCAPE:
            return ESCAPE
        beyond = {target for cell in safe for target in self.ways[cell].values()} - safe.keys()
        is_back_in_time = danger.get(here, NEVER) > 2 * depth * self.step + self.clearance
        return ESCAPE if beyond <= {here} and is_back_in_time else depth

    def _map_ways(self) -> dict[int, dict[Direction, int]]:
        """Ask the pipeline where each way leads, so that tunnels and portals need no rule here."""
        puppet = self.puppet
        ways: dict[int, dict[Direction, int]] = {}
        waiting = [puppet.cell]
        while waiting:
            if (cell := waiting.pop()) not in ways:
                ways[cell] = {}
                for way in DIRECTIONS:
                    plan = puppet.simulation.pipeline.plan(puppet.player, way, origin=cell)
                    if plan.refusal is None:
                        ways[cell][way] = plan.steps[0].target
                waiting += ways[cell].values()
        return ways

    def _meal_costs(self, power: set[int], is_hunted: bool) -> dict[int, int]:
        """For each cell with something to eat, what to add to its distance."""
        world, cells = self.world, self.world.cells
        costs = {cells[pellet]: 0 for pellet, _ in world.each(Pellet)}
        is_wasted = costs and (world.count(Scared) or not is_hunted)
        costs.update(dict.fromkeys(power, WASTED_POWER if is_wasted else -NEAR))
        costs.update((cells[fruit], -FRUIT_DETOUR) for fruit, _ in world.each(Fruit))
        for ghost, scared in world.each(Scared):
            gap = world.grid.distance(cells[ghost], self.puppet.cell)
            time_left = scared.until * SUBTICKS - world.time
            if world.has(ghost, Ghost) and time_left > (2 * gap + NEAR) * self.step:
                costs[cells[ghost]] = -GHOST_DETOUR
        return costs

    def _distances(self, first: int, danger: dict[int, int]) -> dict[int, int]:
        """The cells that the player can reach by way of `first` before any ghost can."""
        ways, here = self.ways, self.puppet.cell
        distances: dict[int, int] = {}
        ring, far = [first], 1
        while ring:
            due = far * self.step + self.clearance
            outer: list[int] = []
            for cell in ring:
                if cell not in distances and cell != here and danger.get(cell, NEVER) > due:
                    distances[cell] = far
                    outer += ways[cell].values()
            ring, far = outer, far + 1
        return distances
