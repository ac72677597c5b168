"""Where the player can walk among blocks, gates and portals."""

from collections.abc import Iterator

from game.solver.bitboards import Bitboards
from game.solver.budget import Budget
from game.solver.lines.layout import NOWHERE, WAYS, Layout, Sort
from game.solver.lines.memo import Memo
from game.solver.lines.position import CELL, ENDLESS, MOVES_SHIFT, SORT, SORT_SHIFT, Position
from game.solver.sokoban.board import cells_of

_HUGE = 1024  # Cells.


class Floor(Bitboards):
    """Single steps and walks. A gate is open just while it is worked or has a body in it."""

    def __init__(self, layout: Layout, budget: Budget) -> None:
        super().__init__(layout.stride, budget)
        self.layout = layout
        self.work = 0.0  # In units of about 50 microseconds.
        self.steps = layout.steps
        self.walker = walker = layout.sorts[0]
        self.gates = sum(channel.gates for channel in layout.channels)
        self.portals = sum(1 << cell for cell in layout.exits)
        self.bitboard_size = 32 + layout.length // 7
        self.targets: Memo[int, Memo[int, int]] = Memo(self._targets_with)
        self._ring = 7 | 5 << layout.stride | 7 << 2 * layout.stride
        self._cuts = Memo(self._cuts_ring)
        self._jumps = Memo(self._jumps_with)
        left, up, right, down = walker.enters
        self.open_floor = layout.floor & left & up & right & down & ~walker.portals

    def sort_of(self, piece: int) -> Sort:
        return self.layout.sorts[piece >> SORT_SHIFT & SORT]

    def shut(self, pressed: int) -> int:
        return sum(gates for plates, gates in self.layout.channels if plates & ~pressed)

    def count_parts(self, cells: int) -> int:
        parts = 0
        while cells:
            cells ^= self.flood(cells & -cells, cells)
            parts += 1
            self.work += 0.04
            self.budget.check()
        return parts

    def cuts(self, floor: int, cell: int) -> bool:
        """Whether a block on `cell` parts the floor next to it."""
        return self._cuts[floor >> cell - self.layout.stride - 1 & self._ring]

    def reach(self, player: int, blocks: int, pressed: int, shut: int) -> int:
        free = self.open_floor & ~(blocks | shut)
        reach, fresh = 0, 1 << player
        self.work += 0.2
        while True:
            reach = self.flood(reach | fresh, free | reach | fresh)
            if not (fresh := self._jumped(reach, blocks, pressed, shut) & ~reach):
                return reach
            self.budget.check()

    def walks(self, position: Position) -> Iterator[int]:
        """The cells that are 0, 1, 2, ... steps from the player."""
        stride, blocks = self.layout.stride, position.blocks
        free = self.open_floor & ~(blocks | position.shut)
        ring = seen = 1 << position.player
        while ring:
            yield ring
            jumped = self._jumped(ring, blocks, position.pressed, position.shut)
            ring = (ring << 1 | ring >> 1 | ring << stride | ring >> stride) & free | jumped
            ring &= ~seen
            seen |= ring
            if seen.bit_length() > _HUGE:
                self.budget.check()

    def _walk(self, position: Position, cell: int) -> str:
        rings = []
        for ring in self.walks(position):
            if ring >> cell & 1:
                break
            rings.append(ring)
        targets, letters = self.targets[position.blocks & self.portals], []
        for ring in reversed(rings):
            self.budget.check()
            cell, way = next(
                (before, way)
                for before in cells_of(ring)
                for way in WAYS
                if targets[before << 2 | way] == cell
                and self._lets_in(position.pressed, position.shut, before, cell)
            )
            letters.append("lurd"[way])
        return "".join(reversed(letters))

    def _lets_in(self, pressed: int, shut: int, stand: int, cell: int) -> bool:
        """Whether no gate is shut on `cell` while the player is on `stand`."""
        if cell == stand or not shut >> cell & 1:
            return True
        return not self.shut(pressed | 1 << stand & self.walker.presses) >> cell & 1

    def _cuts_ring(self, ring: int) -> bool:
        sides = ring & (0b101 << self.layout.stride | 2 | 2 << 2 * self.layout.stride)
        return bool(sides & ~self.flood(sides & -sides, ring))

    def _jumped(self, cells: int, blocks: int, pressed: int, shut: int) -> int:
        """Where the steps from `cells` lead that are more than a step onto open floor."""
        found = 0
        for sources, target, _ in self._jumps[blocks & self.portals]:
            if not sources & cells or target & blocks:
                continue
            plates = cells_of(sources & cells & self.walker.presses) if target & shut else None
            if plates is None or any(not target & self.shut(pressed | 1 << p) for p in plates):
                found |= target
        return found

    def _targets_with(self, covered: int) -> Memo[int, int]:
        """For a piece or the player's cell, with a way as one number, the same after that step."""

        def target(step: int) -> int:
            piece, way = divmod(step, 4)
            sort, cell, moves = self.sort_of(piece), piece & CELL, piece >> MOVES_SHIFT
            self.budget.check(100)
            if way not in sort.ways or not (moves or piece == cell):
                return NOWHERE
            if (end := self.layout.target(sort, cell, way, covered)) == NOWHERE:
                return NOWHERE
            return piece - cell + end - ((0 < moves < ENDLESS) << MOVES_SHIFT)

        return Memo(target)

    def _jumps_with(self, covered: int) -> list[tuple[int, int, list[tuple[int, int]]]]:
        """The player's steps that a flood misses: their sources, target, and cells and ways."""
        layout = self.layout
        odd = cells_of(layout.floor & ~self.open_floor)
        steps = [*layout.bends(), *((cell - self.steps[way], way) for cell in odd for way in WAYS)]
        steps += ((plate, way) for plate in cells_of(self.walker.presses) for way in WAYS)
        by_target: dict[int, list[tuple[int, int]]] = {}
        for cell, way in dict.fromkeys(steps):
            if layout.inside >> cell & 1:
                target = self.targets[covered][cell << 2 | way]
                is_plain = target == cell + self.steps[way] and (
                    (self.open_floor & ~self.gates) >> target & 1
                )
                if target != NOWHERE and not is_plain:
                    by_target.setdefault(target, []).append((cell, way))
        self.budget.check(len(by_target) * 2 * self.bitboard_size)
        return [
            (sum({1 << cell for cell, _ in steps}), 1 << target, steps)
            for target, steps in by_target.items()
        ]
