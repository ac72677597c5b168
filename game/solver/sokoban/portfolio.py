"""Several searches from both ends take turns, until one wins or meets one from the other end."""

from collections.abc import Generator, Iterable

from game.solver.sokoban import greedy, packing
from game.solver.sokoban.board import Board, Move, Trail, position_key, unwind
from game.solver.sokoban.direction import Direction
from game.solver.sokoban.features import FeatureSearch, Style
from game.solver.sokoban.patterns import Patterns
from game.solver.sokoban.pruning import Pruner

# Yields often. Returns a solution, or None once there can be none.
Search = Generator[None, None, list[Move] | None]

# Work per crate that the greedy searches do alone, so that easy boards need no packing order.
_HEAD_START = 300
_TURN = 100
_FEW = 10
_PLANNER = Style((0, 1, 2), repeated=0, study=0)
_PLANNING = 12_000


class Portfolio:
    """The searches share what they learn of deadlocks, and the positions that they have found."""

    def __init__(self, board: Board, pruner: Pruner) -> None:
        self._board = board
        self._directions = [Direction(board, pruner, pulling=each) for each in (False, True)]
        self._patterns = [Patterns(direction) for direction in self._directions]
        self._surveys = [direction.survey() for direction in self._directions]
        self._found: list[dict[int, Trail]] = [{position_key(board.crates, board.reach): None}, {}]

    def run(self) -> Generator[int, None, list[Move] | None]:
        """Take turns by work done, not by the clock, so every machine finds the same solution."""
        board = self._board
        searches = self.searches()
        spent = [start * board.crates.bit_count() for _, _, start in searches]
        try:
            while True:
                turn = spent.index(min(spent))
                search, cost, _ = searches[turn]
                before = board.work
                while board.work < before + _TURN:
                    next(search)
                spent[turn] += cost * (board.work - before)
                yield (board.work - before) // 2
        except StopIteration as finished:
            solution: list[Move] | None = finished.value
            return solution

    def searches(self) -> list[tuple[Search, int, int]]:
        """Each search, what its work costs it, and how long it waits for each crate."""
        board = self._board
        searches = [(self._greedy(pulling=False), 1 if board.crates.bit_count() <= _FEW else 4, 0)]
        if board.goals & ~board.crates and board.spare:
            searches.append((self._by_features("lay", Style(), pulling=False), 2, _HEAD_START))
        elif board.goals & ~board.crates:
            searches += [
                (self._greedy(pulling=True), 4, 0),
                (self._greedy(30, pulling=True), 4, _HEAD_START),
                (self._by_features("park", Style((0, 1, 3)), pulling=False), 2, _HEAD_START),
                (self._by_features("lay", Style(), pulling=False), 4, _HEAD_START),
                (self._by_features("park", Style(), pulling=True), 4, _HEAD_START),
            ]
        return searches

    def _greedy(self, repeated: int = 0, *, pulling: bool) -> Search:
        positions = greedy.positions(self._directions[pulling], self._patterns[pulling], repeated)
        return self._follow(positions, pulling=pulling)

    def _by_features(self, kind: str, style: Style, *, pulling: bool) -> Search:
        direction, opposite = self._directions[pulling], self._directions[not pulling]
        for _ in self._surveys[pulling]:
            yield
        if kind == "park":
            patterns = self._patterns[not pulling]
            plan = yield from packing.parking(direction, opposite, patterns, _PLANNER, _PLANNING)
        else:
            plan = packing.layers(direction)
        search = FeatureSearch(direction, self._patterns[pulling], plan, style)
        positions = ((node.crates, node.reach, node.trail) for node in search.positions())
        return (yield from self._follow(positions, pulling=pulling))

    def _follow(self, positions: Iterable[tuple[int, int, Trail]], *, pulling: bool) -> Search:
        pushed, pulled = self._found
        found, goals = self._found[pulling], self._board.goals
        for crates, reach, trail in positions:
            key = position_key(crates, reach)
            found.setdefault(key, trail)
            if not pulling and not goals & ~crates:
                return unwind(trail)
            if key in pushed and key in pulled:
                return unwind(pushed[key]) + unwind(pulled[key])[::-1]
            yield
        return None
