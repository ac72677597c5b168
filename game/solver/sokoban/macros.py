"""Macro moves: everywhere that one crate can be taken while the others stay, found all at once.

The hard part is to know where the player can get round the crate. Walls and crates that touch,
if only at a corner, form an island. A crate parts two of its sides exactly when one island
touches it both ways round between them, and that can be worked out for every cell together.
"""

from typing import NamedTuple

from game.solver.sokoban.board import Board, Pushes, position_key


class Range(NamedTuple):
    """Where one crate can be taken, and what it would do to the floor there."""

    cells: int
    arrivals: tuple[int, int, int, int]  # By where the player ends, in the order of `Board.steps`.
    cuts: int  # It would part the floor.
    narrows: int  # It would part the cells around it, though there may be a long way round.
    clear: int  # It would touch nothing.


class Layout:
    """The islands of one position."""

    def __init__(self, board: Board, crates: int) -> None:
        self._board = board
        self._free = board.floor ^ crates
        self.islands = self._split(board.walls | crates)
        self._shores = self._pair_up(self.islands, 0, 0, 0, 0)

    def _split(self, solid: int) -> list[int]:
        board = self._board
        islands = []
        while solid:
            island = solid & board.outer_wall or solid & -solid
            islands.append(island := board.island(island, solid))
            solid ^= island
        return islands

    def _pair_up(
        self, islands: list[int], across: int, down: int, falling: int, rising: int
    ) -> tuple[int, int, int, int]:
        """Add the 2 x 2 squares that touch the same island as the next square in each direction."""
        stride = self._board.stride
        for island in islands:
            island |= island >> 1
            island |= island >> stride
            across |= island & island >> 1
            down |= island & island >> stride
            falling |= island & island >> stride + 1
            rising |= island & island >> stride - 1
        self._board.budget.check()
        return across, down, falling, rising

    def range_of(
        self, crate: int, reach: int, room: int, *, pulling: bool, until: int = 0
    ) -> Range:
        """Where `crate` can go within `room`. If it is not on the board, it may be many.

        The search stops short once it has come to a cell of `until`.
        """
        board, stride = self._board, self._board.stride
        board.work += 1
        free = self._free | crate
        across, down, falling, rising = self._shores
        if crate & ~self._free:
            for island in self.islands:
                if island & crate:
                    break
            rest = island ^ crate
            pieces = self._split(rest) if board.may_cut(crate.bit_length() - 1, free) else [rest]
            island |= island >> 1
            keep = ~(island | island >> stride)
            across, down, falling, rising = self._pair_up(
                pieces, across & keep, down & keep, falling & keep, rising & keep
            )
        top, bottom = across << stride + 1, across << 1
        left, right = down << stride + 1, down << stride
        falling <<= stride + 1
        rising <<= stride
        # Where the player can get from one side to another: west, north, east and south.
        wn, ne = free & ~(left | top | falling), free & ~(top | right | rising)
        es, sw = free & ~(right | bottom | falling), free & ~(bottom | left | rising)
        falling |= rising
        we, ns = free & ~(left | right | falling), free & ~(top | bottom | falling)

        open_w, open_n, open_e, open_s = free << 1, free << stride, free >> 1, free >> stride
        room &= free
        w, n = crate & reach << 1, crate & reach << stride
        e, s = crate & reach >> 1, crate & reach >> stride
        new_w, new_n = room & open_w & ~w, room & open_n & ~n
        new_e, new_s = room & open_e & ~e, room & open_s & ~s
        at_w = at_n = at_e = at_s = 0
        while True:
            if pulling:
                w, n, e, s = (
                    w >> 1 & new_w,
                    n >> stride & new_n,
                    e << 1 & new_e,
                    s << stride & new_s,
                )
            else:
                w, n, e, s = (
                    w << 1 & new_w,
                    n << stride & new_n,
                    e >> 1 & new_e,
                    s >> stride & new_s,
                )
            if not (w or n or e or s):
                break
            at_w |= w
            at_n |= n
            at_e |= e
            at_s |= s
            if until and (w | n | e | s) & until:
                break
            w, n, e, s = (
                (w | n & wn | e & we | s & sw) & new_w,
                (n | w & wn | e & ne | s & ns) & new_n,
                (e | w & we | n & ne | s & es) & new_e,
                (s | w & sw | n & ns | e & es) & new_s,
            )
            new_w ^= w
            new_n ^= n
            new_e ^= e
            new_s ^= s
            if board.is_huge:
                board.budget.check()
        cuts = (
            open_w & (open_n & ~wn | open_e & ~we | open_s & ~sw)
            | open_n & (open_e & ~ne | open_s & ~ns)
            | open_e & open_s & ~es
        )
        # Going clockwise round the crate, the sides at which a run of free cells ends.
        w, n = open_w & ~(open_n & open_n << 1), open_n & ~(open_e & open_n >> 1)
        e, s = open_e & ~(open_s & open_s >> 1), open_s & ~(open_w & open_s << 1)
        narrows = (w | n) & (e | s) | w & n | e & s
        cells = at_w | at_n | at_e | at_s
        return Range(cells, (at_w, at_n, at_e, at_s), cuts, narrows, open_w & ~(w | n | e | s))


def route(
    board: Board, crates: int, reach: int, old: int, new: int, end: int
) -> tuple[Pushes, int]:
    """The fewest pushes that take a crate from `old` to `new` and let the player walk to `end`.

    Also where the player can walk after them.
    """
    floor = board.floor ^ crates | 1 << old
    waiting: list[tuple[int, int, Pushes]] = [(old, reach, [])]
    seen = set()
    for cell, reach, pushes in waiting:
        board.budget.check()
        for _, to in sorted(board.pushes(1 << cell, reach, floor), key=lambda push: push[1] != new):
            walk = board.reach_after(reach, floor ^ 1 << to, cell, to)
            if to == new and walk >> end & 1:
                return [*pushes, (cell, to)], walk
            if (key := position_key(to, walk)) not in seen:
                seen.add(key)
                waiting.append((to, walk, [*pushes, (cell, to)]))
    raise AssertionError("a search made a move that cannot be played")
