"""What the panel asks of each of its pages."""

from game.art import palette
from game.ui.debugger.state import DebuggerState
from game.ui.debugger.table_row import TableRow
from game.ui.input.events import Event
from game.ui.widgets.base import Widget
from game.ui.widgets.canvas import Box, Canvas
from game.ui.widgets.form import Form


class Tab(Widget):
    title = ""
    choose = "Choose"  # What Enter does.

    def __init__(self, state: DebuggerState) -> None:
        self.state, self.world = state, state.world

    @property
    def help(self) -> str:
        """A sentence or two for the foot of the panel."""
        return ""

    @property
    def busy(self) -> bool:
        """Whether it is in the middle of something that needs the keyboard."""
        return False

    def update(self, seconds: float) -> None:
        """Called once a frame while the tab is showing."""

    def mark_board(self) -> None:
        """Draw over the board."""

    def cancel(self) -> None:
        """Give up whatever made it busy."""


class FormTab(Tab):
    """A page that is one column of widgets."""

    def __init__(self, state: DebuggerState) -> None:
        super().__init__(state)
        self.form = Form()

    @property
    def help(self) -> str:
        focused = self.form.focused
        return focused.help if isinstance(focused, TableRow) else ""

    def handle(self, event: Event) -> bool:
        return self.form.handle(event)

    def paint(self, canvas: Canvas, focused: bool) -> None:
        self.form.draw(canvas, self.box, focused)


def draw_selection(canvas: Canvas, box: Box, focused: bool) -> None:
    """The ground of a list's selected item, which is quieter while the list lacks the keys."""
    canvas.pill(box, palette.SELECTED if focused else palette.BORDER)
