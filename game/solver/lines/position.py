"""Blocks, positions and pushes, as the searches hold them."""

from collections.abc import Callable, Generator
from typing import NamedTuple, TypeAlias

# A piece is a block as one number: its cell, the index of its sort, and the moves left in it.
CELL, SORT_SHIFT, SORT, MOVES_SHIFT = 0x3FFF, 14, 0x3F, 20
ENDLESS = 1 << 14
Line: TypeAlias = list[tuple[int, int]]  # Each piece that a push moves, before and after.
Push: TypeAlias = tuple[int, int, int, Line]  # The player's cell, way and next cell, and the line.
Trail: TypeAlias = "tuple[Trail, Push] | None"  # Newest first.
Search = Generator[None, None, str | None]  # It yields often, and returns the moves of a win.
Share = Callable[["Position", Trail], None]  # Gives a promising position to another search.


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
