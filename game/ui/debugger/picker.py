"""Choosing one of many names. Typing narrows the list."""

from collections.abc import Callable, Mapping

from game.art import palette
from game.ui.debugger.tab import draw_selection
from game.ui.debugger.table_row import ROW_HEIGHT, Column, TableRow, button
from game.ui.input.events import Event, Pointer, Press, Typed, types_text
from game.ui.widgets.base import ROW, Widget
from game.ui.widgets.canvas import Box, Canvas
from game.ui.widgets.list_view import ListView

_LONGEST_SEARCH = 40
_NAME_WIDTH = 84


class Picker(Widget):
    """A titled grid of names, each with a description. If `is_open`, what is typed is one too."""

    def __init__(
        self,
        title: str,
        names: Mapping[str, str],
        choose: Callable[[str], object],
        close: Callable[[], None],
        is_open: bool = False,
    ) -> None:
        self._names, self._is_open = names, is_open
        self._offered, self._typed = list(names), ""
        self._list = ListView(lambda: self._offered, _draw_name, choose, ROW_HEIGHT, _NAME_WIDTH)
        self._top = TableRow(Column(title, 225, palette.INFO), button("Cancel", close))

    @property
    def help(self) -> str:
        about = "none. Backspace widens the search."
        if self._offered:
            about = self._names.get(self._list.selected_item, "a name of your own.")
        return (f'With "{self._typed}": ' * bool(self._typed) + about).replace("`", "")

    def handle(self, event: Event) -> bool:
        if isinstance(event, Pointer) and self._top.handle(event):
            return True
        if isinstance(event, Typed):
            letters = (each for each in event.text if each.isalnum() or each in "_-")
            self._search(self._typed + "".join(letters))
        elif isinstance(event, Press) and event.key == "Backspace":
            self._search(self._typed[:-1])
        elif not (isinstance(event, Press) and types_text(event) and event.key != "Space"):
            return self._list.handle(event)
        return True

    def paint(self, canvas: Canvas, focused: bool) -> None:
        top, rest = self.box.split_top(ROW)
        self._top.draw(canvas, top, focused=False)
        self._list.draw(canvas, rest)

    def _search(self, typed: str) -> None:
        """Keep the names that hold `typed`. Those that start with it come first, shortest first."""
        if (typed := typed[:_LONGEST_SEARCH]) != self._typed:
            self._typed, part = typed, typed.lower()
            found = [name for name in self._names if part in name.lower()]
            if typed:
                found.sort(key=lambda name: (name.lower().find(part) > 0, len(name)))
            self._offered = found + [typed] * (self._is_open and typed not in (*found, ""))
            self._list.selected = 0


def _draw_name(canvas: Canvas, box: Box, name: str, selected: bool) -> None:
    if selected:
        draw_selection(canvas, box, focused=True)
    canvas.text(name, box.inset(3, 0))
