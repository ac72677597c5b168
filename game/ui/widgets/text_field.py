"""One line of editable text."""

from collections.abc import Callable
from dataclasses import dataclass

from game.art import palette
from game.ui.input.actions import is_pad
from game.ui.input.events import Pointer, Press
from game.ui.widgets.base import ROW, Text, Widget, read
from game.ui.widgets.canvas import LINE, Box, Canvas, text_width, wrapped
from resources.errors import InputError

_FOR_THE_FORM = {"Up", "Down", "Tab", "Shift+Tab", "Escape", "PageUp", "PageDown"}
_LONGEST = 4096

Callback = Callable[[str], object]


@dataclass(eq=False)
class TextField(Widget):
    """A text input. A callback that raises `InputError` refuses the text, and says why below."""

    text: Text
    value: str = ""
    on_submit: Callback | None = None
    on_change: Callback | None = None
    selected: bool = False  # Whether typing replaces all of the text.
    error = ""
    _after_caret = 0  # Counted from the end, so that setting `value` needs no more care.
    _first_shown = 0
    _text_box = Box()

    def height(self, width: int) -> int:
        return ROW + LINE * len(wrapped(self.error, width - 10, 4))

    def submit(self) -> None:
        self._report(self.on_submit)

    def on_press(self, press: Press) -> bool:
        key, caret = press.key, self._caret
        if key in ("Enter", "Pad A"):
            if not press.repeat:
                self.submit()
            return self.on_submit is not None
        places = {"Left": caret - 1, "Right": caret + 1, "Home": 0, "End": len(self.value)}
        if key in places:
            self._caret = 0 if self.selected and key == "Left" else places[key]
            self.selected = False
        elif key == "Ctrl+A":
            self.selected, self._after_caret = True, 0
        elif key == "Backspace":
            self._replace(max(0, caret - 1), caret, "")
        elif key == "Delete":
            self._replace(caret, caret + 1, "")
        elif key in ("Ctrl+Backspace", "Ctrl+U"):
            self._replace(0, caret, "")
        else:
            # A letter comes again as text. Its key must not also count as a command.
            is_command = key.startswith(("Ctrl+", "Alt+")) or (key[0] == "F" and key[1:].isdigit())
            return not (is_command or is_pad(key) or key in _FOR_THE_FORM)
        return True

    def on_text(self, text: str) -> bool:
        text = "".join(filter(str.isprintable, text))[: max(0, _LONGEST - len(self.value))]
        if text:
            self._replace(self._caret, self._caret, text)
        return True

    def on_pointer(self, pointer: Pointer) -> bool:
        if pointer.is_click:
            self.selected = False
            caret, reach = self._first_shown, pointer.x - self._text_box.x
            while caret < len(self.value) and self._span(caret + 1) - 2 <= reach:
                caret += 1
            self._caret = caret if reach >= 0 else len(self.value)
        return pointer.is_click

    def paint(self, canvas: Canvas, focused: bool) -> None:
        row, below = self.box.split_top(ROW)
        if focused:
            canvas.pill(row, palette.SELECTED)
        name, inner = read(self.text), row.inset(5, 0) if read(self.text) else row.inset(1, 0)
        name_width = min(max(text_width(name) + 5, inner.width // 3), inner.width // 2)
        label, well = inner.split_left(name_width if name else 0)
        canvas.text(name, label, palette.ACCENT if focused else palette.TEXT)
        canvas.pill(well.inset(0, 1), palette.BAD if self.error else palette.BORDER)
        canvas.fill(well.inset(1, 2), palette.BACKGROUND)
        self._text_box = field = well.inset(3, 0)
        self._scroll_to(self._caret if focused else 0)
        if focused and self.selected:
            canvas.fill(
                Box(field.x, field.y + 2, self._span(len(self.value)), 11), palette.SELECTED
            )
        canvas.text(self.value[self._first_shown : self._first_shown + field.width], field)
        if focused:
            caret = Box(field.x + self._span(self._caret), field.y + 3, 1, 9)
            canvas.fill(caret, palette.ACCENT)
        canvas.paragraph(self.error, below.inset(5, 0), palette.BAD)

    @property
    def _caret(self) -> int:
        return max(0, len(self.value) - self._after_caret)

    @_caret.setter
    def _caret(self, place: int) -> None:
        self._after_caret = len(self.value) - min(len(self.value), max(0, place))

    def _span(self, end: int) -> int:
        return text_width(self.value[self._first_shown : end])

    def _scroll_to(self, place: int) -> None:
        self._first_shown = max(min(self._first_shown, max(0, place - 4)), place - 200)
        while self._first_shown < place and self._span(place) > self._text_box.width - 8:
            self._first_shown += 1

    def _replace(self, start: int, end: int, text: str) -> None:
        if self.selected:
            start, end, self.selected = 0, len(self.value), False
        self.value = self.value[:start] + text + self.value[end:]
        self._caret = start + len(text)
        self._report(self.on_change)

    def _report(self, callback: Callback | None) -> None:
        self.error = ""
        try:
            if callback:
                callback(self.value)
        except InputError as error:
            self.error = str(error)
