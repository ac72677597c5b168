"""How things could move if other blocks were only ever a help. It never rules out a real move."""

from game.solver.lines.board import Board
from game.solver.lines.layout import NOWHERE, WAYS, Sort, shifted
from game.solver.lines.position import Position
from game.solver.lines.terrain import Steps, Terrain


class Relaxation:
    """The steps of each sort with every gate open, and the blocks that will never take one."""

    def __init__(self, board: Board) -> None:
        self._board = board
        layout = board.layout
        self._bends = layout.bends()
        self._coverable = board.start.blocks & board.portals
        for sort in layout.sorts[1:]:
            for cell, way in self._bends:
                board.budget.check()
                if (target := layout.target(sort, cell, way, 0)) in layout.exits:
                    self._coverable |= 1 << target
        self._steps = [self._steps_of(sort) for sort in layout.sorts]
        weights = sorted(board.sort_of(piece).weight for piece in board.start.pieces)
        self.longest_line, load = 0, 0
        for weight in weights:
            load += weight
            self.longest_line += load <= layout.strength
        # Whatever may come up behind a block: the player, or the rest of a line.
        self._pushers = _either(self._steps if self.longest_line > 1 else self._steps[:1])
        self._leaps = [[jump for jump in self._pushers.jumps if jump[0] == way] for way in WAYS]
        blocks = _either(self._steps[1:])
        self._ways = [
            (way, step, (3 + way) * layout.length, blocks.straight[way], leaps)
            for way, step in enumerate(board.steps)
            for leaps in [sum({source for each, source, _ in blocks.jumps if each == way})]
        ]
        self._terrains: dict[tuple[int, int], Terrain] = {}
        self._by_player: dict[tuple[int, int], Terrain] = {}

    def frozen(self, position: Position) -> int:
        """The blocks that stay in place for good, whatever line they are in.

        The player's ground grows over each block that some line from it could move.
        """
        board, planes = self._board, position.planes
        stuck, area, is_whole = position.blocks, position.reach, False
        while True:
            before = stuck
            for way, step, shift, straight, leaps in self._ways:
                able = stuck & planes >> shift
                # Lines grow backwards from the blocks that have room ahead.
                heads = lines = able & (straight & ~shifted(stuck, -step) | leaps)
                for _ in range(1, self.longest_line):
                    if not (heads := shifted(heads, -step) & able & straight & ~lines):
                        break
                    lines |= heads
                if loose := lines and lines & self.entered(area, way):
                    stuck ^= loose
                    area |= loose
                    if not stuck:
                        return 0
            board.work += 0.2
            if stuck == before and is_whole:
                return stuck
            board.budget.check()
            is_whole = stuck == before
            if is_whole and area == (area := self._area(area, stuck)):
                return stuck
            area = board.flood(area, area | board.open_floor & ~stuck)

    def terrain(self, walls: int, position: Position) -> Terrain:
        """The board with more walls, as far as the player can have an effect on it."""
        terrain = self._by_player.get(key := (walls, position.player))
        if terrain is None:
            terrain = self._by_player[key] = self.terrain_around(1 << position.player, walls)
        # From a plate the player may get through a gate that counts as a wall here.
        is_whole = not position.reach & ~terrain.area
        return terrain if is_whole else self.terrain_around(position.reach, walls)

    def terrain_around(self, cells: int, walls: int) -> Terrain:
        board, area = self._board, self._area(cells, walls)
        board.budget.check(150 + board.bitboard_size)
        if (walls, area) not in self._terrains:
            pushed = [self.entered(area, way) & ~walls for way in WAYS]
            self._terrains[walls, area] = Terrain(board, self._steps, walls, area, pushed)
        return self._terrains[walls, area]

    def entered(self, area: int, way: int) -> int:
        """The cells that a pusher may step into that way."""
        cells = shifted(area & self._pushers.straight[way], self._board.steps[way])
        for _, source, target in self._leaps[way]:
            if source & area:
                cells |= target
        return cells

    def _area(self, area: int, walls: int) -> int:
        """Everywhere that the player or a line may get to from an area."""
        board, before = self._board, 0
        free = board.open_floor & ~walls
        while area != before:
            before = area = board.flood(area, area | free)
            for way in WAYS:
                area |= self.entered(area, way) & ~walls
            board.work += 0.2
            board.budget.check()
        return area

    def _steps_of(self, sort: Sort) -> Steps:
        board, layout = self._board, self._board.layout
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


def _either(sorts: list[Steps]) -> Steps:
    straight = [0] * 4
    for steps in sorts:
        straight = [mine | theirs for mine, theirs in zip(straight, steps.straight, strict=True)]
    return Steps(straight, list(dict.fromkeys(jump for steps in sorts for jump in steps.jumps)))
