"""The base class of widgets, and the simplest one."""

from collections.abc import Callable
from dataclasses import dataclass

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


@dataclass(eq=False)
class Strip(Widget):
    """A row of fixed height that a function draws. It takes no focus."""

    thickness: int
    draw_in: Callable[[Canvas, Box], None]
    focusable = False

    def height(self, width: int) -> int:
        return self.thickness

    def paint(self, canvas: Canvas, focused: bool) -> None:
        self.draw_in(canvas, self.box)
