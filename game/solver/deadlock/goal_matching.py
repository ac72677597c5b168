"""Which blocks could still get to which goals, and how far they have to go."""

from collections.abc import Iterator

from components import Becomes, Block, Carries, Countdown, Goal, Sliding, Velocity
from components.values import OPPOSITE, Selector
from game.solver.deadlock.reachability import Gait, Reachability
from systems.helpers.selectors import kind_matches, matches

FAR = 1000
_MOST_DISTANCES = 1_000_000  # Goals times cells. Past this, goals are not looked into.
_MOST_PAIRS = 4000  # Goals times blocks.


class GoalMatching:
    """A bipartite matching of goals to blocks, for one position and all that follow from it."""

    def __init__(self, reachability: Reachability) -> None:
        self._reachability = reachability
        self._world = reachability.world
        self.goals: list[int] = []  # The cells of the goals that are looked into.
        self._takers: dict[int, list[int]] = {}  # For each block, the goals that would take it.
        self._gaits: dict[int, Gait] = {}
        self._distances: dict[Gait, list[dict[int, int]]] = {}

    def run(self) -> Iterator[None]:
        world, reachability = self._world, self._reachability
        goals, blocks = world.each(Goal), world.each(Block)
        if (
            "goals" not in world.rules.win
            or len(goals) * len(reachability.open) > _MOST_DISTANCES
            or len(goals) * len(blocks) > _MOST_PAIRS
        ):
            return
        # Goals that share a cell could share a block.
        by_cell = {
            world.cells[entity]: goal.takes
            for entity, goal in goals
            if self._needs_a_block(entity, goal.takes)
        }
        self.goals = list(by_cell)
        for block, _ in blocks:
            takes = enumerate(by_cell.values())
            self._takers[block] = [index for index, each in takes if matches(world, block, each)]
            gait = self._gaits[block] = reachability.gait(block)
            if gait not in self._distances:
                yield from self._measure(gait)
            yield

    def assess(self) -> tuple[int, int | None]:
        """For the world as it stands: roughly how many steps blocks have yet to take, and the
        cell of a goal that cannot be covered along with all the others, if there is one.
        """
        world = self._world
        cells, countdowns, changing = world.cells, dict(world.each(Countdown)), world.count(Becomes)
        pairs = []
        for block, takers in self._takers.items():
            if world.has(block, Block) and not (changing and world.has(block, Becomes)):
                cell, distances = cells[block], self._distances[self._gaits[block]]
                most = countdowns[block].moves if block in countdowns else FAR * FAR
                for goal in takers:
                    if (distance := distances[goal].get(cell, most + 1)) <= most:
                        pairs.append((distance, goal, block))
        pairs.sort()
        holders: dict[int, int] = {}
        served: set[int] = set()
        total = 0
        for distance, goal, block in pairs:
            if goal not in served and block not in holders:
                holders[block] = goal
                served.add(goal)
                total += distance
        if len(served) == len(self.goals):
            return total, None
        offers: dict[int, list[int]] = {goal: [] for goal in range(len(self.goals))}
        for _, goal, block in pairs:
            offers[goal].append(block)
        left = [goal for goal in offers if goal not in served]
        stranded = [goal for goal in left if not _rematch(goal, offers, holders, set())]
        total += 10 * len(left)
        if len(stranded) > world.rules.player_covers_goals:
            return total + FAR, self.goals[stranded[0]]
        return total, None

    def _needs_a_block(self, goal: int, takes: Selector) -> bool:
        """Whether the goal will stay, and only one of the blocks that there are can cover it."""
        world, reachability = self._world, self._reachability
        if matches(world, goal, ("Pellet", "PowerPellet", "Fruit")):
            return False
        if not reachability.is_fixed(goal) or any(n[:1].isupper() and n != "Block" for n in takes):
            return False
        if any(kind_matches(kind, takes) for kind in reachability.analysis.arrivals):
            return False
        neighbours = world.grid.occupants[world.cells[goal]]
        others = (
            *(each for each, _ in (*world.each(Velocity), *world.each(Becomes))),
            *(each for each in neighbours if not world.has(each, Block)),
        )
        return not any(other != goal and matches(world, other, takes) for other in others)

    def _measure(self, gait: Gait) -> Iterator[None]:
        world, reachability = self._world, self._reachability
        step, is_open, portals = world.grid.next, reachability.open, reachability.portals
        ways, is_pullable = gait
        movers = (*world.each(Carries), *world.each(Sliding))
        driven = portals.keys() | {world.cells[entity] for entity, _ in movers}
        sources: dict[int, list[int]] = {}
        for cell in is_open:
            yield
            for way in ways:
                ahead = step[way][cell]
                if ahead not in is_open or not reachability.admits(ahead, way):
                    continue
                pulled = is_pullable and step[way][ahead] in is_open
                if pulled or cell in driven or step[OPPOSITE[way]][cell] in is_open:
                    beyond = (step[way][portal] for portal in portals)
                    for target in {*portals, *beyond} if ahead in portals else (ahead,):
                        sources.setdefault(target, []).append(cell)
        self._distances[gait] = []
        for goal in self.goals:
            distances, waiting = {goal: 0}, [goal]
            for cell in waiting:
                yield
                for source in sources.get(cell, ()):
                    if source not in distances:
                        distances[source] = distances[cell] + 1
                        waiting.append(source)
            self._distances[gait].append(distances)


def _rematch(
    goal: int, offers: dict[int, list[int]], holders: dict[int, int], tried: set[int]
) -> bool:
    """Find the goal a block, if need be by finding that block's goal another."""
    for block in offers[goal]:
        if block not in tried:
            tried.add(block)
            if block not in holders or _rematch(holders[block], offers, holders, tried):
                holders[block] = goal
                return True
    return False
