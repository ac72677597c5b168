"""Marks over the cells of a board: highlights, arrows and paths. They last for one frame."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise

from components.values import OFFSET, Direction
from game.art import font
from game.art.layout import TILE
from game.art.palette import INK, Colour
from game.ui.drawing.camera import Camera
from game.ui.drawing.painter import Area, painter


class Overlay:
    """Draws marks by cell, at the camera's zoom."""

    def __init__(self, camera: Camera) -> None:
        self._camera = camera

    @property
    def _pixel(self) -> float:
        """The size of one of a tile's pixels."""
        return max(1, self._camera.cell_size / TILE)

    def fill(self, cell: int, colour: Colour) -> None:
        painter().rect(*self._camera.cell_rect(cell).lbwh, colour)

    def outline(self, cell: int, colour: Colour) -> None:
        painter().frame(self._camera.cell_rect(cell).lbwh, colour, self._pixel)

    def dot(self, cell: int, colour: Colour) -> None:
        (x, y), pixel = self._camera.cell_centre(cell), self._pixel
        painter().rect(x - 2 * pixel, y - 2 * pixel, 4 * pixel, 4 * pixel, colour)

    def arrow(self, cell: int, direction: Direction, colour: Colour) -> None:
        """An arrowhead on that side of the cell."""
        painter().rects(_arrowhead(*self._camera.cell_centre(cell), direction, self._pixel), colour)

    def path(self, cells: Iterable[int], colour: Colour) -> None:
        """A line through cells, broken where it wraps or goes through a portal."""
        width, centre = self._camera.width, self._camera.cell_centre
        for start, end in pairwise(cells):
            if abs(start % width - end % width) + abs(start // width - end // width) == 1:
                painter().line(*centre(start), *centre(end), colour, self._pixel)

    def label(self, cell: int, text: str, colour: Colour) -> None:
        """A few words on a tag at the top of the cell."""
        (x, y), pixel = self._camera.cell_centre(cell), max(2, self._pixel // 2)
        width, y = (font.width(text) + 4) * pixel, y + self._camera.cell_size // 2 - 3 * pixel
        painter().rect(x - width // 2, y, width, font.LINE_HEIGHT * pixel, colour)
        painter().text(text, x, y, INK, pixel, "center")

    def grid(self, colour: Colour) -> None:
        camera = self._camera
        (columns, rows), (left, top), size = camera.visible(), camera.corner, camera.cell_size
        (x, y, width, height), draw = camera.board_rect().lbwh, painter().rect
        for column in range(columns.start, columns.stop + 1):
            draw(left + column * size, y, 1, height, colour)
        for row in range(rows.start, rows.stop + 1):
            draw(x, top - row * size, width, 1, colour)


@lru_cache(maxsize=256)
def _arrowhead(x: float, y: float, direction: Direction, pixel: float) -> tuple[Area, ...]:
    (dx, dy), rows = OFFSET[direction], []
    for row in range(4):
        reach, breadth = (6.5 + row) * pixel, (8 - 2 * row) * pixel
        width, height = (pixel, breadth) if dx else (breadth, pixel)
        rows.append((x + dx * reach - width / 2, y - dy * reach - height / 2, width, height))
    return tuple(rows)
