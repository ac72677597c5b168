"""Widgets that hold other widgets and pass the focus among them."""

from collections.abc import Callable, Iterable, Mapping

from game.art import palette
from game.ui.input.actions import Action
from game.ui.input.events import Event, Pointer, Press, Typed
from game.ui.widgets.base import ROW, Widget
from game.ui.widgets.canvas import Box, Canvas
from game.ui.widgets.controls import Button
from game.ui.widgets.scroller import BAR_WIDTH, Scroller


class _Group(Widget):
    """A container whose focused widget gets the keys."""

    def __init__(self, widgets: Iterable[Widget] = ()) -> None:
        self.widgets: list[Widget] = []
        self.index = 0
        self._grabbed: Widget | None = None
        self.set(widgets)

    def set(self, widgets: Iterable[Widget]) -> None:
        """Replace the widgets. The focus stays as near as it can to where it was."""
        self.widgets = list(widgets)
        self._grabbed = None
        self.index = min(self._stops(), key=lambda stop: abs(stop - self.index), default=0)
        self.focusable = bool(self._stops())

    @property
    def focused(self) -> Widget | None:
        return self.widgets[self.index] if self.index in self._stops() else None

    def focus(self, widget: Widget) -> None:
        self.index = self.widgets.index(widget)

    def handle(self, event: Event) -> bool:
        focused = self.focused
        if not isinstance(event, Pointer) and focused and focused.handle(event):
            return True
        return super().handle(event)

    def on_pointer(self, pointer: Pointer) -> bool:
        if pointer.kind in ("drag", "up"):
            grabbed = self._grabbed
            if pointer.kind == "up":
                self._grabbed = None
            if grabbed:
                grabbed.handle(pointer)
            return grabbed is not None
        if not self.box.contains(pointer.x, pointer.y):
            return False
        for index in self._stops():
            widget = self.widgets[index]
            if widget.box.contains(pointer.x, pointer.y):
                if pointer.kind != "scroll":
                    self.index = index
                if pointer.kind == "down":
                    self._grabbed = widget
                return widget.handle(pointer)
        return False

    def _stops(self) -> list[int]:
        return [index for index, widget in enumerate(self.widgets) if widget.focusable]

    def _move_focus(self, steps: int, wrap: bool) -> bool:
        stops = self._stops()
        if not stops:
            return False
        place = stops.index(self.index) + steps if self.index in stops else 0
        before = self.index
        self.index = stops[place % len(stops) if wrap else max(0, min(place, len(stops) - 1))]
        return self.index != before


class Row(_Group):
    """Widgets side by side, in equal shares."""

    def height(self, width: int) -> int:
        share = width // max(1, len(self.widgets)) - 2
        return max((widget.height(share) for widget in self.widgets), default=0) + 2

    def on_press(self, press: Press) -> bool:
        step = press.axis(Action.LEFT, Action.RIGHT)
        return step != 0 and self._move_focus(step, wrap=False)

    def paint(self, canvas: Canvas, focused: bool) -> None:
        boxes = self.box.inset(0, 1).columns(max(1, len(self.widgets)), gap=2)
        for widget, box in zip(self.widgets, boxes, strict=False):
            if widget.focusable:
                canvas.pill(box, palette.PANEL_RAISED)
            widget.draw(canvas, box, focused and widget is self.focused)


def button_row(buttons: Mapping[str, Callable[[], object]]) -> Row:
    return Row(Button(text, on_click, align="center") for text, on_click in buttons.items())


class Form(_Group):
    """A column of widgets that scrolls when it is too long."""

    holds_levels = False  # Then PageDown is the next one, and not the next page.

    def __init__(self, widgets: Iterable[Widget] = ()) -> None:
        super().__init__(widgets)
        self._scroller = Scroller()
        self._reveal = False
        self._moved_by_letter = False

    def handle(self, event: Event) -> bool:
        # The S that moved the focus into a text field must not also be typed there.
        skip, self._moved_by_letter = self._moved_by_letter and isinstance(event, Typed), False
        return skip or super().handle(event)

    def height(self, width: int) -> int:
        return sum(widget.height(width) for widget in self.widgets)

    def focus(self, widget: Widget) -> None:
        super().focus(widget)
        self._reveal = True

    def on_press(self, press: Press) -> bool:
        page = 1 if self.holds_levels else max(1, self.box.height // ROW - 1)
        if press.means(Action.DOWN) or press.key == "Tab":
            steps = 1
        elif press.means(Action.UP) or press.key == "Shift+Tab":
            steps = -1
        elif not (steps := page * press.axis(Action.PREVIOUS, Action.NEXT)):
            return False
        # A held key stops at the end, where a fresh press goes round.
        self._reveal = self._move_focus(steps, wrap=abs(steps) == 1 and not press.repeat)
        self._moved_by_letter = len(press.key) == 1
        if not self._reveal:
            self._scroller.scroll_by(steps * ROW)
        return True

    def on_pointer(self, pointer: Pointer) -> bool:
        if pointer.kind == "scroll":
            inside = self.box.contains(pointer.x, pointer.y)
            return super().on_pointer(pointer) or (inside and self._scroller.on_pointer(pointer))
        return self._scroller.on_pointer(pointer) or super().on_pointer(pointer)

    def paint(self, canvas: Canvas, focused: bool) -> None:
        box = self.box
        width = box.width - (BAR_WIDTH if self.height(box.width) > box.height else 0)
        heights = [widget.height(width) for widget in self.widgets]
        self._scroller.fit(box, sum(heights))
        current = self.focused
        if self._reveal and current:
            top = sum(heights[: self.index])
            is_a_jump = not -ROW <= top - self._scroller.offset <= box.height
            around = box.height // 2 if is_a_jump else 2 * ROW
            self._scroller.reveal(top - around, top + heights[self.index] + around)
            self._scroller.reveal(top, top + heights[self.index])
        self._reveal = False
        y = box.y - self._scroller.offset
        with self._scroller.showing(canvas):
            for widget, height in zip(self.widgets, heights, strict=True):
                if y < box.bottom and y + height > box.y:
                    widget.draw(canvas, Box(box.x, y, width, height), focused and widget is current)
                else:
                    widget.box = Box()
                y += height
