"""The order in which to fill goals or plates, and the cells where a block is of no use."""

from game.solver.lines.board import Board
from game.solver.lines.memo import Memo
from game.solver.lines.relaxation import Relaxation
from game.solver.sokoban.board import cells_of

_MOST_TO_ORDER = 40


class Packing:
    """Advice on some targets. Nothing here rules a position out."""

    def __init__(self, board: Board, relaxation: Relaxation, targets: int) -> None:
        self.targets = targets
        self._board = board
        self._relaxation = relaxation
        self._terrain = relaxation.terrain(0, board.start)
        self._holes = int(bool(targets & board.layout.goals & board.walker.covers))
        self._order = self._groups()
        self.live = self._terrain.sources(targets)  # From elsewhere no block gets to a target.
        self.least = targets.bit_count() - self._holes  # The blocks that it takes.
        # For a cell, the cells whose every way to a target leads through it.
        self.shadows = Memo(self._shadow)

    def left(self, blocks: int) -> int:
        """How many targets are left, not counting as filled any that was filled out of turn."""
        left, holes = self.targets.bit_count(), self._holes
        for group in self._order:
            left -= (group & blocks).bit_count()
            holes -= (group & ~blocks).bit_count()
            if holes < 0:
                break
        return left

    def _groups(self) -> list[int]:
        """The first to fill come first. The last are those that the others do not shut in."""
        targets, start, groups = self.targets, self._board.start, []
        if targets.bit_count() > _MOST_TO_ORDER:
            return [targets]
        outside, player = start.blocks & ~targets, 1 << start.player
        while targets:
            last = 0
            for cell in (1 << each for each in cells_of(targets)):
                terrain = self._relaxation.terrain_around(player, targets & ~(cell | player))
                last |= cell if terrain.sources(cell) & outside else 0
            groups.append(last or targets)
            targets ^= groups[-1]
        return groups[::-1]

    def _shadow(self, cell: int) -> int:
        if self.targets >> cell & 1:
            return 0
        self._board.budget.check(self._board.bitboard_size)
        return self.live & ~(self._terrain.sources(self.targets, 1 << cell) | 1 << cell)
