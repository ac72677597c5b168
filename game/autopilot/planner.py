"""Plays a level with blocks: searches imagined games for a win that keeps clear of the ghosts."""

from collections import Counter, deque
from collections.abc import Iterator
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import count, islice, starmap
from typing import NamedTuple

from components import Eyes, Ghost, Scared, Stride, Velocity, Waiting
from components.values import DIRECTIONS
from game.autopilot.gestures import PAUSE, Key, Puppet
from game.autopilot.puzzle import Cells, Layout, Puzzle, food_of, layout_of
from game.levels.level import Level
from resources.journal import Journal
from resources.rules import SUBTICKS
from systems.engine.simulation import Mark

MOST_POSITIONS = 12_000  # For one search.
REHEARSAL = 12  # How many gestures of the plan are checked against each new sight.
PUSH_WORK = 4  # A push is as much work as this many pellets.
RESPITE = 2  # Pellets that it is worth to have a ghost scared or crushed.
PATIENCE = 25  # Positions tried in a group before it counts as a pellet further from the win.
STEP_TICKS = 16  # Twice a step's real cost, so that the search presses on.
CLEARANCE = 2  # Steps. A ghost comes no nearer, unless there is no other way at all.
SAFE_GAP = 3
CLOSE_SHAVE = 40  # Ticks that it is worth to keep the safe gap for one gesture.
FADING = 30  # Ticks before the end of a fright at which ghosts count as dangerous again.


@dataclass(frozen=True, eq=False, slots=True)
class SearchNode:
    """An imagined position, as the changes that one gesture made to its parent."""

    parent: "SearchNode | None"
    gesture: Key
    changes: Journal
    mark: Mark
    held: Key  # A rewind does not restore it, and a key held on is no new press.
    cost: int


Gestures = deque[tuple[Key, int]]  # Each gesture, and the cell where it ends.
Group = tuple[int, Layout, int]  # The work left, the blocks, and how many ghosts are harmless.


class Route(NamedTuple):
    """The result of one search."""

    rank: tuple[bool, int]  # Lower is better: a win and its cost, or else minus how long it lasts.
    gestures: Gestures


