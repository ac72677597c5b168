"""Lower bounds on the pushes that remain, each updated from the position before."""

from collections import defaultdict
from operator import sub
from typing import Protocol, Self

from game.solver.sokoban.board import Board, cells_of

NEVER = 1 << 24  # The distance to a target that cannot be reached.
_MOST_CRATES_TO_MATCH = 64


class Bound(Protocol):
    """An admissible heuristic for one position."""

    @property
    def pushes(self) -> int:
        """At least this many are needed; `NEVER` or more if the position is lost."""

    @property
    def size(self) -> int:
        """Bytes that it takes."""

    def estimate(self, old: int, new: int) -> int:
        """A quick bound for the position after a crate's move; at most `after(...).pushes`."""

    def after(self, old: int, new: int) -> Self: ...


def lower_bound(board: Board, crates: int, targets: int, *, pulling: bool = False) -> Bound:
    """The best affordable bound on bringing `crates` to `targets`, by pushes or by pulls."""
    if crates.bit_count() <= _MOST_CRATES_TO_MATCH:
        columns = [distances(board, 1 << cell, pulling=pulling) for cell in cells_of(targets)]
        return Matching.start(_Costs(columns, board.spare), cells_of(crates))
    if board.spare:
        # Nobody knows which crates are the spare ones, so only count the open goals.
        off_goal = defaultdict(lambda: 1, dict.fromkeys(cells_of(targets), 0))
        return Nearest(off_goal, (targets & ~crates).bit_count())
    nearest = defaultdict(lambda: NEVER, distances(board, targets, pulling=pulling))
    return Nearest(nearest, sum(nearest[cell] for cell in cells_of(crates)))


def distances(board: Board, targets: int, *, pulling: bool = False) -> dict[int, int]:
    """For each cell, the pushes (or pulls) that take a lone crate to the nearest target."""
    found: dict[int, int] = {}
    for distance, ring in enumerate(board.rings(targets, board.floor, pulling=not pulling)):
        found.update(dict.fromkeys(cells_of(ring), distance))
        board.budget.check(80 * ring.bit_count())
    return found


class Nearest:
    """Every crate goes to the target nearest to it."""

    __slots__ = ("_distance", "pushes")
    size = 80

    def __init__(self, distance: dict[int, int], pushes: int) -> None:
        self._distance = distance
        self.pushes = pushes

    def estimate(self, old: int, new: int) -> int:
        return self.pushes - self._distance[old] + self._distance[new]

    def after(self, old: int, new: int) -> "Nearest":
        return Nearest(self._distance, self.estimate(old, new))


class _Costs(dict[int, list[int]]):
    """For a cell, its distance to each target. A spare crate's target is wherever it stands."""

    def __init__(self, columns: list[dict[int, int]], spare: int) -> None:
        self._columns = columns
        self._spare = [0] * spare

    def __missing__(self, cell: int) -> list[int]:
        row = self[cell] = [column.get(cell, NEVER) for column in self._columns] + self._spare
        return row


class Matching:
    """The cheapest way to give each target a crate of its own, by the Hungarian method.

    Each target has a price, and every crate holds the target for which its distance less the
    price is least. One moved crate is put right by one augmenting path.
    """

    __slots__ = ("_costs", "_holders", "_prices", "pushes")

    def __init__(self, costs: _Costs, holders: list[int], prices: list[int], pushes: int) -> None:
        self._costs = costs
        self._holders = holders  # Each target's crate, or 0.
        self._prices = prices
        self.pushes = pushes

    @classmethod
    def start(cls, costs: _Costs, crates: list[int]) -> "Matching":
        matching = cls(costs, [0] * len(crates), [0] * len(crates), 0)
        for crate in crates:
            matching._assign(crate)
        matching.pushes = sum(costs[cell][target] for target, cell in enumerate(matching._holders))
        return matching

    @property
    def size(self) -> int:
        return 210 + 18 * len(self._holders)

    def estimate(self, old: int, new: int) -> int:
        target = self._holders.index(old)
        paid = self._costs[old][target] - self._prices[target]
        cheapest: int = min(map(sub, self._costs[new], self._prices))
        return self.pushes - paid + cheapest

    def after(self, old: int, new: int) -> "Matching":
        holders = self._holders.copy()
        target = holders.index(old)
        holders[target] = 0
        paid = self._costs[old][target] - self._prices[target]
        matching = Matching(self._costs, holders, self._prices, self.pushes - paid)
        matching.pushes += matching._assign(new)
        return matching

    def _assign(self, crate: int) -> int:
        """Give `crate` a target, moving others along as needed. Returns the added cost."""
        costs, holders, prices = self._costs, self._holders, self._prices
        slack: list[int] = list(map(sub, costs[crate], prices))
        least = min(slack)
        vacant = holders.index(0)
        if slack[vacant] == least:
            holders[vacant] = crate
            return least
        came_from = [-1] * len(holders)
        waiting = list(range(len(holders)))
        settled = []
        while True:
            target = min(waiting, key=slack.__getitem__)
            least = slack[target]
            if slack[vacant] == least:
                target = vacant
            if not holders[target]:
                break
            waiting.remove(target)
            settled.append(target)
            row = costs[holders[target]]
            base = least - row[target] + prices[target]
            for other in waiting:
                through = base + row[other] - prices[other]
                if through < slack[other]:
                    slack[other] = through
                    came_from[other] = target
        self._prices = prices = prices.copy()
        for other in settled:
            prices[other] += slack[other] - least
        while came_from[target] >= 0:
            holders[target] = holders[came_from[target]]
            target = came_from[target]
        holders[target] = crate
        return least
