"""A list or grid of any length that draws only the items in view."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from game.ui.input.actions import Action
from game.ui.input.events import Pointer, Press
from game.ui.widgets.base import Widget
from game.ui.widgets.canvas import Box, Canvas
from game.ui.widgets.scroller import BAR_WIDTH, Scroller

T = TypeVar("T")
DrawItem = Callable[[Canvas, Box, T, bool], object]  # With the item, and whether it is selected.


@dataclass(eq=False)
class ListView(Widget, Generic[T]):
    """A scrolling list of items to choose from. An `item_width` makes it a grid."""

    items: Callable[[], Sequence[T]]
    draw_item: DrawItem[T]
    on_choose: Callable[[T], object]
    item_height: int = 14
    item_width: int | None = None
    on_select: Callable[[T], object] | None = None
    select_on_hover: bool = True
    holds_levels: bool = False  # Then PageDown is the next one, and takes Shift to turn a page.
    _scroller: Scroller = field(default_factory=Scroller)
    _selected = 0
    _reveal = True

    @property
    def selected(self) -> int:
        return max(0, min(self._selected, len(self.items()) - 1))

    @selected.setter
    def selected(self, index: int) -> None:
        self._selected, self._reveal = index, True

    @property
    def selected_item(self) -> T:
        return self.items()[self.selected]

    def height(self, width: int) -> int:
        return min(8, self._rows(width)) * self.item_height

    def on_press(self, press: Press) -> bool:
        count, index, columns = len(self.items()), self.selected, self._columns(self.box.width)
        if count == 0:
            return False
        if press.means(Action.CONFIRM):
            self.on_choose(self.items()[index])
            return True
        page = columns * max(1, self.box.height // self.item_height)
        page = 1 if self.holds_levels and not press.key.startswith("Shift+") else page
        row, column = divmod(index, columns)
        # At an edge the key is left unused, so that whatever holds the list can move the focus.
        steps = {
            Action.LEFT: -1 if column > 0 else 0,
            Action.RIGHT: 1 if column < columns - 1 else 0,
            Action.UP: -columns if row > 0 else 0,
            Action.DOWN: columns if row < (count - 1) // columns else 0,
            Action.PREVIOUS: -page,
            Action.NEXT: page,
        }
        step = {"Home": -count, "End": count}.get(press.key, 0)
        step += sum(steps.get(action, 0) for action in press.actions)
        self._reveal = True
        return self._select(max(0, min(index + step, count - 1)))

    def on_pointer(self, pointer: Pointer) -> bool:
        inside = self.box.contains(pointer.x, pointer.y)
        if (inside or pointer.kind in ("drag", "up")) and self._scroller.on_pointer(pointer):
            return True
        hovering = pointer.kind == "move" and self.select_on_hover
        if not inside or not (hovering or pointer.is_click):
            return False
        for index in self._visible():
            if self._item_box(index).contains(pointer.x, pointer.y):
                self._select(index)
                if pointer.is_click:
                    self.on_choose(self.items()[index])
                return True
        return False

    def paint(self, canvas: Canvas, focused: bool) -> None:
        self._scroller.fit(self.box, self._rows(self.box.width) * self.item_height)
        items, selected = self.items(), self.selected
        if self._reveal:
            top = selected // self._columns(self.box.width) * self.item_height
            self._scroller.reveal(top, top + self.item_height)
            self._reveal = False
        with self._scroller.showing(canvas):
            for index in self._visible():
                self.draw_item(canvas, self._item_box(index), items[index], index == selected)

    def _select(self, index: int) -> bool:
        if index == self.selected:
            return False
        self._selected = index
        if self.on_select:
            self.on_select(self.items()[index])
        return True

    def _columns(self, width: int) -> int:
        return max(1, (width - BAR_WIDTH) // self.item_width) if self.item_width else 1

    def _rows(self, width: int) -> int:
        return -(-len(self.items()) // self._columns(width))

    def _visible(self) -> range:
        columns, offset = self._columns(self.box.width), self._scroller.offset
        first = offset // self.item_height
        last = -(-(offset + self.box.height) // self.item_height)
        return range(first * columns, min(len(self.items()), last * columns))

    def _item_box(self, index: int) -> Box:
        columns = self._columns(self.box.width)
        width = (self.box.width - BAR_WIDTH) // columns
        row, column = divmod(index, columns)
        y = self.box.y + row * self.item_height - self._scroller.offset
        return Box(self.box.x + column * width, y, width, self.item_height)
