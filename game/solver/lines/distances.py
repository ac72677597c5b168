"""How a block could move if the others were only ever a help. This never rules out a real move."""

from bisect import bisect_left
from typing import NamedTuple

from game.solver.lines.board import CELL, MOVES_SHIFT, SORT, SORT_SHIFT, Board, Memo, Position
from game.solver.lines.layout import NOWHERE, WAYS, Sort, shifted
from game.solver.lines.matching import NEVER

Table = Memo[int, int]  # For each piece, the pushes that bring it to some target.


class Steps(NamedTuple):
    """The steps that something may take."""

    straight: list[int]  # For each way, the cells from which it may go to the next.
    jumps: list[tuple[int, int, int]]  # The others: a way, and bitboards of source and target.


class Relaxation:
    """The steps of each sort with every gate open, and the blocks that will never take one."""

    def __init__(self, board: Board) -> None:
        self.board = board
        layout = board.layout
        self._bends = layout.bends()
        self._coverable = board.start.blocks & board.portals
        for sort in layout.sorts[1:]:
            for cell, way in self._bends:
                board.budget.check()
                if (target := layout.target(sort, cell, way, 0)) in layout.exits:
                    self._coverable |= 1 << target
        self.steps = [self._steps_of(sort) for sort in layout.sorts]
        weights = sorted(board.sort_of(piece).weight for piece in board.start.pieces)
        self.longest_line, load = 0, 0
        for weight in weights:
            load += weight
            self.longest_line += load <= layout.strength
        # Whatever may come up behind a block: the player, or the rest of a line.
        self.pushers = _either(self.steps if self.longest_line > 1 else self.steps[:1])
        self._axes = []
        blocks = _either(self.steps[1:])
        for way, step in enumerate(board.steps):
            leaps = sum({source for each, source, _ in blocks.jumps if each == way})
            landings = sum({target for each, _, target in self.pushers.jumps if each == way})
            behind = shifted(self.pushers.straight[way], step)
            shift = (3 + way) * layout.length
            self._axes.append((step, shift, blocks.straight[way], leaps, behind, landings))
        self._terrains: dict[tuple[int, int], Terrain] = {}
        self._by_player: dict[tuple[int, int], Terrain] = {}

    def frozen(self, position: Position) -> int:
        """The blocks that hold each other in place for good, whatever line they are in."""
        stuck, planes, before = position.blocks, position.planes, 0
        while stuck != before:
            before = stuck
            for step, shift, straight, leaps, behind, landings in self._axes:
                able = stuck & planes >> shift
                # Lines grow backwards from the blocks that have room ahead.
                heads = lines = able & (straight & ~shifted(stuck, -step) | leaps)
                for _ in range(1, self.longest_line):
                    if not (heads := shifted(heads, -step) & able & straight & ~lines):
                        break
                    lines |= heads
                stuck ^= lines & (behind & ~shifted(stuck, step) | landings)
                if not stuck:
                    return 0
            self.board.budget.check()
        return stuck

    def terrain(self, walls: int, position: Position) -> "Terrain":
        """The board with more walls, as far as the player can have an effect on it."""
        terrain = self._by_player.get((walls, position.player))
        if terrain is None:
            terrain = self._by_player[walls, position.player] = self._from(
                1 << position.player, walls
            )
        # From a plate the player may get through a gate that counts as a wall here.
        return self._from(position.reach, walls) if position.reach & ~terrain.area else terrain

    def _from(self, area: int, walls: int) -> "Terrain":
        board, before = self.board, 0
        free = board.open_floor & ~walls
        while area != before:
            before = area = board.flood(area, area | free)
            for way in WAYS:
                area |= self.entered(area, way) & ~walls
            board.budget.check()
        board.budget.check(150 + board.bitboard_size)
        if (walls, area) not in self._terrains:
            self._terrains[walls, area] = Terrain(self, walls, area)
        return self._terrains[walls, area]

    def entered(self, area: int, way: int) -> int:
        """The cells that a pusher may step into that way."""
        cells = shifted(area & self.pushers.straight[way], self.board.steps[way])
        for each, source, target in self.pushers.jumps:
            if each == way and source & area:
                cells |= target
        return cells

    def _steps_of(self, sort: Sort) -> Steps:
        board, layout = self.board, self.board.layout
        lands = layout.floor & ~(sort.portals & ~self._coverable)
        straight = [
            shifted(lands & sort.enters[way], -step) & layout.inside if way in sort.ways else 0
            for way, step in enumerate(board.steps)
        ]
        jumps: list[tuple[int, int, int]] = []
        for cell, way in self._bends:
            if way in sort.ways:
                board.budget.check(2 * board.bitboard_size)
                portals = layout.path(sort, cell, way, 0)[:-1]
                ends = [each for each in portals if self._coverable >> each & 1]
                ends.append(layout.target(sort, cell, way, 0))
                jumps += ((way, 1 << cell, 1 << end) for end in ends if end != NOWHERE)
        # Nothing but the player at the start can be in a wall and leave it.
        ground = layout.floor | 1 << board.start.player
        return Steps([cells & ground for cells in straight], [j for j in jumps if j[1] & ground])


