"""The long moves of a position, each with the features that it leads to."""

from collections.abc import Iterator
from typing import NamedTuple

from game.solver.lines.board import Board
from game.solver.lines.estimate import Estimate, change
from game.solver.lines.layout import NOWHERE
from game.solver.lines.packing import Packing
from game.solver.lines.position import CELL, Position, Push, Trail

_LONGEST_SHOVE = 16
_MOST_LOSS = 8  # A block that is pushed out of its target's reach may find another.


class Move(NamedTuple):
    """Less is better, and earlier fields matter more."""

    left: int
    parts: int
    wasted: int  # Blocks that can get to no target.
    in_the_way: int  # Blocks that stand between another block and every target.
    distance: int
    order: int
    reach: int
    pushes: Trail


class Moves:
    """Iterates over them. While one block travels, the gates are taken to stay as they are."""

    def __init__(
        self,
        board: Board,
        position: Position,
        estimate: Estimate,
        packings: list[Packing],
        order: Iterator[int],
    ) -> None:
        self._board = board
        self._position = position
        self._estimate = estimate
        self._packings = packings
        self._order = order
        self._targets = self._live = 0
        for each in packings:
            self._targets |= each.targets
            self._live |= each.live
        self._shadows = packings[-1].shadows
        self._tight = [  # Where no block can be spared, none may be wasted.
            (each.live, useful)
            for each in packings
            if (useful := (position.blocks & each.live).bit_count()) <= each.least
        ]
        self.none = self._measure(position, estimate.distance, None)

    def __iter__(self) -> Iterator[Move]:
        singles: dict[int, list[Push]] = {}
        for push in self._board.pushes(self._position, self._position.reach):
            if len(push[3]) == 1:
                singles.setdefault(push[3][0][0], []).append(push)
            else:
                yield from self._shoves(push)
        for piece, pushes in singles.items():
            yield from self._journeys(piece, pushes)

    def _left(self, blocks: int) -> int:
        return sum(each.left(blocks) for each in self._packings)

    def _measure(self, position: Position, distance: int, pushes: Trail) -> Move:
        board, blocks = self._board, position.blocks
        board.work += 0.6
        board.budget.check(600 + board.bitboard_size)
        return Move(
            self._left(blocks),
            board.count_parts(board.open_floor & ~(blocks | position.reach | position.shut)),
            (blocks & ~self._live).bit_count(),
            sum(1 for piece in position.pieces if self._shadows[piece & CELL] & blocks),
            distance,
            next(self._order),
            position.reach,
            pushes,
        )

    def _shoves(self, push: Push) -> Iterator[Move]:
        """A line, pushed straight on."""
        board, position = self._board, self._position
        pushes: Trail = None
        _, distance, tables, _ = self._estimate
        for _ in range(_LONGEST_SHOVE):
            distance += change(tables, push[3])
            moved = dict(push[3])
            tables = {moved.get(piece, piece): each for piece, each in tables.items()}
            position, pushes = board.after(position, push), (pushes, push)
            if any((position.blocks & live).bit_count() < had for live, had in self._tight):
                return
            yield self._measure(position, distance, pushes)
            if not (onward := board.push(position, position.player, push[1])):
                return
            push = onward

    def _journeys(self, piece: int, firsts: list[Push]) -> Iterator[Move]:
        """One block, pushed to everywhere that it can go while the others stay."""
        board, position, shadows = self._board, self._position, self._shadows
        rest = tuple(each for each in position.pieces if each != piece)
        without = board.position(rest, position.player, position.planes - board.planes[piece])
        others, whole, shut = without.blocks, without.reach, without.shut
        floor, room = board.open_floor & ~(others | shut), ~(others | shut)
        for live, _ in self._tight:
            room &= live if live >> (piece & CELL) & 1 else -1
        left, parts, wasted, in_the_way, *_ = self._measure(without, 0, None)
        tables = self._estimate.tables.get(piece, ())
        targets = board.targets[others & board.portals]
        visited, open_cells = {(piece & CELL, position.reach)}, set()
        waiting: list[tuple[Trail, Push]] = [(None, push) for push in firsts]
        for pushes in waiting:
            _, _, player, ((_, new),) = pushes[1]
            cell = new & CELL
            bit = 1 << cell
            if cell in open_cells or not bit & room:
                continue
            reach, cut_off = whole & ~bit, 0
            if board.cuts(floor, cell):
                reach = board.reach(player, others | bit, without.pressed, shut)
                cut_off = board.count_parts(whole & floor & ~(bit | reach))
            else:
                open_cells.add(cell)
            if (cell, reach) in visited:
                continue
            visited.add((cell, reach))
            board.budget.check(600 + board.bitboard_size)
            distance = self._estimate.distance
            for table in tables:
                distance += min(table[new] - table[piece], _MOST_LOSS)
            yield Move(
                self._left(others | bit) if bit & self._targets else left,
                parts + cut_off,
                wasted + (not bit & self._live),
                in_the_way + bool(shadows[cell] & others),
                distance,
                next(self._order),
                reach,
                pushes,
            )
            for way, step in enumerate(board.steps):
                if reach >> cell - step & 1 and (after := targets[new << 2 | way]) != NOWHERE:
                    waiting.append((pushes, (cell - step, way, cell, [(new, after)])))
