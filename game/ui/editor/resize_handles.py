"""The handles on a board's four edges, which resize it when dragged."""

from arcade.types import LRBT, XYWH, Rect

from game.art import palette
from game.editor.resizing import Growth
from game.formats.limits import MAX_SIDE
from game.ui.drawing.camera import Camera, Point
from game.ui.drawing.painter import painter

THICKNESS = 3  # In UI units.
_LENGTH = 22
_REACH = 9
_OUTWARD = {"left": (-1, 0), "top": (0, 1), "right": (1, 0), "bottom": (0, -1)}


class ResizeHandles:
    """The four handles, and the drag of one that is under way."""

    side: str | None = None  # The one under the pointer, or being dragged.
    growth: Growth | None = None  # During a drag.
    _start: Point = (0, 0)

    def hover(self, camera: Camera, scale: int, pixel: Point) -> None:
        areas = {side: _handle(camera, side, scale, _REACH) for side in _OUTWARD}
        near = (side for side, area in areas.items() if area.point_in_rect(pixel))
        self.side = next(near, None) if camera.cell_at(*pixel) is None else None

    def press(self, pixel: Point) -> None:
        self._start, self.growth = pixel, Growth()

    def drag(self, camera: Camera, pixel: Point) -> None:
        if self.side:
            dx, dy = _OUTWARD[self.side]
            distance = (pixel[0] - self._start[0]) * dx + (pixel[1] - self._start[1]) * dy
            length = camera.width if dx else camera.height
            cells = max(1 - length, min(round(distance / camera.cell_size), MAX_SIDE - length))
            self.growth = Growth(**{self.side: cells})

    def draw(self, camera: Camera, scale: int) -> None:
        for side in _OUTWARD:
            colour = palette.ACCENT if side == self.side else palette.TEXT_FAINT
            painter().rect(*_handle(camera, side, scale, THICKNESS).lbwh, colour)
        if self.growth is not None:
            painter().frame(_outline(camera, self.growth).lbwh, palette.ACCENT, scale)


def _outline(camera: Camera, growth: Growth) -> Rect:
    (left, top), size = camera.corner, camera.cell_size
    right = left + (camera.width + growth.right) * size
    bottom = top - (camera.height + growth.bottom) * size
    return LRBT(left - growth.left * size, right, bottom, top + growth.top * size)


def _handle(camera: Camera, side: str, scale: int, thickness: int) -> Rect:
    """Just outside the edge, in the middle of the part of it that is in view."""
    board, seen, (dx, dy) = _outline(camera, Growth()), camera.board_rect(), _OUTWARD[side]
    across, along = thickness * scale, _LENGTH * scale
    if dx:
        return XYWH(board.x + dx * (board.width + across) / 2, int(seen.y), across, along)
    return XYWH(int(seen.x), board.y + dy * (board.height + across) / 2, along, across)
