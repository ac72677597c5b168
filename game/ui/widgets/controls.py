"""Labels, buttons, switches, sliders and choices: one row each."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from game.art import palette
from game.art.palette import Colour
from game.ui.input.actions import Action
from game.ui.input.events import Pointer, Press
from game.ui.widgets.base import Text, Widget, read
from game.ui.widgets.canvas import LINE, Align, Box, Canvas, text_width, wrapped

_PADDING = 5


class Label(Widget):
    """Text that wraps, and takes no focus."""

    focusable = False

    def __init__(self, text: Text, colour: Colour = palette.TEXT_DIM, align: Align = "left"):
        self.text, self.colour, self.align = text, colour, align

    def height(self, width: int) -> int:
        return len(wrapped(read(self.text), width - 2 * _PADDING)) * LINE + 4

    def paint(self, canvas: Canvas, focused: bool) -> None:
        canvas.paragraph(read(self.text), self.box.inset(_PADDING, 2), self.colour, self.align)


class Heading(Widget):
    """The name of the rows below it."""

    focusable = False

    def __init__(self, text: str) -> None:
        self.text = text

    def height(self, width: int) -> int:
        return LINE + 8

    def paint(self, canvas: Canvas, focused: bool) -> None:
        draw_heading(canvas, self.text, self.box.inset(_PADDING, 1).split_bottom(LINE + 1)[0])


def draw_heading(canvas: Canvas, text: str, box: Box) -> None:
    words, rule = box.split_left(text_width(text) + 5)
    canvas.text(text, words, palette.INFO)
    canvas.fill(rule.centred(rule.width, 1), palette.BORDER)


@dataclass(eq=False)
class Control(Widget):
    """A name on the left and a value on the right, lit while it has the focus."""

    text: Text
    _value_box = Box()

    def activate(self) -> None:
        raise NotImplementedError

    def on_press(self, press: Press) -> bool:
        if not press.means(Action.CONFIRM):
            return False
        if not press.repeat:
            self.activate()
        return True

    def on_pointer(self, pointer: Pointer) -> bool:
        if pointer.is_click:
            self.activate()
        return pointer.is_click

    def _paint_row(
        self, canvas: Canvas, focused: bool, value_width: int, align: Align = "left"
    ) -> Box:
        """Draw the background and the name. Returns the place left for the value."""
        if focused:
            canvas.pill(self.box, palette.SELECTED)
        name, inner = read(self.text), self.box.inset(_PADDING, 0)
        room = max(inner.width - text_width(name) - _PADDING, inner.width * 2 // 5)
        self._value_box, rest = inner.split_right(min(value_width, room))
        colour = palette.ACCENT if focused else palette.TEXT
        _, rest = rest.split_right(_PADDING if value_width else 0)
        canvas.text(name, rest, colour if self.focusable else palette.TEXT_FAINT, align)
        return self._value_box


@dataclass(eq=False)
class Button(Control):
    """A row that calls a function when it is chosen."""

    on_click: Callable[[], object]
    detail: Text = ""
    align: Align = "left"

    def activate(self) -> None:
        self.on_click()

    def paint(self, canvas: Canvas, focused: bool) -> None:
        detail = read(self.detail)
        box = self._paint_row(canvas, focused, text_width(detail), self.align)
        canvas.text(detail, box, palette.MIST if focused else palette.TEXT_DIM, "right")


@dataclass(eq=False)
class Toggle(Control):
    """An on-off switch."""

    get: Callable[[], bool]
    put: Callable[[bool], object]

    def activate(self) -> None:
        self.put(not self.get())

    def paint(self, canvas: Canvas, focused: bool) -> None:
        on = self.get()
        track, rest = self._paint_row(canvas, focused, 38).split_right(17)
        draw_switch(canvas, track, on, palette.BORDER, palette.TEXT_DIM)
        canvas.text("On" if on else "Off", rest, palette.GOOD if on else palette.TEXT_DIM)


def draw_switch(canvas: Canvas, box: Box, on: bool, track_off: Colour, knob_off: Colour) -> None:
    track = box.centred(17, 9)
    canvas.pill(track, palette.PINE if on else track_off)
    knob, _ = track.inset(1).split_right(7) if on else track.inset(1).split_left(7)
    canvas.pill(knob, palette.GOOD if on else knob_off)


class _Stepper(Control):
    """A control whose value the left and right keys change."""

    def step_by(self, steps: int) -> None:
        raise NotImplementedError

    def activate(self) -> None:
        self.step_by(1)

    def on_press(self, press: Press) -> bool:
        if step := press.axis(Action.LEFT, Action.RIGHT):
            self.step_by(step)
            return True
        return super().on_press(press)


@dataclass(eq=False)
class Slider(_Stepper):
    """A number from 0 to `high`, in steps."""

    get: Callable[[], float]
    put: Callable[[float], object]
    high: float
    step: float
    _dragging = False

    def step_by(self, steps: int) -> None:
        self._set(self.get() + steps * self.step)

    def on_pointer(self, pointer: Pointer) -> bool:
        track = self._value_box
        if pointer.kind in ("down", "up"):
            self._dragging = pointer.is_click and track.inset(-4).contains(pointer.x, pointer.y)
        if self._dragging and pointer.kind in ("down", "drag"):
            self._set((pointer.x - track.x) / max(1, track.width - 1) * self.high)
            return True
        return False

    def paint(self, canvas: Canvas, focused: bool) -> None:
        box = self._paint_row(canvas, focused, 90)
        share = self.get() / self.high
        track = box.centred(box.width, 3)
        filled, _ = track.split_left(round((track.width - 5) * share))
        canvas.fill(track, palette.TEXT_FAINT)
        canvas.fill(filled, palette.GOOD)
        canvas.pill(Box(filled.right, track.y - 3, 5, 9), palette.TEXT)

    def _set(self, value: float) -> None:
        snapped = round(round(value / self.step) * self.step, 6)
        value = min(self.high, max(0, snapped))
        if value != self.get():
            self.put(value)


@dataclass(eq=False)
class Choice(_Stepper):
    """One of a few options, stepped through with left and right."""

    options: Sequence[str]
    get: Callable[[], str]
    put: Callable[[str], object]
    show: Callable[[], str] | None = None

    def step_by(self, steps: int) -> None:
        options, current = self.options, self.get()
        index = options.index(current) + steps if current in options else 0
        self.put(options[index % len(options)])

    def on_pointer(self, pointer: Pointer) -> bool:
        if pointer.is_click:
            self.step_by(-1 if abs(pointer.x - self._value_box.x - 3) < 9 else 1)
        return pointer.is_click

    def paint(self, canvas: Canvas, focused: bool) -> None:
        value = self.show() if self.show else self.get()
        box = self._paint_row(canvas, focused, text_width(value) + 22)
        arrows = palette.ACCENT if focused else palette.TEXT_FAINT
        canvas.text("◀", box, arrows)
        canvas.text(value, box.inset(10, 0), palette.TEXT, "center")
        canvas.text("▶", box, arrows, "right")