class Terrain:
    """Push distances among some walls."""

    def __init__(self, relaxation: Relaxation, walls: int, area: int) -> None:
        self.area = area
        self._relaxation = relaxation
        self._board = relaxation.board
        self._walls = walls
        self._pushed = [relaxation.entered(area, way) & ~walls for way in WAYS]
        self._steps = Memo(self._steps_of)
        self._rings = Memo(self._rings_of)
        # By a target's cell and then by a piece, the pushes that bring the piece there.
        self.goals: Memo[int, Table] = Memo(lambda cell: self._table(cell, is_goal=True))
        self.plates: Memo[int, Table] = Memo(lambda cell: self._table(cell, is_goal=False))
        self._board.budget.check(2000 + 6 * self._board.bitboard_size)

    def walk(self, reach: int, cell: int) -> int:
        """The steps from `reach` to a cell, through blocks."""
        rings = self._rings[0, cell]
        if not rings[-1] & reach:
            return NEVER
        return bisect_left(rings, True, key=lambda ring: bool(ring & reach))

    def _table(self, target: int, is_goal: bool) -> Table:
        board = self._board

        def pushes(piece: int) -> int:
            board.budget.memory += 70
            sort, cell = board.sort_of(piece), 1 << (piece & CELL)
            if not (sort.covers if is_goal else sort.presses) >> target & 1:
                return NEVER
            rings = self._rings[piece >> SORT_SHIFT & SORT, target]
            distance = bisect_left(rings, 1, key=cell.__and__)
            return distance if distance < len(rings) and distance <= piece >> MOVES_SHIFT else NEVER

        return Memo(pushes)

    def _steps_of(self, sort: int) -> Steps:
        straight, jumps = self._relaxation.steps[sort]
        sources = self._pushed if sort else [self.area] * 4
        return Steps(
            [cells & sources[way] for way, cells in enumerate(straight)],
            [(way, source, target) for way, source, target in jumps if source & sources[way]],
        )

    def _rings_of(self, key: tuple[int, int]) -> list[int]:
        """The cells that are at most 0, 1, 2, ... steps from a target."""
        sort, target = key
        (left, up, right, down), jumps = self._steps[sort]
        board, stride = self._board, self._board.layout.stride
        rings = [cells := 1 << target]
        while not cells & self._walls:
            grown = cells | cells << 1 & left | cells >> 1 & right
            grown |= cells << stride & up | cells >> stride & down
            for _, source, end in jumps:
                if end & cells:
                    grown |= source
            if grown == cells:
                break
            rings.append(cells := grown)
            if not len(rings) & 31:
                board.budget.check()
        board.work += 1 + len(rings) // 8
        board.budget.check(len(rings) * board.bitboard_size)
        return rings


def _either(sorts: list[Steps]) -> Steps:
    straight = [0] * 4
    for steps in sorts:
        straight = [mine | theirs for mine, theirs in zip(straight, steps.straight, strict=True)]
    return Steps(straight, list(dict.fromkeys(jump for steps in sorts for jump in steps.jumps)))
