"""The base class of widgets."""

from collections.abc import Callable

from game.ui.input.events import Handler
from game.ui.widgets.canvas import Box, Canvas

ROW = 15  # The height of a control of one line.

Text = str | Callable[[], str]


def read(text: Text) -> str:
    return text if isinstance(text, str) else text()


class Widget(Handler):
    """The base class of widgets. One learns its place when it is drawn: there is no layout pass."""

    focusable = True
    box = Box()
    has_focus = False

    def height(self, width: int) -> int:
        return ROW

    def draw(self, canvas: Canvas, box: Box, focused: bool = True) -> None:
        self.box, self.has_focus = box, focused
        self.paint(canvas, focused)

    def paint(self, canvas: Canvas, focused: bool) -> None:
        raise NotImplementedError
