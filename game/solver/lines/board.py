"""The moves of a position: where the player can walk, and what each push does."""

from collections.abc import Callable, Generator, Iterator
from typing import NamedTuple, TypeAlias, TypeVar

from game.solver.budget import Budget
from game.solver.lines.layout import NOWHERE, WAYS, Layout, Sort, shifted
from game.solver.sokoban.board import cells_of

K = TypeVar("K")
V = TypeVar("V")

# A piece is a block as one number: its cell, the index of its sort, and the moves left in it.
CELL, SORT_SHIFT, SORT, MOVES_SHIFT = 0x3FFF, 14, 0x3F, 20
ENDLESS = 1 << 14
_STEPS_BETWEEN_CHECKS = range(64)
_HUGE = 1024  # Cells.
Line: TypeAlias = list[tuple[int, int]]  # Each piece that a push moves, before and after.
Push: TypeAlias = tuple[int, int, int, Line]  # The player's cell, way and next cell, and the line.
Trail: TypeAlias = "tuple[Trail, Push] | None"  # Newest first.
Search = Generator[None, None, str | None]  # It yields often, and returns the moves of a win.
Share = Callable[["Position", Trail], None]  # Gives a promising position to another search.


class Memo(dict[K, V]):
    """A table that fills itself. A hit costs far less than a call of a cached function."""

    def __init__(self, work_out: Callable[[K], V]) -> None:
        self._work_out = work_out

    def __missing__(self, key: K) -> V:
        value = self[key] = self._work_out(key)
        return value


class Position(NamedTuple):
    """The blocks and the player. The bitboards follow from those."""

    pieces: tuple[int, ...]  # In order.
    player: int
    planes: int  # The sum of the pieces' `Board.planes`.
    blocks: int
    uncovered: int  # The goals that no block covers.
    pressed: int  # The plates that blocks press.
    shut: int  # The gates that are shut unless the player has a part in it.
    reach: int


def piece_of(cell: int, sort: int, moves: int | None) -> int:
    return cell | sort << SORT_SHIFT | (ENDLESS if moves is None else moves) << MOVES_SHIFT


def unwound(trail: Trail) -> list[Push]:
    pushes = []
    while trail:
        trail, push = trail
        pushes.append(push)
    return pushes[::-1]


class Board:
    """The rules, for one layout. A gate is open just while it is worked or has a body in it."""

    def __init__(
        self, layout: Layout, pieces: list[int], player: int, budget: Budget, is_push_due: bool
    ) -> None:
        self.layout = layout
        self.budget = budget
        self.is_push_due = is_push_due  # Then the start wins only if a push leads back to it.
        self.work = 0.0  # In units of about 50 microseconds.
        self.steps = layout.steps
        self.walker = walker = layout.sorts[0]
        self.gates = sum(channel.gates for channel in layout.channels)
        self.portals = sum(1 << cell for cell in layout.exits)
        self.bitboard_size = 32 + layout.length // 7
        self.position_size = 500 + 8 * len(pieces) + 12 * self.bitboard_size
        self.planes = Memo(self._planes)
        self.targets: Memo[int, Memo[int, int]] = Memo(self._targets_with)
        self._ring = 7 | 5 << layout.stride | 7 << 2 * layout.stride
        self._cuts = Memo(self._cuts_ring)
        self._jumps = Memo(self._jumps_with)
        left, up, right, down = walker.enters
        self.open_floor = layout.floor & left & up & right & down & ~walker.portals
        self.start = self.position(
            tuple(sorted(pieces)), player, sum(self.planes[p] for p in pieces)
        )

    def sort_of(self, piece: int) -> Sort:
        return self.layout.sorts[piece >> SORT_SHIFT & SORT]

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

    def shut(self, pressed: int) -> int:
        return sum(gates for plates, gates in self.layout.channels if plates & ~pressed)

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

    def spell(self, trail: Trail) -> str:
        """The pushes as moves, joined by the shortest walks, and the walk to the last goal."""
        position, moves = self.start, list[str]()
        for push in unwound(trail):
            moves += self._walk(position, push[0]), "LURD"[push[1]]
            position = self.after(position, push)
        if position.uncovered:
            moves.append(self._walk(position, position.uncovered.bit_length() - 1))
        return "".join(moves)

    def flood(self, seed: int, free: int) -> int:
        """The cells of `free` that are joined to `seed`, which must lie within it."""
        stride = self.layout.stride
        while True:
            for _ in _STEPS_BETWEEN_CHECKS:
                # The addition's carry runs along a whole row at once.
                grown = (seed | (free + seed) ^ free | seed >> 1) & free
                grown = (grown | grown << stride | grown >> stride) & free
                if grown == seed:
                    return seed
                seed = grown
            self.budget.check()

    def around(self, cells: int) -> int:
        stride = self.layout.stride
        return cells << 1 | cells >> 1 | cells << stride | cells >> stride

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

    def _cuts_ring(self, ring: int) -> bool:
        sides = ring & (0b101 << self.layout.stride | 2 | 2 << 2 * self.layout.stride)
        return bool(sides & ~self.flood(sides & -sides, ring))

    def reach(self, player: int, blocks: int, pressed: int, shut: int) -> int:
        free = self.open_floor & ~(blocks | shut)
        reach, fresh = 0, 1 << player
        self.work += 0.2
        while True:
            reach = self.flood(reach | fresh, free | reach | fresh)
            if not (fresh := self._jumped(reach, blocks, pressed, shut) & ~reach):
                return reach
            self.budget.check()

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

    def _lets_in(self, pressed: int, shut: int, stand: int, cell: int) -> bool:
        """Whether no gate is shut on `cell` while the player is on `stand`."""
        if cell == stand or not shut >> cell & 1:
            return True
        return not self.shut(pressed | 1 << stand & self.walker.presses) >> cell & 1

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

    def _planes(self, piece: int) -> int:
        """Bitboards end to end: its cell, if it covers, if it presses, and if it goes each way."""
        sort, cell = self.sort_of(piece), 1 << (piece & CELL)
        ways = sort.ways if piece >> MOVES_SHIFT else ()
        planes = [
            cell,
            cell & sort.covers,
            cell & sort.presses,
            *(cell * (w in ways) for w in WAYS),
        ]
        self.budget.check(7 * self.bitboard_size)
        return sum(plane << index * self.layout.length for index, plane in enumerate(planes))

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
