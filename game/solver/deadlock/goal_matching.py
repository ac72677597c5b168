"""Which blocks could still get to which goals, and how far they have to go."""

from collections.abc import Iterator

from components import (
    Becomes,
    Block,
    Carries,
    Countdown,
    Fruit,
    Goal,
    Pellet,
    PowerPellet,
    Pullable,
    Sliding,
    Tags,
    Velocity,
)
from components.values import OPPOSITE, Direction
from game.solver.deadlock.reachability import Reachability
from resources.grid import OFF_BOARD
from systems.helpers.selectors import matches

FAR = 1000
_MOST_DISTANCES = 1_000_000  # Goals times cells. Past this, goals are not looked into.
_MOST_PAIRS = 4000  # Goals times blocks.

_Gait = tuple[tuple[Direction, ...], bool]  # The ways that a block moves, and if it can be pulled.


class GoalMatching:
    """Holds for the surveyed position and for all that follow from it."""

    def __init__(self, survey: Reachability) -> None:
        self._survey = survey
        self._world = survey.world
        self.goals: list[int] = []  # The cells of the goals that are looked into.
        self._takers: dict[int, list[int]] = {}  # For each block, the goals that would take it.
        self._gaits: dict[int, _Gait] = {}
        self._distances: dict[_Gait, list[dict[int, int]]] = {}

    def run(self) -> Iterator[None]:
        world, survey = self._world, self._survey
        goals, blocks = world.table(Goal), world.table(Block)
        if (
            "goals" not in world.rules.win
            or len(goals) * len(survey.open) > _MOST_DISTANCES
            or len(goals) * len(blocks) > _MOST_PAIRS
        ):
            return
        # Goals that share a cell could share a block.
        by_cell = {world.cells[goal]: goal for goal in sorted(goals) if self._needs_a_block(goal)}
        self.goals = list(by_cell)
        for block in sorted(blocks):
            takes = (goals[goal].takes for goal in by_cell.values())
            self._takers[block] = [
                index for index, selector in enumerate(takes) if matches(world, block, selector)
            ]
            gait = self._gaits[block] = (survey.ways(block), world.has(block, Pullable))
            if gait not in self._distances:
                yield from self._measure(gait)
            yield

    def assess(self) -> tuple[int, int | None]:
        """For the world as it stands: roughly how many steps blocks have yet to take, and the
        cell of a goal that cannot be covered along with all the others, if there is one.
        """
        world = self._world
        cells, countdowns, changing = world.cells, world.table(Countdown), world.table(Becomes)
        pairs = []
        for block, takers in self._takers.items():
            if block in cells and block not in changing and world.has(block, Block):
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

    def _needs_a_block(self, goal: int) -> bool:
        """Whether the goal will stay, and only one of the blocks that there are can cover it."""
        world, survey = self._world, self._survey
        takes = world.table(Goal)[goal].takes
        if any(world.has(goal, food) for food in (Pellet, PowerPellet, Fruit)):
            return False
        if not survey.is_fixed(goal) or any(n[:1].isupper() and n != "Block" for n in takes):
            return False
        tags = world.catalogue.components[Tags.__name__]
        for kind in survey.shortcuts.successors:
            names = {part.__name__ for part in kind.components}
            if names.union(kind.components.get(tags, {}).get("names", ())) & {*takes}:
                return False
        neighbours = world.grid.occupants[world.cells[goal]]
        others = (
            *world.table(Velocity),
            *world.table(Becomes),
            *(each for each in neighbours if not world.has(each, Block)),
        )
        return not any(other != goal and matches(world, other, takes) for other in others)

    def _measure(self, gait: _Gait) -> Iterator[None]:
        world, survey = self._world, self._survey
        step, is_open, portals = world.grid.next, survey.open, survey.portals
        ways, is_pullable = gait
        movers = (*world.table(Carries), *world.table(Sliding))
        driven = portals | {world.cells[entity] for entity in movers}
        sources: dict[int, list[int]] = {}
        for cell in is_open:
            yield
            for way in ways:
                ahead = step[way][cell]
                if ahead not in is_open or not survey.admits(ahead, way):
                    continue
                pulled = is_pullable and step[way][ahead] in is_open
                if pulled or cell in driven or step[OPPOSITE[way]][cell] in is_open:
                    exits = {ahead}
                    if ahead in portals:
                        exits = portals | {step[way][portal] for portal in portals} - {OFF_BOARD}
                    for target in exits:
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
