"""Editors for a field of any type, shared by the level editor and the debugger's inspector."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from game.art import palette
from game.art.palette import Colour
from game.formats.text import decode
from game.formats.toml.writing import inline, typed_value
from game.levels.fields import FieldError, checked, choices, field_types
from game.ui.input.actions import ARROWS, Action
from game.ui.input.events import Pointer, Press
from game.ui.widgets.base import ROW, Widget, read
from game.ui.widgets.canvas import LINE, Box, Canvas, text_width, wrapped
from game.ui.widgets.controls import Button, Choice, Label, draw_heading
from game.ui.widgets.text_field import TextField
from resources.errors import InputError

_CARET_KEYS = ("Left", "Right", "Home", "End", "Backspace", "Delete")
_NO_WORDS = ","  # The empty list, since no text at all means the usual value.


@dataclass(frozen=True)
class Field:
    """A value to edit. None means that it is not set, and so is the `usual` one."""

    label: str
    get: Callable[[], Any]
    put: Callable[[Any], object]
    usual: Callable[[], Any] = lambda: None
    blank: str = ""  # What to show when there is no usual value either.
    parse: Callable[[str], Any] = str
    show: Callable[[Any], str] = str


def field_row(owner: type, name: str, field: Field) -> Widget:
    """For a field of a dataclass. A value that does not fit it is refused in place."""

    def put(value: Any) -> None:
        try:
            checked(owner, {} if value is None else {name: value})
        except FieldError as error:
            raise InputError(error.cause) from None
        field.put(value)

    guarded = replace(field, put=put)
    hint = _bare(field_types(owner)[name])
    if hint is bool:
        return choice_row(guarded, {"on": True, "off": False})
    if words := _words(hint):
        return choice_row(guarded, {str(word): word for word in words})
    if hint is str:
        return FieldEditor(guarded)
    if get_origin(hint) in (tuple, frozenset) and get_args(hint)[1:] in ((), (...,)):
        item = _bare(get_args(hint)[0])
        words = _words(item)
        if set(map(type, words)) == {str} and len(words) <= 6:
            return Checkboxes(guarded, list(choices(item)))
        if item is str or words:
            return words_editor(guarded)
    return toml_editor(guarded)


def words_editor(field: Field) -> Widget:
    """For a list of texts, with commas between them."""
    return FieldEditor(replace(field, parse=_parse_words, show=_show_words))


def toml_editor(field: Field) -> Widget:
    """As in a file. Text that is no TOML stays text, for the field's type to accept or explain."""
    return FieldEditor(replace(field, parse=lambda t: typed_value(t, f"[{t}]"), show=_show_toml))


class FieldEditor(TextField):
    """A field's value as text. A mistake is refused in place.

    With `on_done`, the old text starts selected and Enter applies the new. Without, each keystroke
    takes effect: empty means the usual value, and a mistake the first one.
    """

    def __init__(self, field: Field, on_done: Callable[[], object] | None = None) -> None:
        self._field, self._on_done, self._first = field, on_done, field.get()
        self._is_selected = on_done is not None and self._first is not None
        callbacks = (self._put_on_enter, None) if on_done else (None, self._put_as_typed)
        super().__init__(field.label, self._shown(self._first), *callbacks)

    def on_press(self, press: Press) -> bool:
        self._is_selected &= press.key not in _CARET_KEYS
        return super().on_press(press)

    def on_text(self, text: str) -> bool:
        if self._is_selected and text.strip():  # Not the space bar that opened the editor.
            self.value, self._is_selected = "", False
        return self._is_selected or super().on_text(text)

    def paint(self, canvas: Canvas, focused: bool) -> None:
        super().paint(canvas, focused)
        if not self.value:
            usual = self._shown(self._field.usual())
            hint = self._field.blank if usual in ("", _NO_WORDS) else usual
            canvas.text(hint, self._text_box.split_left(3)[1], palette.TEXT_FAINT)

    def _shown(self, value: Any) -> str:
        return "" if value is None else self._field.show(value)

    def _put_on_enter(self, text: str) -> None:
        if text != self._field.get():
            self._field.put(self._field.parse(text))
        if self._on_done:
            self._on_done()

    def _put_as_typed(self, text: str) -> None:
        text = decode(text).strip()
        try:
            self._field.put(self._field.parse(text) if text else None)
        except InputError:
            with suppress(InputError):  # Or typing 25 where 21 is the most would leave a 2.
                self._field.put(self._first)
            raise


