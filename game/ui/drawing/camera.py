"""Which part of a board is shown in a rectangle of the window, and how large."""

import math
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import contextmanager

import arcade

from game.art.layout import TILE

Point = tuple[float, float]

# Screen pixels to a cell. From `TILE` up each is a whole multiple of it, so pixels stay crisp.
_SIZES = (TILE // 4, TILE // 2, *range(TILE, 25 * TILE, TILE))
_FEWEST_CELLS_ACROSS = 7  # A tiny board is not blown up to fill the window,
_FEWEST_CELLS_IN_PLAY = 6  # though in play it comes nearer.
_LARGEST_STRETCHED = 4 * TILE
_WORTH_STRETCHING = 1.125
_CELLS_WHEN_FOLLOWING = 20
_MOST_CELLS_IN_VIEW = 45_000
_EDGE_MARGIN = 0.5  # Cells of void to be seen past the edge of a board that scrolls.
_FOLLOW_RATE = 8.0


def fitting_cell_size(columns: int, rows: int, width: float, height: float) -> int:
    """The largest crisp size at which a whole board fits in these pixels, or 0 if none does."""
    room = min(width / columns, height / rows)
    comfortable = max(TILE, min(width, height) / _FEWEST_CELLS_ACROSS)
    return int(min(room, comfortable) // TILE) * TILE


def filling_cell_size(columns: int, rows: int, width: float, height: float) -> int:
    """As `fitting_cell_size`, or any whole number of pixels where that would waste much room.

    A board of such a size is drawn through `stretch.evenly`.
    """
    comfortable = max(TILE, min(width, height) / _FEWEST_CELLS_IN_PLAY)
    room = int(min(width / columns, height / rows, comfortable))
    crisp = room // TILE * TILE
    return room if 0 < crisp <= _LARGEST_STRETCHED and room >= crisp * _WORTH_STRETCHING else crisp


class Camera:
    """Pan and zoom. A board point is in cells, y down, with (0, 0) the first cell's centre."""

    def __init__(self, width: int, height: int, fills: bool = False) -> None:
        self.width = width
        self.height = height
        self.smooth = True
        self.is_hurried = False  # Then speed matters more than even pixels.
        self._fills = fills
        self._chosen_size: int | None = None
        self._centre: Point = ((width - 1) / 2, (height - 1) / 2)
        self._followed: Point | None = None
        self._roaming = False
        self._rect = arcade.get_window().rect
        self._settle()

    @property
    def rect(self) -> arcade.Rect:
        return self._rect

    @rect.setter
    def rect(self, rect: arcade.Rect) -> None:
        if rect != self._rect:
            self._rect = rect
            if self._followed and not self._roaming:
                self._centre = self._followed
            self._settle()

    def fill(self, rect: arcade.Rect) -> None:
        """Show the board in `rect`, as large as `filling_cell_size` allows."""
        self._fills, self.rect = True, rect
        self._settle()

    @property
    def is_stretched(self) -> bool:
        """Whether a tile's pixel covers no whole number of the screen's."""
        return self._pixels > TILE and self._pixels % TILE != 0

    def follow(self, point: Point, seconds: float) -> None:
        """Keep a point in view. After a pan the camera stays put until the point moves."""
        first, self._roaming = self._followed is None, self._roaming and point == self._followed
        self._followed = point
        if self._roaming or self._shows_all:
            return
        far = math.dist(point, self._centre) * self.cell_size > max(self._rect.size)
        share = 1 if first or far or not self.smooth else 1 - math.exp(-_FOLLOW_RATE * seconds)
        x, y = self._centre
        self._move_to((x + (point[0] - x) * share, y + (point[1] - y) * share))

    def zoom_by(self, steps: int, around: Point | None = None) -> None:
        """Zoom in (or out, if negative), keeping the window point `around` over the same cell."""
        if not steps:
            return
        place = bisect_left(_SIZES, self._pixels) + int(steps)
        place -= steps > 0 and self._pixels not in _SIZES
        before = self.board_point(*around) if around else None
        self._chosen_size = _SIZES[max(0, min(place, len(_SIZES) - 1))]
        if not around and self._followed and not self._roaming:
            self._centre = self._followed
        self._settle()
        if around and before:
            x, y = self.window_point(before)
            self.pan(around[0] - x, around[1] - y)

    def pan(self, dx: float, dy: float) -> None:
        """Drag the board by this many window units."""
        x, y = self._centre
        self._roaming = True
        self._move_to((x - dx / self.cell_size, y + dy / self.cell_size))

    def look_at(self, cell: int) -> None:
        self._roaming = True
        self._move_to(self.point_of(cell))

    def reset(self) -> None:
        self._chosen_size, self._roaming = None, False
        self._centre = self._followed or self._centre
        self._settle()

    def point_of(self, cell: int) -> Point:
        return cell % self.width, cell // self.width

    def window_point(self, point: Point) -> Point:
        left, top = self.corner
        return left + (point[0] + 0.5) * self.cell_size, top - (point[1] + 0.5) * self.cell_size

    def board_point(self, x: float, y: float) -> Point:
        left, top = self.corner
        return (x - left) / self.cell_size - 0.5, (top - y) / self.cell_size - 0.5

    def cell_at(self, x: float, y: float) -> int | None:
        column, row = (math.floor(value + 0.5) for value in self.board_point(x, y))
        on_board = 0 <= column < self.width and 0 <= row < self.height
        return row * self.width + column if on_board and self._rect.point_in_rect((x, y)) else None

    def cell_centre(self, cell: int) -> Point:
        return self.window_point(self.point_of(cell))

    def cell_rect(self, cell: int) -> arcade.Rect:
        return arcade.XYWH(*self.cell_centre(cell), self.cell_size, self.cell_size)

    def board_rect(self) -> arcade.Rect:
        """The part of `rect` that the board covers."""
        (left, top), rect = self.corner, self._rect
        right, bottom = left + self.width * self.cell_size, top - self.height * self.cell_size
        left, bottom = max(left, rect.left), max(bottom, rect.bottom)
        right, top = min(right, rect.right), min(top, rect.top)
        return arcade.LRBT(left, max(left, right), bottom, max(bottom, top))

    def visible(self, margin: int = 0) -> tuple[range, range]:
        """The columns and rows in view, and `margin` more on each side."""
        left, top = self.board_point(self._rect.left, self._rect.top)
        right, bottom = self.board_point(self._rect.right, self._rect.bottom)
        columns = _span(left - margin, right + margin, self.width)
        rows = _span(top - margin, bottom + margin, self.height)
        return columns, rows

    def visible_cells(self) -> Iterator[int]:
        columns, rows = self.visible()
        return (y * self.width + x for y in rows for x in columns)

    def _settle(self) -> None:
        """Choose the zoom for the present rectangle."""
        self._ratio = arcade.get_window().get_pixel_ratio()
        across, down = (max(1, side * self._ratio) for side in self._rect.size)
        fit = filling_cell_size if self._fills else fitting_cell_size
        fitting = fit(self.width, self.height, across, down)
        following = max(1, round(min(across, down) / _CELLS_WHEN_FOLLOWING / TILE)) * TILE
        least = fitting or next(
            size
            for size in _SIZES
            if min(self.width, across / size) * min(self.height, down / size) <= _MOST_CELLS_IN_VIEW
        )
        wanted = self._chosen_size or fitting or following
        self._pixels = min(max(wanted, min(least, TILE)), _SIZES[-1])
        self.cell_size = self._pixels / self._ratio
        self._shows_all = self.width * self._pixels <= across and self.height * self._pixels <= down
        self._move_to(self._centre)

    def _move_to(self, centre: Point) -> None:
        rect, size = self._rect, self.cell_size
        x = _kept_in_view(centre[0], self.width, rect.width / size)
        y = _kept_in_view(centre[1], self.height, rect.height / size)
        self._centre = (x, y)
        # The board's top left corner in the window, on a whole pixel.
        self.corner: Point = (
            round((rect.x - (x + 0.5) * size) * self._ratio) / self._ratio,
            round((rect.y + (y + 0.5) * size) * self._ratio) / self._ratio,
        )

    @contextmanager
    def posed(self, cell_size: int, corner: Point, rect: arcade.Rect) -> Iterator[None]:
        """Show the same board somewhere else for a moment, such as in a texture."""
        before = self.cell_size, self.corner, self._rect
        self.cell_size, self.corner, self._rect = cell_size, corner, rect
        try:
            yield
        finally:
            self.cell_size, self.corner, self._rect = before


def _kept_in_view(centre: float, cells: int, room: float) -> float:
    if cells <= room:
        return (cells - 1) / 2
    nearest = room / 2 - 0.5 - _EDGE_MARGIN
    return max(nearest, min(centre, cells - 1 - nearest))


def _span(low: float, high: float, cells: int) -> range:
    return range(max(0, math.floor(low + 0.5)), min(cells, math.ceil(high + 0.5)))
