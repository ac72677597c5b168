"""How many pushes it takes to bring a block to a goal or plate, if no other is in its way."""

from bisect import bisect_left
from typing import NamedTuple

from game.solver.lines.board import Board
from game.solver.lines.layout import shifted
from game.solver.lines.matching import NEVER
from game.solver.lines.memo import Memo
from game.solver.lines.position import CELL, MOVES_SHIFT, SORT, SORT_SHIFT

Table = Memo[int, int]  # For each piece, the pushes that bring it to some target.


class Steps(NamedTuple):
    """The steps that something may take."""

    straight: list[int]  # For each way, the cells from which it may go to the next.
    jumps: list[tuple[int, int, int]]  # The others: a way, and bitboards of source and target.

    def only_from(self, sources: list[int]) -> "Steps":
        """Those that begin, for each way, on one of these cells."""
        return Steps(
            [cells & sources[way] for way, cells in enumerate(self.straight)],
            [jump for jump in self.jumps if jump[1] & sources[jump[0]]],
        )


class Terrain:
    """Distances among some walls, for a player in `area`. A block can be `pushed` each way only
    from some cells.
    """

    def __init__(
        self, board: Board, steps: list[Steps], walls: int, area: int, pushed: list[int]
    ) -> None:
        self.area = area
        self._board = board
        self._walls = walls
        self._steps: Memo[int, Steps] = Memo(
            lambda sort: steps[sort].only_from(pushed if sort else [area] * 4)
        )
        self._rings = Memo(self._rings_of)
        self.goals: Memo[int, Table] = Memo(lambda cell: self._table(cell, is_goal=True))
        self.plates: Memo[int, Table] = Memo(lambda cell: self._table(cell, is_goal=False))
        board.budget.check(2000 + 6 * board.bitboard_size)

    def walk(self, reach: int, cell: int) -> int:
        """The steps from `reach` to a cell, through blocks."""
        rings = self._rings[0, cell]
        if not rings[-1] & reach:
            return NEVER
        return bisect_left(rings, True, key=lambda ring: bool(ring & reach))

    def sources(self, targets: int, obstacle: int = 0) -> int:
        """The cells from which some block might be brought to one of the targets."""
        board, found = self._board, 0
        clear = [~(obstacle | shifted(obstacle, step)) for step in board.steps]
        for sort in range(1, len(board.layout.sorts)):
            found |= self._spread(targets, self._steps[sort].only_from(clear))[-1]
        return found

    def _table(self, target: int, is_goal: bool) -> Table:
        board = self._board

        def pushes(piece: int) -> int:
            board.budget.memory += 70
            board.work += 0.04
            sort, cell = board.sort_of(piece), 1 << (piece & CELL)
            if not (sort.covers if is_goal else sort.presses) >> target & 1:
                return NEVER
            rings = self._rings[piece >> SORT_SHIFT & SORT, target]
            distance = bisect_left(rings, 1, key=cell.__and__)
            return distance if distance < len(rings) and distance <= piece >> MOVES_SHIFT else NEVER

        return Memo(pushes)

    def _rings_of(self, key: tuple[int, int]) -> list[int]:
        sort, cell = key[0], 1 << key[1]
        rings = [cell] if cell & self._walls else self._spread(cell, self._steps[sort])
        self._board.budget.check(len(rings) * self._board.bitboard_size)
        return rings

    def _spread(self, cells: int, steps: Steps) -> list[int]:
        """The cells that are at most 0, 1, 2, ... steps from these."""
        (left, up, right, down), jumps = steps
        board, stride = self._board, self._board.layout.stride
        rings = [cells]
        while True:
            grown = cells | cells << 1 & left | cells >> 1 & right
            grown |= cells << stride & up | cells >> stride & down
            for _, source, end in jumps:
                if end & cells:
                    grown |= source
            if grown == cells:
                board.work += len(rings) / 40
                return rings
            rings.append(cells := grown)
            if not len(rings) & 31:
                board.budget.check()
