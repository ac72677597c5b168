"""The moves behind a mouse click in turns, found by playing the real systems and taking it back."""

from collections.abc import Hashable, Iterator
from contextlib import suppress
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from components import Block, Gate, Moves, Player, Portal, Solid, Timer, Velocity
from game.play.analysis import MOVABLE, Analysis
from game.play.players import lead_player
from game.play.session import Session
from game.solver.budget import Budget, GaveUpError
from game.solver.explorer import Explorer, Node, Trail, moves_of
from game.solver.observer import Observer
from game.solver.pieces import Owner, Parts
from resources.grid import Grid
from systems.helpers.selectors import matches

_NEVER = 1 << 62
_HASTE = 3  # Overrating the way left keeps the player by the block, for a move or two extra.
_RESTLESS = (Moves, Timer)  # What may be worth waiting for.
_DECISIVE = (Velocity.__name__, Gate.__name__)  # By name, as a mod can replace these.


def block_at(session: Session, cell: int) -> int | None:
    """The block that a click on this cell picks up."""
    world = session.world
    return next((each for each in world.at(cell) if matches(world, each, MOVABLE)), None)


def walk_to(session: Session, cell: int, seconds: float = 0.5) -> str | None:
    """The fewest moves that bring the player to a cell, with no push, action or loss on the way."""
    if session.world.grid.walls[cell] and session.world.is_on("collision"):
        return None
    return _search(session, None, cell, seconds).moves_to(cell)


class Reach(NamedTuple):
    """Where a block, or the player, can be brought."""

    routes: dict[int, Trail]  # By cell, apart from its own.
    is_complete: bool  # On a huge board, only the nearer cells are found in time.

    def moves_to(self, cell: int) -> str | None:
        return moves_of(self.routes[cell]) if cell in self.routes else None


def reach_of(session: Session, cell: int, seconds: float = 0.5, target: int | None = None) -> Reach:
    """The fewest moves for the block on a cell. The search ends early once it has any `target`."""
    block = block_at(session, cell)
    reach = Reach({}, True) if block is None else _search(session, block, target, seconds)
    reach.routes.pop(cell, None)
    return reach


def steps_to(grid: Grid, target: int) -> dict[int, int]:
    """From each cell, if only walls were in the way."""
    steps = {target: 0}
    for cell in grid.flood(target):
        for other in grid.neighbours(cell):
            steps.setdefault(other, steps.get(cell, 0) + 1)
    return steps


def _search(session: Session, block: int | None, target: int | None, seconds: float) -> Reach:
    """The shortest ways found for the block, or else the player, to the target or to any cell."""
    session.finish_tick()
    world = session.world
    if not world.turns or world.tally.status != "playing" or not world.count(Player):
        return Reach({}, True)
    finder = _PathFinder(session, block, seconds)
    with suppress(GaveUpError):
        finder.explore(lambda: finder.search(target))
        return Reach(finder.routes, True)
    return Reach(finder.routes, False)


class _PathFinder(Explorer):
    """Dijkstra's search for the routes of one block, or else of the player, or A* if guided."""

    def __init__(self, session: Session, block: int | None, seconds: float) -> None:
        self._block = block
        self.routes: dict[int, Trail] = {}
        self._lengths: dict[int | None, int] = {}
        observer = Observer(Analysis(session.world))
        observer.player = lead_player(session.world) or 0
        # Where things move or count by themselves, each step is a position, and they are too many.
        self._is_guided = bool(observer.analysis.unmodelled)
        super().__init__(session.simulation, observer, Budget(seconds))

    def state_key(self, owner: Owner, parts: Parts) -> Hashable:
        """Pellets and the like are left out, or each way through them would be a new position.

        Every route is still one that was really played.
        """
        matters = (part.__name__ in _DECISIVE or issubclass(part, _RESTLESS) for part in parts)
        if owner == self._block or any(matters):
            return owner, super().state_key(owner, parts)
        return None

    def search(self, target: int | None) -> None:
        self.routes, self._lengths = {}, {}
        costs = {self.root.key: {self.root.cell: 0}}
        order = count(1)
        steps = steps_to(self.world.grid, target) if self._is_guided and target is not None else {}
        queue = [(0, 0, 0, 0, self.root)]
        while queue and queue[0][0] < self._lengths.get(target, _NEVER):
            _, _, _, cost, node = heappop(queue)
            if costs[node.key][node.cell] < cost:
                continue
            for paid, child in self._onward(node, costs[node.key], cost, target):
                known = costs.setdefault(child.key, {})
                if paid < known.get(child.cell, _NEVER):
                    known[child.cell] = paid
                    left = self._estimate(child, steps) if self._is_guided else 0
                    heappush(queue, (paid + left, left, next(order), paid, child))

    def _estimate(self, node: Node, steps: dict[int, int]) -> int:
        """The moves left from the position that the world shows."""
        cell = self.world.cells.get(self._block or 0)
        if cell is None:
            return steps.get(node.cell, 0)
        return _HASTE * (self.world.grid.distance(node.cell, cell) - 1 + steps.get(cell, 0))

    def _onward(
        self, node: Node, costs: dict[int, int], cost: int, target: int | None
    ) -> Iterator[tuple[int, Node]]:
        """Note the routes that a node gives, and yield the successors that are allowed."""
        world, block = self.world, self._block
        self.tracker.show(node.pieces)
        pushes, sides = world.tally.pushes, self._sides()
        for cell, paid, trail, child in self.expand(node, costs, cost, 1):
            if child is None:
                if block is None and cell == target:
                    self._note(cell, paid, trail)
                # Once every side of the block has been tried, the rest of the room adds nothing.
                if paid >= self._lengths.get(target, _NEVER) or (
                    sides and all(costs.get(side, _NEVER) < paid for side in sides)
                ):
                    return
            elif world.tally.pushes == pushes:
                yield paid, child
            elif (landing := self._landing()) is not None:
                self._note(landing, paid, trail)
                if block is not None and world.has(block, Block):
                    yield paid, child

    def _find_exits(self, cell: int) -> list[tuple[str, int, int]]:
        """An action may spend something, so only the player decides on one."""
        exits = [each for each in super()._find_exits(cell) if each[0] in "lurdw"]
        self._exits[cell] = exits
        return exits

    def _note(self, cell: int, length: int, trail: Trail) -> None:
        if length < self._lengths.get(cell, _NEVER):
            self._lengths[cell] = length
            self.routes[cell] = trail

    def _sides(self) -> list[int]:
        """The only cells from which the block can be moved, or none if that is not known."""
        world = self.world
        if self._block not in world.cells or world.count(Portal) or not world.is_on("collision"):
            return []
        sides = world.grid.neighbours(world.cells[self._block])
        return [side for side in sides if not (world.grid.walls[side] or world.at(side, Solid))]

    def _landing(self) -> int | None:
        """Where the block ended up or vanished, if the player moved it, and no other in front."""
        plans = self.simulation.pipeline.committed
        pushes = [plan.steps for plan in plans if self.world.has(plan.steps[0].entity, Player)]
        for steps in [steps for steps in pushes if len(steps) > 1] or [plans[0].steps]:
            handled = steps[1:2] + [step for step in steps if step.cause == "pull"]
            if all(step.entity != self._block for step in handled):
                return None
        own = [step for plan in plans for step in plan.steps if step.entity == self._block]
        return own[-1].target
