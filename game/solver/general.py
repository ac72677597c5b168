"""The search for any turn-based level, through the real systems."""

from collections import Counter
from collections.abc import Hashable
from heapq import heappush
from itertools import count
from typing import NamedTuple

from components import Velocity
from game.play.analysis import Analysis
from game.solver.answer import Optimal
from game.solver.budget import Budget
from game.solver.deadlock.estimator import Estimator
from game.solver.explorer import Explorer, Node
from game.solver.observer import Observer
from game.solver.queues import RotatingQueue
from game.solver.waypoints import Waypoint, Waypoints, block_cells
from systems.engine.simulation import Simulation

_GREED = 6  # How much more the guess at what is left counts than the way so far.
_BOREDOM = 24  # The price of each earlier visit to a layout and cell, with the ghosts elsewhere.


class _Layout(NamedTuple):
    """A position without its actors and timers, and how far it seems from a win."""

    key: int
    left: int
    distance: int
    waypoint: Waypoint | None


# Its rank, order, depth and cost, its layout if that is known yet, and a node or a win's moves.
_Entry = tuple[int, int, int, int, _Layout | None, Node | str]


def search(
    simulation: Simulation, budget: Budget, optimal: Optimal, waypoints: Waypoints | None = None
) -> str | None:
    """The moves of a solution, or None as a proof that there is none. May raise `GaveUpError`."""
    analysis = Analysis(simulation.world)
    if analysis.holds_with() and (not simulation.world.rules.win or "win_check" in analysis.off):
        return None
    estimator, observer = Estimator(analysis), Observer(analysis)
    for _ in estimator.prepare():
        budget.check(100)
    if estimator.obstacle is not None:
        return None

    def attempt(optimal: Optimal) -> str | None:
        explorer = Explorer(simulation, observer, budget, exact=bool(optimal))
        return explorer.explore(lambda: _BestFirst(explorer, estimator, optimal, waypoints).run())

    if not optimal:
        # Leaving the tick out makes the search finite and quick, but then it may prove nothing.
        moves, needed = attempt(None), observer.needed()
        if moves is not None or needed == needed.bounded():
            return moves
    return attempt(optimal or "moves")


class _BestFirst:
    """Best-first search: by least cost if `optimal`. Otherwise it is greedy, and takes turns among
    the amounts left to do, and any waypoints that it has come to.
    """

    def __init__(
        self,
        explorer: Explorer,
        estimator: Estimator,
        optimal: Optimal,
        waypoints: Waypoints | None,
    ) -> None:
        self._explorer = explorer
        self._estimator = estimator
        self._optimal = optimal
        self._waypoints = waypoints
        self._world = explorer.world
        self._journal_start = len(self._world.journal)
        self._queue: RotatingQueue[_Entry] = RotatingQueue()
        self._order = count(1)
        self._costs: dict[int, dict[int, int]] = {}  # By key, then by the player's cell.
        self._visits: Counter[tuple[int, int]] = Counter()

    def run(self) -> str | None:
        explorer, optimal, tally = self._explorer, self._optimal, self._world.tally
        self._add(explorer.root, 0, 0, None)
        while entry := self._queue.pop():
            _, _, depth, cost, layout, node = entry
            if isinstance(node, str):
                return node
            costs = self._costs[node.key]
            if costs[node.cell] < cost:
                continue
            explorer.tracker.show(node.pieces)
            if (layout := layout or self._layout_of(node)) is None:
                continue
            pushes = tally.pushes
            for _, paid, _, child in explorer.expand(node, costs, cost, int(optimal == "moves")):
                if child is None:
                    continue
                paid += optimal == "pushes" and tally.pushes > pushes
                if tally.status != "won":
                    self._add(child, depth + 1, paid, layout if self._only_actors_moved() else None)
                elif optimal:
                    win = (paid, -next(self._order), 0, paid, layout, child.moves)
                    heappush(self._queue.heap(0), win)
                else:
                    return child.moves
        return None

    def _add(self, node: Node, depth: int, cost: int, layout: _Layout | None) -> None:
        """Queue the node that the world shows, unless it is known or lost."""
        known = self._costs.setdefault(node.key, {})
        if known.get(node.cell, cost + 1) <= cost:
            return
        known[node.cell] = cost
        self._explorer.budget.memory += 850 + 8 * len(node.pieces)
        file: Hashable
        if self._optimal:
            rank, file = cost, 0  # Most are never expanded, so the deadlock test can wait.
        elif (layout := layout or self._layout_of(node)) is None:
            return
        else:
            visits = self._visits[layout.key, node.cell]
            self._visits[layout.key, node.cell] += 1
            guess = _GREED * layout.distance + 2 * self._estimator.distance_to_food(node.cell)
            rank, file = guess + depth + _BOREDOM * visits, (layout.left, layout.waypoint)
        heappush(self._queue.heap(file), (rank, next(self._order), depth, cost, layout, node))

    def _only_actors_moved(self) -> bool:
        touched = self._world.journal.entities(self._journal_start)
        return all(self._world.has(entity, Velocity) for entity in touched)

    def _layout_of(self, node: Node) -> _Layout | None:
        """None if the position is provably lost."""
        key = sum(
            piece.code - first.code
            for piece, first in zip(node.pieces, self._explorer.tracker.root, strict=False)
            if isinstance(owner := piece.form.owner, int) and not self._world.has(owner, Velocity)
        )
        estimate = self._estimator.estimate()
        waypoint = self._waypoints.get(block_cells(self._world)) if self._waypoints else None
        return estimate and _Layout(key, *estimate, waypoint)
