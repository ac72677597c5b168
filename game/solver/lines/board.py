"""What each push does to a position."""

from game.solver.budget import Budget
from game.solver.lines.floor import Floor
from game.solver.lines.layout import NOWHERE, WAYS, Layout, shifted
from game.solver.lines.memo import Memo
from game.solver.lines.position import (
    CELL,
    MOVES_SHIFT,
    SORT,
    SORT_SHIFT,
    Line,
    Position,
    Push,
    Trail,
    unwound,
)
from game.solver.sokoban.board import cells_of


class Board(Floor):
    """A floor with its blocks."""

    def __init__(
        self, layout: Layout, pieces: list[int], player: int, budget: Budget, is_push_due: bool
    ) -> None:
        super().__init__(layout, budget)
        self.is_push_due = is_push_due  # Then the start wins only if a push leads back to it.
        self.position_size = 500 + 8 * len(pieces) + 12 * self.bitboard_size
        self.planes = Memo(self._planes)
        planes = sum(self.planes[piece] for piece in pieces)
        self.start = self.position(tuple(sorted(pieces)), player, planes)

    def position(self, pieces: tuple[int, ...], player: int, planes: int) -> Position:
        layout = self.layout
        blocks = planes & layout.inside
        uncovered = layout.goals & ~(planes >> layout.length)
        pressed = shut = 0
        if self.gates:
            pressed = planes >> 2 * layout.length & layout.inside
            shut = self.shut(pressed) & ~blocks
        reach = self.reach(player, blocks, pressed, shut)
        return Position(pieces, player, planes, blocks, uncovered, pressed, shut, reach)

    def after(self, position: Position, push: Push) -> Position:
        pieces, planes = list(position.pieces), position.planes
        for old, new in push[3]:
            pieces.remove(old)
            pieces.append(new)
            planes += self.planes[new] - self.planes[old]
        pieces.sort()
        self.work += 0.2
        self.budget.check()
        return self.position(tuple(pieces), push[2], planes)

    def is_won(self, position: Position) -> bool:
        """Whether the player has at most to walk to the last goal."""
        left = position.uncovered
        return not left & left - 1 and left & position.reach & self.walker.covers == left

    def pushes(self, position: Position, stands: int) -> list[Push]:
        """Every push by a player on one of `stands`."""
        blocks, shut = position.blocks, position.shut
        sorts, strength = self.layout.sorts, self.layout.strength
        self.work += 0.15
        targets = self.targets[blocks & self.portals]
        starts = [
            (cell - step, way)
            for way, step in enumerate(self.steps)
            if (ahead := shifted(stands, step) & blocks)
            for cell in cells_of(ahead)
        ]
        for sources, target, steps in self._jumps[blocks & self.portals]:
            if target & blocks and sources & stands:
                starts += (each for each in steps if stands >> each[0] & 1 and each not in starts)
        at = {piece & CELL: piece for piece in position.pieces}
        found = []
        for stand, way in starts:
            cell = player = targets[stand << 2 | way]
            line: Line = []
            weight = 0
            while piece := at.get(cell):
                weight += sorts[piece >> SORT_SHIFT & SORT].weight
                new = targets[piece << 2 | way]
                cell = new & CELL
                # Through portals a line can run into itself.
                if new == NOWHERE or weight > strength or cell == player or len(line) > len(at):
                    break
                line.append((piece, new))
            else:
                if line and (not shut or self._lets_in(position.pressed, shut, stand, cell)):
                    found.append((stand, way, player, line))
        return found

    def push(self, position: Position, stand: int, way: int) -> Push | None:
        pushes = self.pushes(position, position.reach & 1 << stand)
        return next((push for push in pushes if push[1] == way), None)

    def spell(self, trail: Trail) -> str:
        """The pushes as moves, joined by the shortest walks, and the walk to the last goal."""
        position, moves = self.start, list[str]()
        for push in unwound(trail):
            moves += self._walk(position, push[0]), "LURD"[push[1]]
            position = self.after(position, push)
        if position.uncovered:
            moves.append(self._walk(position, position.uncovered.bit_length() - 1))
        return "".join(moves)

    def _planes(self, piece: int) -> int:
        """Bitboards end to end: its cell, if it covers, if it presses, and if it goes each way."""
        sort, cell = self.sort_of(piece), 1 << (piece & CELL)
        ways = sort.ways if piece >> MOVES_SHIFT else ()
        planes = [cell, cell & sort.covers, cell & sort.presses]
        planes += (cell if way in ways else 0 for way in WAYS)
        self.budget.check(7 * self.bitboard_size)
        return sum(plane << index * self.layout.length for index, plane in enumerate(planes))