class Planner:
    """A strategy that plans a whole win by best-first search, and replans when surprised."""

    def __init__(self, puppet: Puppet, level: Level) -> None:
        self.puppet = puppet
        self.world = puppet.world
        self.simulation = puppet.simulation
        self.puzzle = Puzzle(level)
        self.plan: Gestures = deque()

    def choose(self) -> Key:
        if not self._plan_holds():
            self.plan = self._best_plan(CLEARANCE) or self._best_plan(clearance=0)
        return self.plan.popleft()[0] if self.plan else None

    def _plan_holds(self) -> bool:
        mark, held = self.simulation.mark(), self.world.held
        holds = bool(self.plan) and all(
            self._survives(gesture, clearance=CLEARANCE) and self.puppet.cell == cell
            for gesture, cell in islice(self.plan, REHEARSAL)
        )
        self.simulation.rewind(mark)
        self.world.held = held
        return holds

    def _survives(self, gesture: Key, clearance: int) -> bool:
        puppet, tally = self.puppet, self.world.tally
        lives = tally.lives
        if puppet.perform(gesture) is None:
            return False
        while not puppet.is_ready() and tally.status == "playing":
            self.simulation.step(None)
        return tally.lives == lives and (tally.status == "won" or self._gap() >= clearance)

    def _gap(self) -> int:
        """Steps from the nearest dangerous ghost to the player, up to `SAFE_GAP`."""
        world, here, gap = self.world, self.puppet.cell, SAFE_GAP
        for ghost, _ in world.each(Ghost):
            cell = world.cells[ghost]
            if world.grid.distance(cell, here) < gap and not self._is_harmless(ghost):
                plans = (self.simulation.pipeline.plan(ghost, way) for way in DIRECTIONS)
                steps = [plan.steps[0].target for plan in plans if plan.refusal is None]
                onward = (1 + world.grid.distance(step, here) for step in steps)
                gap = 0 if cell == here else min([gap, *onward])
        return gap

    def _is_harmless(self, ghost: int) -> bool:
        world = self.world
        if scared := world.get(ghost, Scared):
            return not 0 < scared.until < world.now + FADING
        return world.has(ghost, Eyes) or world.has(ghost, Waiting)

    def _best_plan(self, clearance: int) -> Gestures:
        """Taking the nearest job can leave an urgent push to the last moment, so try both ways."""
        routes = (self._search(clearance, pushes_first) for pushes_first in (False, True))
        return min(routes, key=lambda route: route.rank).gestures

    def _search(self, clearance: int, pushes_first: bool) -> Route:
        """A way to win, or failing that to stay alive for as long as any that was tried.

        Positions are grouped by how far the level has got. A group that leads nowhere sinks, so
        the search goes back to try a lure or another push instead of running in circles.
        """
        simulation, ties = self.simulation, count()
        root = here = SearchNode(None, None, Journal(), simulation.mark(), self.world.held, 0)
        first: Group = (0, (), 0)
        groups: dict[Group, list[tuple[int, int, SearchNode]]] = {first: [(0, 0, root)]}
        tried: Counter[Group] = Counter()
        seen: set[object] = set()
        latest = root
        while groups and len(seen) < MOST_POSITIONS:
            group = min(groups, key=lambda group: group[0] + tried[group] // PATIENCE)
            tried[group] += 1
            parent = heappop(groups[group])[2]
            if not groups[group]:
                del groups[group]
            self._travel(here, here := parent)
            for gesture in (*DIRECTIONS, None):
                self.world.held = parent.held
                if self._survives(gesture, clearance) and (
                    judged := self._judge(seen, pushes_first)
                ):
                    group, steps = judged
                    mark, is_won = simulation.mark(), self.world.tally.status == "won"
                    cost = parent.cost + mark.tick - parent.mark.tick
                    cost += CLOSE_SHAVE * (self._gap() < SAFE_GAP)
                    changes = simulation.rewind(parent.mark)
                    child = SearchNode(parent, gesture, changes, mark, self.world.held, cost)
                    if is_won:
                        return Route((False, cost), self._gestures(here, child))
                    entry = (cost + steps * STEP_TICKS, next(ties), child)
                    heappush(groups.setdefault(group, []), entry)
                    latest = child if mark.tick > latest.mark.tick else latest
                simulation.rewind(parent.mark)
        return Route((True, -latest.mark.tick), self._gestures(here, latest))

    def _judge(self, seen: set[object], pushes_first: bool) -> tuple[Group, int] | None:
        """A new position's group and its steps from the next job. None if it is old or lost."""
        world, puzzle, cell = self.world, self.puzzle, self.puppet.cell
        layout, food = layout_of(world), food_of(world, world.rules)
        ghosts = world.each(Ghost, Velocity, Stride)
        likeness = (layout, cell, len(food), *starmap(self._likeness, ghosts))
        if likeness in seen:
            return None
        seen.add(likeness)
        pushes = puzzle.pushes_left(puzzle.state(layout, cell, food))
        if pushes is None:
            return None
        harmless = sum(self._is_harmless(ghost) for ghost, _ in ghosts)
        jobs = self._jobs(layout, food, pushes)
        steps = next((steps for steps, is_push in jobs if is_push), None) if pushes_first else None
        push_work = len(puzzle.food) + 1 if pushes_first else PUSH_WORK
        work = pushes * push_work - harmless * RESPITE
        if steps is None:
            work += len(food)
            steps, _ = next(self._jobs(layout, food, pushes), (0, False))
        return (work, layout, harmless), steps

    def _likeness(self, ghost: int, parts: tuple[Ghost, Velocity, Stride]) -> tuple[object, ...]:
        """Enough about a ghost that a pause always changes it, unless the ghost is stuck."""
        world, (_, velocity, stride) = self.world, parts
        timer = world.get(ghost, Scared) or world.get(ghost, Eyes)
        due = max(stride.end // SUBTICKS, timer.until if timer else 0)
        return world.cells[ghost], velocity.direction, max(0, due - world.now) // PAUSE

    def _jobs(self, layout: Layout, food: Cells, pushes: int) -> Iterator[tuple[int, bool]]:
        """The steps to each pellet (False) and each push that helps (True), nearest first."""
        puzzle = self.puzzle
        for steps, move in puzzle.walk(layout, self.puppet.cell):
            if move.layout == layout:
                if not food.isdisjoint(move.swept):
                    yield steps, False
            elif puzzle.pushes_left(puzzle.after(move, food)) == pushes - 1:
                yield steps, True

    def _travel(self, start: SearchNode, end: SearchNode) -> None:
        """Take the imagined game back to where the two positions part, and on to the second."""
        onward = []
        while start is not end:
            if start.mark.tick > end.mark.tick:
                start = start.parent or start
            else:
                onward.append(end)
                end = end.parent or end
        self.simulation.rewind(start.mark)
        for position in reversed(onward):
            self.simulation.replay(position.changes, position.mark.tick)

    def _gestures(self, here: SearchNode, end: SearchNode) -> Gestures:
        """The gestures that lead to `end`. It leaves the imagined game where the search began."""
        self._travel(here, end)
        route: Gestures = deque()
        while end.parent is not None:
            route.appendleft((end.gesture, self.puppet.cell))
            end = end.parent
            self.simulation.rewind(end.mark)
        self.world.held = end.held
        return route
