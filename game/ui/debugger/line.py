"""One row of a table, whose cells can be chosen by keyboard or mouse."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from game.art import palette
from game.art.palette import Colour
from game.ui.input.actions import Action
from game.ui.input.events import Pointer, Press
from game.ui.widgets.base import Text, Widget, read
from game.ui.widgets.canvas import Align, Box, Canvas, text_width

LINE_HEIGHT = 13
SHARE = 0  # As a cell's width: an equal share of what the others leave.
FIT = -1  # As wide as its text.


@dataclass(frozen=True)
class Cell:
    text: Text
    width: int = SHARE
    colour: Colour = palette.TEXT
    act: Callable[[], object] | None = None
    help: Text = ""
    align: Align = "left"
    ground: Colour | None = None


def button(text: Text, act: Callable[[], object], help: Text = "", lit: bool = False) -> Cell:
    colour, ground = (palette.INK, palette.INFO) if lit else (palette.TEXT, palette.BORDER)
    return Cell(text, SHARE, colour, act, help, "center", ground)


class Line(Widget):
    def __init__(self, *cells: Cell, ground: Colour | None = None) -> None:
        self._ground = ground
        self._column = 0
        self._boxes: list[Box] = []
        self.set(cells)

    def set(self, cells: Sequence[Cell]) -> None:
        self._cells = cells
        self._stops = [column for column, cell in enumerate(cells) if cell.act]
        self.focusable = bool(self._stops)
        if self._column not in self._stops:
            self._column = next(iter(self._stops), 0)

    @property
    def help(self) -> str:
        return read(self._cells[self._column].help) if self._cells else ""

    def height(self, width: int) -> int:
        return LINE_HEIGHT + 2 * any(cell.ground for cell in self._cells)

    def on_press(self, press: Press) -> bool:
        if press.means(Action.LEFT, Action.RIGHT):
            place = self._stops.index(self._column) + (1 if press.means(Action.RIGHT) else -1)
            self._column = self._stops[max(0, min(place, len(self._stops) - 1))]
        elif press.means(Action.CONFIRM):
            self._act()
        else:
            return False
        return True

    def on_pointer(self, pointer: Pointer) -> bool:
        for column, box in enumerate(self._boxes):
            if column in self._stops and box.contains(pointer.x, pointer.y):
                self._column = column
                if pointer.is_click:
                    self._act()
                    return True
        return False

    def paint(self, canvas: Canvas, focused: bool) -> None:
        if self._ground:
            canvas.fill(self.box, self._ground)
        widths = [self._width_of(cell) for cell in self._cells]
        rest, spare, sharers = self.box, self.box.width - sum(widths), widths.count(SHARE)
        self._boxes = []
        for column, cell in enumerate(self._cells):
            box, rest = rest.split_left(widths[column] or spare // sharers)
            self._boxes.append(box)
            colour, ground = cell.colour, cell.ground
            if focused and column == self._column:
                colour, ground = palette.ACCENT, palette.SELECTED
            if ground:
                canvas.pill(box.inset(1) if cell.ground else box, ground)
            canvas.text(read(cell.text), box.inset(3, 0), colour, cell.align)

    def _width_of(self, cell: Cell) -> int:
        if cell.width != FIT:
            return cell.width
        return max(LINE_HEIGHT, min(text_width(read(cell.text)) + 6, self.box.width // 2))

    def _act(self) -> None:
        if act := self._cells[self._column].act:
            act()
