"""The line of keys, and what they do, at the foot of a screen."""

from collections.abc import Iterable
from functools import lru_cache

from game.art import palette
from game.ui.input.actions import keyboard
from game.ui.widgets.canvas import Box, Canvas, text_width

KEY_BAR = 15  # Its height.
_GAP = 8


def draw_key_bar(canvas: Canvas, box: Box, hints: Iterable[tuple[str, str]]) -> dict[str, Box]:
    """Draw the leading hints that fit. Returns the place of each by its meaning, for clicks."""
    places = {}
    for key, meaning, box_of_hint in _lay_out(box, _spelled(hints)):
        _draw_hint(canvas, key, meaning, box_of_hint)
        places[meaning] = box_of_hint
    return places


def draw_key_column(canvas: Canvas, box: Box, hints: Iterable[tuple[str, str]]) -> dict[str, Box]:
    """As `draw_key_bar`, with a line for each."""
    places = {}
    for key, meaning in _spelled(hints):
        if key:
            places[meaning], box = box.split_top(KEY_BAR)
            _draw_hint(canvas, key, meaning, places[meaning])
    return places


def _spelled(hints: Iterable[tuple[str, str]]) -> tuple[tuple[str, str], ...]:
    return tuple((keyboard.spell(key), meaning) for key, meaning in hints)


def _draw_hint(canvas: Canvas, key: str, meaning: str, box: Box) -> None:
    cap, words = box.split_left(text_width(key) + 6)
    canvas.pill(cap.centred(cap.width, 11), palette.BORDER)
    canvas.text(key, cap, palette.TEXT, "center")
    canvas.text(meaning, words.split_left(3)[1], palette.TEXT_DIM)


@lru_cache(maxsize=16)
def _lay_out(box: Box, hints: tuple[tuple[str, str], ...]) -> list[tuple[str, str, Box]]:
    fitting, total = [], -_GAP
    for key, meaning in hints:
        width = text_width(key) + 9 + text_width(meaning)
        if key and total + _GAP + width <= box.width - 8:
            fitting.append((key, meaning, Box(total + _GAP, box.y, width, box.height)))
            total += _GAP + width
    left = box.centred(total, box.height).x
    return [(key, meaning, place._replace(x=left + place.x)) for key, meaning, place in fitting]