class Checkboxes(Widget):
    """A row of checkboxes, for a field that holds any of a few words."""

    def __init__(self, field: Field, words: Sequence[str]) -> None:
        self._field, self._words, self._place = field, words, 0
        self._boxes: list[Box] = []

    def on_press(self, press: Press) -> bool:
        if step := press.axis(Action.LEFT, Action.RIGHT):
            self._place = (self._place + step) % len(self._words)
        elif press.means(Action.CONFIRM):
            self._flip()
        return press.means(Action.LEFT, Action.RIGHT, Action.CONFIRM)

    def on_pointer(self, pointer: Pointer) -> bool:
        for place, box in enumerate(self._boxes):
            if box.contains(pointer.x, pointer.y) and pointer.kind in ("move", "down"):
                self._place = place
                if pointer.is_click:
                    self._flip()
                    return True
        return False

    def paint(self, canvas: Canvas, focused: bool) -> None:
        if focused:
            canvas.pill(self.box, palette.SELECTED)
        rest, chosen, self._boxes = self.box.inset(5, 1), self._chosen(), []
        labels = [ARROWS.get(word, word) for word in self._words]
        widest = rest.width * 4 // 5 // len(labels)
        widths = [text_width(label) + 12 for label in labels]
        if sum(widths) > widest * len(labels):
            widths = [widest] * len(labels)
        chips, name = rest.split_right(sum(widths))
        canvas.text(self._field.label, name, palette.ACCENT if focused else palette.TEXT)
        for place, word in enumerate(self._words):
            box, chips = chips.split_left(widths[place])
            self._boxes.append(box := box.split_left(2)[1])
            canvas.pill(box, palette.ACCENT if focused and place == self._place else palette.BORDER)
            canvas.pill(box.inset(1), palette.PINE if word in chosen else palette.BACKGROUND)
            colour = palette.WHITE if word in chosen else palette.TEXT_FAINT
            canvas.text(labels[place], box.inset(2, 0), colour, "center")

    def _chosen(self) -> list[str]:
        value = self._field.usual() if self._field.get() is None else self._field.get()
        listed = value if isinstance(value, list | tuple | frozenset) else ()
        return [word for word in self._words if word in listed]

    def _flip(self) -> None:
        chosen = set(self._chosen()) ^ {self._words[self._place]}
        is_usual = self._field.usual() is not None and chosen == set(self._field.usual())
        self._field.put(None if is_usual else [word for word in self._words if word in chosen])


class ComponentHeading(Button):
    """A component's name, with the button that takes it off."""

    _button = Box()

    def height(self, width: int) -> int:
        return ROW + 4

    def on_pointer(self, pointer: Pointer) -> bool:
        return self._button.contains(pointer.x, pointer.y) and super().on_pointer(pointer)

    def paint(self, canvas: Canvas, focused: bool) -> None:
        row, name = self.box.split_bottom(ROW)[0].inset(5, 1), read(self.text)
        self._button, rest = row.split_right(text_width("Remove") + 10)
        draw_heading(canvas, name, rest)
        canvas.pill(self._button, palette.SELECTED if focused else palette.PANEL_RAISED)
        colour = palette.ACCENT if focused else palette.TEXT_DIM
        canvas.text("Remove", self._button, colour, "center")


class ErrorLabel(Label):
    """An error below the row that it is about. It takes no room while there is none."""

    def __init__(self, text: Callable[[], str], colour: Colour = palette.BAD) -> None:
        super().__init__(text, colour)

    def height(self, width: int) -> int:
        return min(4 * ROW, len(wrapped(read(self.text), width - 10)) * LINE)

    def paint(self, canvas: Canvas, focused: bool) -> None:
        canvas.paragraph(read(self.text), self.box.inset(5, 0), self.colour)


def choice_row(field: Field, values: dict[str, Any]) -> Choice:
    def word(value: Any) -> str:
        return next((key for key in values if inline(values[key]) == inline(value)), inline(value))

    def shown() -> str:
        if field.get() is not None:
            return word(field.get())
        return "default" if field.usual() is None else f"default ({word(field.usual())})"

    def get() -> str:
        return shown() if shown() in values else ""

    return Choice(field.label, ["", *values], get, lambda word: field.put(values.get(word)), shown)


def _bare(hint: Any) -> Any:
    """Without its limits, and without `| None`."""
    if get_origin(hint) is Annotated:
        return _bare(get_args(hint)[0])
    if get_origin(hint) in (Union, UnionType):
        parts = [part for part in get_args(hint) if part is not NoneType]
        return _bare(parts[0]) if len(parts) == 1 else hint
    return hint


def _words(hint: Any) -> list[Any]:
    """The values of a `Literal`, or of a union of nothing else. Any other type has none."""
    if get_origin(hint) is Literal:
        return [word for word in get_args(hint) if word is not None]
    parts = [_words(part) for part in get_args(hint) if part is not NoneType]
    is_union_of_words = get_origin(hint) in (Union, UnionType) and all(parts)
    return [word for part in parts for word in part] if is_union_of_words else []


def _show_toml(value: Any) -> str:
    return inline(value)[1:-1] if isinstance(value, list | tuple) and value[1:] else inline(value)


def _parse_words(text: str) -> list[str]:
    return [word.strip() for word in text.split(",") if word.strip()]


def _show_words(value: Any) -> str:
    if isinstance(value, list | tuple | frozenset):
        return ", ".join(map(str, value)) or _NO_WORDS
    return str(value)
