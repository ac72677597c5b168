"""How far a position seems from a win: the goals, and the plates of the gates in their way."""

from typing import NamedTuple

from game.solver.lines.board import Board, Memo, Position
from game.solver.lines.distances import Relaxation, Terrain
from game.solver.lines.layout import Channel
from game.solver.lines.matching import NEVER, cheapest
from game.solver.sokoban.board import cells_of

_MOST_PAIRS = 2500  # Targets times blocks. Past this, only some open targets are matched.
_MOST_CHANNELS = 6  # Further gates count as open.
_NO_WAY = 30  # The guess for a gate that only some trick can open.


class Errands(NamedTuple):
    """Targets matched with those who are to go to them."""

    distance: int
    tables: list[tuple[int, Memo[int, int]]]  # Pieces, each with the distances to its target.


class Estimate(NamedTuple):
    """A guess at what is left to do."""

    left: int  # Goals and plates.
    distance: int
    tables: list[tuple[int, Memo[int, int]]]


class Estimator:
    """The heuristics and the deadlock test."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._relaxation = Relaxation(board)
        self._cells = Memo(cells_of)
        self._most_targets = max(_MOST_PAIRS // (len(board.start.pieces) + 1), 1)
        # The player holds a gate open to some purpose only from a plate beside it.
        gates, stride = board.gates, board.layout.stride
        self._doorsteps = gates << 1 | gates >> 1 | gates << stride | gates >> stride

    def estimate(self, position: Position) -> Estimate | None:
        """None if the position is provably lost."""
        board, terrain = self._board, self._relaxation.terrain
        walls, left = self._relaxation.frozen(position), position.uncovered.bit_count()
        shut = [each for each in board.layout.channels if each.gates & position.shut]
        goals = self._through_fewest(position, walls, shut[:_MOST_CHANNELS], None)
        if goals is None:
            return None
        (distance, tables), needed = goals
        for channel in needed:
            left += (channel.plates & ~position.pressed).bit_count()
            others = [each for each in shut[:_MOST_CHANNELS] if each not in needed]
            own = channel.gates & position.shut & ~(1 << position.player)
            if found := self._through_fewest(position, walls | own, others, channel):
                distance += 2 * found[0].distance
                tables = tables + found[0].tables * 2
                needed += found[1]
                continue
            distance += _NO_WAY
            locked = terrain(walls | own, position)
            never_opens = own == channel.gates and not self._match(position, locked, channel, -1)
            if never_opens and not self._match(position, locked, None):
                return None
        return Estimate(left, distance, tables)

    def least_pushes(self, position: Position) -> int | None:
        """A lower bound, or None if the position is provably lost."""
        relaxation = self._relaxation
        terrain = relaxation.terrain(relaxation.frozen(position), position)
        errands = self._match(position, terrain, None, walk_cost=0)
        if errands is None:
            return None
        # One push moves a whole line, but each block only one step.
        shared = -(-errands.distance // max(relaxation.longest_line, 1))
        nearest = (min(map(table.__getitem__, position.pieces)) for _, table in errands.tables)
        return shared if self._board.walker.covers else max(shared, *nearest)

    def _through_fewest(
        self, position: Position, walls: int, shut: list[Channel], plates: Channel | None
    ) -> tuple[Errands, list[Channel]] | None:
        """The errands, with as few of the shut channels opened as will do, and those channels."""
        terrain = self._relaxation.terrain
        gates = position.shut & ~(1 << position.player)
        every = sum(channel.gates for channel in shut) & gates
        errands = self._match(position, terrain(walls | every, position), plates)
        if errands or not shut:
            return errands and (errands, [])
        if not (errands := self._match(position, terrain(walls, position), plates)):
            return None
        needed: list[Channel] = []
        for channel in shut:
            more = walls | channel.gates & gates
            is_last_hope = channel is shut[-1] and not needed
            if not is_last_hope and (
                found := self._match(position, terrain(more, position), plates)
            ):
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
    ) -> Errands | None:
        """The cheapest way to press a channel's plates, or else to cover the goals."""
        board, pieces = self._board, position.pieces
        if channel:
            targets, unmet, tables = (
                channel.plates,
                channel.plates & ~position.pressed,
                terrain.plates,
            )
            stands = board.walker.presses & (stands or self._doorsteps)
        else:
            targets, unmet, tables = board.layout.goals, position.uncovered, terrain.goals
            stands = board.walker.covers
        cells = self._cells[targets]
        if len(cells) > self._most_targets:
            cells = cells_of(unmet)[: self._most_targets] or cells[:1]
        costs = [list(map(tables[cell].__getitem__, pieces)) for cell in cells]
        if stands & targets:
            for cell, row in zip(cells, costs, strict=True):
                steps = terrain.walk(position.reach, cell) if stands >> cell & 1 else NEVER
                row.append(steps * walk_cost if steps < NEVER else NEVER)
        board.work += 2 + len(cells) * len(pieces) // 12
        board.budget.check()
        chosen = cheapest(costs)
        if chosen is None:
            return None
        return Errands(
            sum(map(list.__getitem__, costs, chosen)),
            [
                (pieces[at], tables[c])
                for c, at in zip(cells, chosen, strict=True)
                if at < len(pieces)
            ],
        )
