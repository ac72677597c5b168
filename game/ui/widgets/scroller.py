"""The scroll position of a column, and its bar."""

from collections.abc import Iterator
from contextlib import contextmanager

from game.art import palette
from game.ui.input.events import Pointer
from game.ui.widgets.canvas import Box, Canvas

BAR_WIDTH = 6
_WHEEL_STEP = 30


class Scroller:
    """A vertical scroll offset, moved by the wheel or by dragging the bar."""

    offset = 0
    _box = Box()
    _content = 0
    _dragging = False

    def fit(self, box: Box, content_height: int) -> None:
        self._box, self._content = box, content_height
        self.scroll_by(0)

    def scroll_by(self, distance: float) -> None:
        self.offset = max(0, min(self.offset + round(distance), self._content - self._box.height))

    def reveal(self, top: int, bottom: int) -> None:
        self.offset = min(top, max(self.offset, bottom - self._box.height))
        self.scroll_by(0)

    def on_pointer(self, pointer: Pointer) -> bool:
        if self._content <= self._box.height:
            return False
        if pointer.kind == "scroll":
            self.scroll_by(-pointer.delta[1] * _WHEEL_STEP)
            return True
        if pointer.kind != "drag":
            bar, _ = self._box.split_right(BAR_WIDTH)
            self._dragging = pointer.is_click and bar.contains(pointer.x, pointer.y)
        if self._dragging:
            middle = (pointer.y - self._box.y) / max(1, self._box.height) * self._content
            self.scroll_by(middle - self._box.height / 2 - self.offset)
        return self._dragging

    @contextmanager
    def showing(self, canvas: Canvas) -> Iterator[None]:
        """Draw the content inside this: it is clipped, and gets a bar, if it is too long."""
        box = self._box
        if self._content <= box.height:
            yield
            return
        with canvas.clipped(box):
            yield
        length = max(10, box.height * box.height // self._content)
        top = box.y + (box.height - length) * self.offset // (self._content - box.height)
        canvas.fill(Box(box.right - 3, box.y, 3, box.height), palette.PANEL_RAISED)
        canvas.fill(Box(box.right - 3, top, 3, length), palette.TEXT_DIM)
