"""How far a position seems from a win: the goals, and the plates of the gates in their way."""

from typing import NamedTuple

from game.solver.lines.board import Board
from game.solver.lines.layout import WAYS, Channel
from game.solver.lines.matching import NEVER, cheapest
from game.solver.lines.memo import Memo
from game.solver.lines.position import Line, Position
from game.solver.lines.relaxation import Relaxation
from game.solver.lines.terrain import Table, Terrain
from game.solver.sokoban.board import cells_of

_MOST_PAIRS = 2500  # Targets times blocks. Past this, only some open targets are matched.
_MOST_CHANNELS = 6  # Further gates count as open.
_PLATE_WEIGHT = 2  # So that a block heads for its plate before its goal.
_MOST_LOSS = 3  # A block that is pushed out of its target's reach may find another.

Tables = dict[int, list[Table]]  # For some pieces, the distances to their targets.


class _Errands(NamedTuple):
    """Targets matched with those who are to go to them."""

    distance: int
    tables: list[tuple[int, Table]]


class Estimate(NamedTuple):
    """A guess at what is left to do."""

    left: int  # Goals and plates, or `NEVER` if only some trick can open a gate.
    distance: int
    tables: Tables
    plates: list[int]  # Those of each channel that has to open.


def change(tables: Tables, line: Line) -> int:
    """Roughly what a push adds to the distance."""
    total = 0
    for old, new in line:
        for table in tables.get(old, ()):
            total += min(table[new] - table[old], _MOST_LOSS)
    return total


class Estimator:
    """The heuristics and the deadlock test."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self.relaxation = Relaxation(board)
        self._cells = Memo(cells_of)
        self._levers = Memo(self._levers_of)
        self._most_targets = max(_MOST_PAIRS // (len(board.start.pieces) + 1), 1)

    def estimate(self, position: Position) -> Estimate | None:
        """None if the position is provably lost."""
        walls, left = self.relaxation.frozen(position), position.uncovered.bit_count()
        channels = self._board.layout.channels
        shut = [each for each in channels if each.gates & position.shut][:_MOST_CHANNELS]
        if not (goals := self._through_fewest(position, walls, shut, None)):
            return None
        (distance, errands), needed = goals
        for channel in needed:
            others = [each for each in shut if each not in needed]
            own = channel.gates & position.shut & ~(1 << position.player)
            if found := self._through_fewest(position, walls | own, others, channel):
                left += (channel.plates & ~position.pressed).bit_count()
                distance += _PLATE_WEIGHT * found[0].distance
                errands = errands + _PLATE_WEIGHT * found[0].tables
                needed += found[1]
            elif own == channel.gates and self._is_locked_out(position, walls | own, channel):
                return None
            else:
                left = NEVER
        tables: Tables = {}
        for piece, table in errands:
            tables.setdefault(piece, []).append(table)
        return Estimate(min(left, NEVER), distance, tables, [each.plates for each in needed])

    def least_pushes(self, position: Position) -> int | None:
        """A lower bound, or None if the position is provably lost."""
        board, relaxation = self._board, self.relaxation
        if board.gates and not self.estimate(position):
            return None
        terrain = relaxation.terrain(relaxation.frozen(position), position)
        errands = self._match(position, terrain, None, walk_cost=0)
        if errands is None:
            return None
        # One push moves a whole line, but each block only one step.
        shared = -(-errands.distance // max(relaxation.longest_line, 1))
        nearest = (min(map(table.__getitem__, position.pieces)) for _, table in errands.tables)
        return shared if board.walker.covers else max([shared, *nearest])

    def _is_locked_out(self, position: Position, walls: int, channel: Channel) -> bool:
        """Whether nothing can get into the channel's gates, and the goals need that."""
        terrain = self.relaxation.terrain(walls, position)
        may_open = self._match(position, terrain, channel, self._levers[channel])
        return not (may_open or self._match(position, terrain, None))

    def _levers_of(self, channel: Channel) -> int:
        """The plates from which the player, or a line ahead of them, may enter a gate."""
        levers = 0
        for plate in cells_of(channel.plates):
            for way in WAYS:
                line, before = 1 << plate, 0
                while line != before:
                    self._board.budget.check()
                    line, before = line | self.relaxation.entered(line, way), line
                levers |= bool(line & channel.gates) << plate
        return levers

    def _through_fewest(
        self, position: Position, walls: int, shut: list[Channel], plates: Channel | None
    ) -> tuple[_Errands, list[Channel]] | None:
        """The errands, with as few of the shut channels opened as will do, and those channels."""
        # Unless by a trick, the player holds a gate open to some purpose only from beside it.
        stands = self._board.around(plates.gates) if plates else 0

        def among(walls: int) -> _Errands | None:
            return self._match(position, self.relaxation.terrain(walls, position), plates, stands)

        gates = position.shut & ~(1 << position.player)
        errands = among(walls | sum(channel.gates for channel in shut) & gates)
        if errands or not shut:
            return errands and (errands, [])
        if not (errands := among(walls)):
            return None
        needed: list[Channel] = []
        for channel in shut:
            more = walls | channel.gates & gates
            is_last_hope = channel is shut[-1] and not needed
            if not is_last_hope and (found := among(more)):
                walls, errands = more, found
            else:
                needed.append(channel)
        return errands, needed

    def _match(
        self,
        position: Position,
        terrain: Terrain,
        channel: Channel | None,
        stands: int = 0,
        walk_cost: int = 1,
    ) -> _Errands | None:
        """The cheapest way to cover the goals, or to press a channel's plates with the player's
        help only on `stands`.
        """
        board, pieces = self._board, position.pieces
        if channel:
            targets, tables, met = channel.plates, terrain.plates, position.pressed
            stands &= board.walker.presses
        else:
            targets, tables, met = board.layout.goals, terrain.goals, ~position.uncovered
            stands = board.walker.covers
        cells = self._cells[targets]
        if len(cells) > self._most_targets:
            cells = cells_of(targets & ~met)[: self._most_targets] or cells[:1]
        costs = [list(map(tables[cell].__getitem__, pieces)) for cell in cells]
        if stands & targets:
            for cell, row in zip(cells, costs, strict=True):
                steps = terrain.walk(position.reach, cell) if stands >> cell & 1 else NEVER
                row.append(steps * walk_cost if steps < NEVER else NEVER)
        board.work += 0.3 + len(cells) * len(pieces) / 80
        board.budget.check()
        if (chosen := cheapest(costs)) is None:
            return None
        pairs = zip(cells, chosen, strict=True)
        return _Errands(
            sum(map(list.__getitem__, costs, chosen)),
            [(pieces[index], tables[cell]) for cell, index in pairs if index < len(pieces)],
        )
