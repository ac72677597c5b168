"""The base classes of the debugger's tabs."""

from collections.abc import Callable, Sequence

from game.art import palette
from game.ui.debugger.state import DebuggerState
from game.ui.debugger.table_row import ROW_HEIGHT, TableRow
from game.ui.input.events import Event
from game.ui.widgets.base import Widget
from game.ui.widgets.canvas import Box, Canvas
from game.ui.widgets.form import Form
from game.ui.widgets.list_view import DrawItem, ListView, T


class Tab(Widget):
    """A page of the debugger's panel."""

    title = ""
    choose = "Choose"  # What Enter does.

    def __init__(self, state: DebuggerState) -> None:
        self.state, self.world = state, state.world

    @property
    def help(self) -> str:
        """A sentence or two for the foot of the panel."""
        return ""

    @property
    def is_working(self) -> bool:
        """Whether it is working something out, a little in each frame."""
        return False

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


def system_list(
    tab: Tab, systems: Sequence[T], draw: DrawItem[T], choose: Callable[[T], None]
) -> ListView[T]:
    """A list with a row for each system, whose selection the pointer does not disturb."""

    def draw_row(canvas: Canvas, box: Box, system: T, selected: bool) -> None:
        if selected:
            draw_selection(canvas, box, tab.has_focus)
        draw(canvas, box, system, selected)

    return ListView(lambda: systems, draw_row, choose, ROW_HEIGHT, select_on_hover=False)


def draw_selection(canvas: Canvas, box: Box, focused: bool) -> None:
    """The ground of a list's selected item, which is quieter while the list lacks the keys."""
    canvas.pill(box, palette.SELECTED if focused else palette.BORDER)
