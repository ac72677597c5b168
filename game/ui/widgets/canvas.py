"""Drawing in UI units: whole font pixels, measured from the top left of the window."""

from contextlib import AbstractContextManager
from dataclasses import replace
from functools import lru_cache

from arcade.types import LBWH, Rect
from PIL.Image import Image

from game.art import font
from game.art.palette import BACKGROUND, BORDER, PANEL, TEXT, WHITE, Colour, faded
from game.ui.drawing.painter import Align, painter
from game.ui.input.events import Pointer
from game.ui.widgets.box import Box

__all__ = ["LINE", "Align", "Box", "Canvas", "text_width", "wrapped"]

LINE = font.LINE_HEIGHT
text_width = lru_cache(maxsize=2048)(font.width)
_shortened = lru_cache(maxsize=512)(font.ellipsis)


@lru_cache(maxsize=512)
def wrapped(text: str, width: int, max_lines: int | None = None) -> tuple[str, ...]:
    return tuple(font.wrap(text, max(width, LINE), max_lines)) if text else ()


class Canvas:
    """Draws on the window, at a whole-number scale that leaves at least 400 x 300 units."""

    def __init__(self, width: int, height: int, scale: int | None = None) -> None:
        self.scale = scale or max(1, min(width // 400, max(2, height // 330), height // 300))
        self.box = Box(0, 0, width // self.scale, height // self.scale)
        self._size = width, height
        self._painter = painter()

    def dense(self) -> "Canvas":
        """The same window at about half the scale, for tools that have much to show."""
        return Canvas(*self._size, scale=(self.scale + 1) // 2)

    def rect(self, box: Box) -> Rect:
        return LBWH(*self._pixels(box))

    def box_of(self, rect: Rect) -> Box:
        x, y = self.point((rect.left, rect.top - 1))
        return Box(x, y, int(rect.width) // self.scale, int(rect.height) // self.scale)

    def point(self, pixel: tuple[float, float]) -> tuple[int, int]:
        return int(pixel[0] // self.scale), int((self._size[1] - 1 - pixel[1]) // self.scale)

    def locate(self, pointer: Pointer) -> Pointer:
        """The same event in this canvas's units."""
        x, y = self.point(pointer.pixel)
        return replace(pointer, x=x, y=y)

    def text(
        self, text: str, box: Box, colour: Colour = TEXT, align: Align = "left", size: int = 1
    ) -> None:
        """One line, in the middle of the box's height, cut short if it is too long."""
        if not text or box.width <= 0:
            return
        width = text_width(text) * size
        if width > box.width:
            text = _shortened(text, box.width // size)
            width = text_width(text) * size
        spare = box.width - width
        x = box.x + (0 if align == "left" else spare if align == "right" else spare // 2)
        y = box.y + (box.height - LINE * size) // 2
        self._write(text, Box(x, y, width, LINE * size), colour, size)

    def paragraph(self, text: str, box: Box, colour: Colour = TEXT, align: Align = "left") -> int:
        """As many wrapped lines as fit in the box. Returns their height."""
        lines = wrapped(text, box.width, max(1, box.height // LINE))
        for row, line in enumerate(lines):
            self.text(line, Box(box.x, box.y + row * LINE, box.width, LINE), colour, align)
        return len(lines) * LINE

    def fill(self, box: Box, colour: Colour) -> None:
        self._painter.rect(*self._pixels(box), colour)

    def pill(self, box: Box, colour: Colour) -> None:
        """A filled box with its corners taken off."""
        # Software OpenGL pays for each layer, so this and `panel` avoid painting over themselves.
        sides = box.inset(0, 1)
        self._fill_all(colour, box.inset(1, 0), sides.split_left(1)[0], sides.split_right(1)[0])

    def panel(self, box: Box, border: Colour = BORDER) -> None:
        rows, columns = box.inset(1, 0), box.inset(0, 1)
        edges = (
            rows.split_top(2),
            rows.split_bottom(2),
            columns.split_left(2),
            columns.split_right(2),
        )
        self._fill_all(border, *(edge for edge, _ in edges))
        self.pill(box.inset(1), PANEL)

    def shade(self, opacity: float) -> None:
        """Darken everything drawn so far."""
        self._painter.rect(0, 0, *self._size, faded(BACKGROUND, opacity))

    def picture(self, image: Image, box: Box, zoom: float = 1) -> None:
        """An image in the middle of the box, at a whole number of pixels to each of its own."""
        scale = max(1, int(zoom * self.scale + 1e-6))
        left, bottom, width, height = self._pixels(box)
        left += (width - image.width * scale) // 2
        bottom += (height - image.height * scale) // 2
        self._painter.picture(image, left, bottom, scale, WHITE)

    def clipped(self, box: Box) -> AbstractContextManager[object]:
        return self._painter.clipped(self.rect(box))

    def flush(self) -> None:
        self._painter.flush()

    def _fill_all(self, colour: Colour, *boxes: Box) -> None:
        self._painter.rects(tuple(map(self._pixels, boxes)), colour)

    def _write(self, text: str, box: Box, colour: Colour, size: int) -> None:
        left, bottom, _, _ = self._pixels(box)
        self._painter.text(text, left, bottom, colour, self.scale * size)

    def _pixels(self, box: Box) -> tuple[int, int, int, int]:
        x, y, width, height = box
        scale = self.scale
        return x * scale, self._size[1] - (y + height) * scale, width * scale, height * scale
