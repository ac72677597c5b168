"""One row of a table, whose cells can be chosen by keyboard or mouse."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from game.art import palette
from game.art.palette import Colour
from game.ui.input.actions import Action
from game.ui.input.events import Pointer, Press
from game.ui.widgets.base import Text, Widget, read
from game.ui.widgets.canvas import Align, Box, Canvas, text_width

ROW_HEIGHT = 13
SHARE = 0  # As a cell's width: an equal share of what the others leave.
FIT = -1  # As wide as its text.


@dataclass(frozen=True)
class Column:
    """One cell of a row. With `act` it can be chosen."""

    text: Text
    width: int = SHARE
    colour: Colour = palette.TEXT
    act: Callable[[], object] | None = None
    help: Text = ""
    align: Align = "left"
    ground: Colour | None = None


def button(text: Text, act: Callable[[], object], help: Text = "", lit: bool = False) -> Column:
    colour, ground = (palette.INK, palette.INFO) if lit else (palette.TEXT, palette.BORDER)
    return Column(text, SHARE, colour, act, help, "center", ground)


class TableRow(Widget):
    """Columns side by side, one of which has the focus."""

    def __init__(self, *columns: Column, ground: Colour | None = None) -> None:
        self._ground = ground
        self._index = 0
        self._boxes: list[Box] = []
        self.set(columns)

    def set(self, columns: Sequence[Column]) -> None:
        self._columns = columns
        self._stops = [index for index, column in enumerate(columns) if column.act]
        self.focusable = bool(self._stops)
        if self._index not in self._stops:
            self._index = next(iter(self._stops), 0)

    @property
    def help(self) -> str:
        return read(self._columns[self._index].help) if self._columns else ""

    def height(self, width: int) -> int:
        return ROW_HEIGHT + 2 * any(column.ground for column in self._columns)

    def on_press(self, press: Press) -> bool:
        if step := press.axis(Action.LEFT, Action.RIGHT):
            place = self._stops.index(self._index) + step
            self._index = self._stops[max(0, min(place, len(self._stops) - 1))]
        elif press.means(Action.CONFIRM):
            self._act()
        else:
            return False
        return True

    def on_pointer(self, pointer: Pointer) -> bool:
        for index, box in enumerate(self._boxes):
            if index in self._stops and box.contains(pointer.x, pointer.y):
                self._index = index
                if pointer.is_click:
                    self._act()
                    return True
        return False

    def paint(self, canvas: Canvas, focused: bool) -> None:
        if self._ground:
            canvas.fill(self.box, self._ground)
        widths = [self._width_of(column) for column in self._columns]
        rest, spare, sharers = self.box, self.box.width - sum(widths), widths.count(SHARE)
        self._boxes = []
        for index, column in enumerate(self._columns):
            box, rest = rest.split_left(widths[index] or spare // sharers)
            self._boxes.append(box)
            colour, ground = column.colour, column.ground
            if focused and index == self._index:
                colour, ground = palette.ACCENT, palette.SELECTED
            if ground:
                canvas.pill(box.inset(1) if column.ground else box, ground)
            canvas.text(read(column.text), box.inset(3, 0), colour, column.align)

    def _width_of(self, column: Column) -> int:
        if column.width != FIT:
            return column.width
        return max(ROW_HEIGHT, min(text_width(read(column.text)) + 6, self.box.width // 2))

    def _act(self) -> None:
        if act := self._columns[self._index].act:
            act()
