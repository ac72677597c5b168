"""The search for any turn-based level, through the real systems."""

from heapq import heappush
from itertools import count

from components import Velocity
from game.solver.answer import Optimal
from game.solver.budget import Budget
from game.solver.explorer import Explorer, Node
from game.solver.outlook import Outlook
from game.solver.queues import RotatingQueue
from game.solver.traits import Traits
from resources.journal import WIDTH
from systems.simulation import Simulation

_GREED = 3  # How much more the guess at what is left counts than the way so far.


def search(simulation: Simulation, traits: Traits, budget: Budget, optimal: Optimal) -> str | None:
    """The moves of a solution, or None as a proof that there is none. May raise `GaveUpError`."""
    outlook = Outlook(simulation.world, traits)
    for _ in outlook.prepare():
        budget.check(40)
    if outlook.obstacle is not None:
        return None
    if not optimal:
        # Leaving the tick out makes the search finite and quick, but then it may prove nothing.
        with Explorer(simulation, traits, budget).exploring() as explorer:
            moves = _best_first(explorer, outlook, None)
        if moves is not None or not explorer.cut_corners:
            return moves
    with Explorer(simulation, traits, budget, keep_tick=True).exploring() as explorer:
        return _best_first(explorer, outlook, optimal or "moves")


def _best_first(explorer: Explorer, outlook: Outlook, optimal: Optimal) -> str | None:
    """By least cost if `optimal`. Otherwise greedy, taking turns among the amounts left to do."""
    world, budget, root = explorer.world, explorer.budget, explorer.root
    actors, start = world.table(Velocity), len(world.journal)
    step_cost = int(optimal == "moves")
    costs = {root.key: {root.cell: 0}}
    queue: RotatingQueue[tuple[int, int, int, int, tuple[int, int], Node | str]] = RotatingQueue()
    order = count()
    heappush(queue.heap(0), (0, 0, 0, 0, outlook.estimate() or (0, 0), root))
    while entry := queue.pop():
        _, _, depth, cost, estimate, node = entry
        if isinstance(node, str):
            return node
        if costs[node.key][node.cell] < cost:
            continue
        explorer.tracker.show(node.pieces)
        pushes = world.tally.pushes
        for cell, paid, _, child in explorer.expand(node, costs[node.key], cost, step_cost):
            if child is None:
                continue
            paid += optimal == "pushes" and world.tally.pushes > pushes
            if world.tally.status == "won":
                if not optimal:
                    return child.moves
                heappush(queue.heap(0), (paid, -next(order) - 1, 0, paid, estimate, child.moves))
                continue
            known = costs.setdefault(child.key, {})
            if known.get(cell, paid + 1) <= paid:
                continue
            known[cell] = paid
            budget.memory += 750 + 8 * len(child.pieces)
            touched = world.journal[start + 1 :: WIDTH]
            is_same = all(entity is None or entity in actors for entity in touched)
            guess = estimate if is_same else outlook.estimate()
            if guess is None:
                continue
            if optimal:
                rank, heap = paid, queue.heap(0)
            else:
                rank = _GREED * guess[1] + outlook.distance_to_food(cell) + depth // 2
                heap = queue.heap(guess[0])
            heappush(heap, (rank, next(order) + 1, depth + 1, paid, guess, child))
    return None
