"""The part of a board that is no entity: floor, the void outside, and walls that join up."""

from collections.abc import Callable, Iterator
from functools import lru_cache

from PIL import Image

from game.art.layout import TILE, frame_name, wall_name
from game.art.sheet import Sheet

FLOOR, WALL, VOID = 0, 1, 2
_HALF = TILE // 2
# For each quarter of a tile: its place, and its three neighbours among the nine cells round it.
_QUARTERS = (
    ((0, 0), (0, 1, 3)),
    ((_HALF, 0), (1, 2, 5)),
    ((0, _HALF), (3, 6, 7)),
    ((_HALF, _HALF), (5, 7, 8)),
)
_SIDES = (3, 1, 5, 7)


class Terrain:
    """A board's cells as floor, wall or void, drawn with autotiled walls."""

    def __init__(
        self, width: int, height: int, walls: bytes | bytearray, occupied: Callable[[int], object]
    ) -> None:
        self.width = width
        self.height = height
        self._stride = width + 2
        # A border of void spares every look at a neighbour a check of the edge.
        edge = bytes([VOID])
        rows = (edge + walls[y * width : (y + 1) * width] + edge for y in range(height))
        self._cells = bytearray(edge * self._stride + b"".join(rows) + edge * self._stride)
        self._find_void(occupied)

    def set(self, cell: int, is_wall: bool) -> None:
        y, x = divmod(cell, self.width)
        self._cells[(y + 1) * self._stride + x + 1] = WALL if is_wall else FLOOR

    def is_opaque(self, left: int, top: int, right: int, bottom: int) -> bool:
        """Whether no void is in or beside these cells, so that nothing shows through them."""
        if left < 0 or top < 0 or right >= self.width or bottom >= self.height:
            return False
        rows = range(top * self._stride, (bottom + 3) * self._stride, self._stride)
        return not any(VOID in self._cells[row + left : row + right + 3] for row in rows)

    def paint(self, sheet: Sheet, image: Image.Image, left: int = 0, top: int = 0) -> None:
        """Fill a clear `image` with the cells from column `left` and row `top`."""
        for x, y, tile in self.tiles(sheet, left, top, image.width // TILE, image.height // TILE):
            image.paste(tile, ((x - left) * TILE, (y - top) * TILE))

    def tiles(
        self, sheet: Sheet, left: int, top: int, columns: int, rows: int
    ) -> Iterator[tuple[int, int, Image.Image]]:
        cells, stride = bytes(self._cells), self._stride
        floors = (sheet.tile("floor"), sheet.tile("floor_2"))
        for y in range(top, min(top + rows, self.height)):
            for x in range(left, min(left + columns, self.width)):
                above = y * stride + x
                here, below = above + stride, above + 2 * stride
                if cells[here + 1] == FLOOR:
                    yield x, y, floors[(x + y) % 2]
                elif cells[here + 1] == WALL:
                    around = (
                        cells[above : above + 3] + cells[here : here + 3] + cells[below : below + 3]
                    )
                    yield x, y, _wall(sheet, around, (x + y) % 2)

    def plan(self) -> Image.Image:
        """A pixel for each cell, whose value is `FLOOR`, `WALL` or `VOID`."""
        padded = Image.frombytes("P", (self._stride, self.height + 2), bytes(self._cells))
        return padded.crop((1, 1, self.width + 1, self.height + 1))

    def _find_void(self, occupied: Callable[[int], object]) -> None:
        """Floor that reaches the edge and holds nothing is outside the level, and is not drawn."""
        cells, stride = self._cells, self._stride
        first, last = stride + 1, self.height * stride + self.width
        rim = (
            *range(first, first + self.width),
            *range(last, last - self.width, -1),
            *range(first, last + 1, stride),
            *range(last, first - 1, -stride),
        )
        inside: set[int] = set()
        for start in rim:
            if cells[start] != FLOOR or start in inside:
                continue
            region, seen = [start], {start}
            for place in region:
                y, x = divmod(place - first, stride)
                if place in inside or occupied(y * self.width + x):
                    inside |= seen
                    break
                for side in (place - 1, place + 1, place - stride, place + stride):
                    if cells[side] == FLOOR and side not in seen:
                        seen.add(side)
                        region.append(side)
            else:
                for place in region:
                    cells[place] = VOID


@lru_cache(maxsize=2048)
def _wall(sheet: Sheet, around: bytes, parity: int) -> Image.Image:
    """The wall in the middle of these nine cells. Where four walls meet, the gap is filled in."""
    joins = sum(1 << bit for bit, side in enumerate(_SIDES) if around[side] == WALL)
    tile = Image.new("RGBA", (TILE, TILE))
    for (x, y), neighbours in _QUARTERS:
        near = {around[neighbour] for neighbour in neighbours}
        wall = "wall_fill" if near == {WALL} else wall_name(joins)
        if parity and sheet.theme:
            wall = frame_name(wall, 1)
        floor = ("floor_2" if parity else "floor") if FLOOR in near or near == {WALL} else None
        tile.paste(_over_floor(sheet, wall, floor).crop((x, y, x + _HALF, y + _HALF)), (x, y))
    return tile


@lru_cache(maxsize=256)
def _over_floor(sheet: Sheet, wall: str, floor: str | None) -> Image.Image:
    return Image.alpha_composite(sheet.tile(floor), sheet.tile(wall)) if floor else sheet.tile(wall)
