"""Several searches from both ends take turns, until one wins or meets one from the other end."""

from collections.abc import Generator, Iterable

from game.solver.sokoban import greedy, packing
from game.solver.sokoban.advisers import HOTSPOTS, STRAYS
from game.solver.sokoban.board import Board, Move, Trail, position_key, unwind
from game.solver.sokoban.direction import Direction
from game.solver.sokoban.features import FeatureSearch, Style
from game.solver.sokoban.plans import Stage, Staged
from game.solver.sokoban.pruning import Pruner

# Yields often. Returns a solution, or None once there can be none.
Search = Generator[None, None, list[Move] | None]
_Planning = Generator[None, None, list[Stage]]

_TURN = 100
# Work per crate that the first two searches do alone, so that easy boards need no packing order.
_HEAD_START = 300
# The greedy searches get a larger share at first, as on a crowded board they win soon or never.
_EARLY_WORK, _EARLY_SHARE = (30_000, 30_000, 10_000), 16
_FEW_CRATES = 10  # With no more than this, single pushes do best.

_OBEDIENT = Style(filed_by=(STRAYS,))
_TIDY = Style(filed_by=(HOTSPOTS,))
_PERSISTENT = Style(filed_by=(STRAYS,), repeated=0)
_CURIOUS = Style(filed_by=(STRAYS,), unadvised=0, second_choice=0, repeated=1)
_BALANCED = Style(filed_by=(HOTSPOTS,), unadvised=2, second_choice=0, repeated=3)
_SPARING = Style(only_packs=True)  # For a plan that parks no crate without need.
_REPEATED_PULL = 30


class Portfolio:
    """The searches share only the positions that they have found, so none can mislead another."""

    def __init__(self, board: Board, pruner: Pruner) -> None:
        self._board = board
        self._pruner = pruner
        self._directions = [Direction(board, pruner, pulling=each) for each in (False, True)]
        self._surveys = [direction.survey() for direction in self._directions]
        self._found: list[dict[int, Trail]] = [{position_key(board.crates, board.reach): None}, {}]

    def run(self) -> Generator[int, None, list[Move] | None]:
        """Take turns by work done, not by the clock, so every machine finds the same solution."""
        board, searches = self._board, self.searches()
        head_start = _HEAD_START * board.crates.bit_count()
        spent = [0 if turn < 2 else head_start for turn in range(len(searches))]
        done = [0] * len(searches)
        try:
            while True:
                turn = spent.index(min(spent))
                search, share = searches[turn]
                if turn < len(_EARLY_WORK) and done[turn] < _EARLY_WORK[turn]:
                    share = max(share, _EARLY_SHARE)
                before = board.work
                while board.work < before + _TURN:
                    board.budget.check()
                    next(search)
                done[turn] += board.work - before
                spent[turn] += (board.work - before) * 4 // share
                yield (board.work - before) // 2
        except StopIteration as finished:
            solution: list[Move] | None = finished.value
            return solution

    def searches(self) -> list[tuple[Search, int]]:
        """Each search that suits the board, and its share of the work. Any would do alone."""
        board = self._board
        few = board.crates.bit_count() <= _FEW_CRATES
        forward = (self._greedy(pulling=False), 20 if few else 2)
        if not board.goals & ~board.crates:
            return [forward]
        if board.spare:
            return [forward, (self._by_features(_OBEDIENT, self._layers(), pulling=False), 4)]
        return [
            forward,
            (self._greedy(pulling=True), 4 if few else 3),
            (self._greedy(_REPEATED_PULL, pulling=True), 3 if few else 2),
            (self._by_features(_OBEDIENT, self._parking(_SPARING, loose=True), pulling=False), 8),
            (self._by_features(_CURIOUS, self._parking(_OBEDIENT), pulling=False), 8),
            (self._by_features(_TIDY, self._parking(_PERSISTENT), pulling=False), 8),
            (self._by_features(_BALANCED, self._parking(_SPARING, pulling=True), pulling=True), 3),
        ]

    def _greedy(self, repeated: int = 0, *, pulling: bool) -> Search:
        positions = greedy.positions(self._directions[pulling], repeated)
        return self._follow(positions, pulling=pulling)

    def _layers(self) -> _Planning:
        yield
        return packing.layers(self._directions[False])

    def _parking(self, style: Style, *, pulling: bool = False, loose: bool = False) -> _Planning:
        direction = self._directions[pulling]
        # A new one, as the plan must not depend on how far the other end's survey has got.
        opposite = Direction(self._board, self._pruner, pulling=not pulling)
        stages = yield from packing.parking(opposite, style)
        return (yield from packing.loosen(direction, stages)) if loose else stages

    def _by_features(self, style: Style, planning: _Planning, *, pulling: bool) -> Search:
        direction = self._directions[pulling]
        for _ in self._surveys[pulling]:  # Shared, so no `yield from`, which would close it.
            yield
        plan = Staged(direction, (yield from planning))
        search = FeatureSearch(direction, plan, style)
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
