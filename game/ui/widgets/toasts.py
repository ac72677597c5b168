"""Short messages that appear over any screen and go away by themselves."""

from dataclasses import dataclass

from game.art import palette
from game.art.palette import Colour
from game.ui.widgets.canvas import LINE, Box, Canvas, text_width, wrapped

_MOST_SHOWN = 3
_LETTERS_READ_A_SECOND = 18


@dataclass
class _Toast:
    text: str
    colour: Colour
    seconds_left: float


class Toasts:
    """The last few messages, stacked above the foot of the window."""

    def __init__(self) -> None:
        self._toasts: list[_Toast] = []

    def add(self, text: str, colour: Colour) -> None:
        text = text[:600]
        others = [toast for toast in self._toasts if toast.text != text]
        seconds = 1.5 + len(text) / _LETTERS_READ_A_SECOND
        self._toasts = [*others, _Toast(text, colour, seconds)][-_MOST_SHOWN:]

    def update(self, seconds: float) -> None:
        for toast in self._toasts:
            toast.seconds_left -= min(seconds, 0.1)
        self._toasts = [toast for toast in self._toasts if toast.seconds_left > 0]

    def draw(self, canvas: Canvas, subject: Box) -> None:
        """If they would cover `subject`, they go to the head of the window."""
        bottom, places = canvas.box.bottom - 44, []
        for toast in reversed(self._toasts):
            lines = wrapped(toast.text, min(canvas.box.width - 40, 440), 5)
            width = max(map(text_width, lines), default=0) + 14
            height = len(lines) * LINE + 7
            bottom -= height
            places.append(
                (toast, lines, Box((canvas.box.width - width) // 2, bottom, width, height))
            )
            bottom -= 2
        rise = bottom - 20 if any(box.overlaps(subject) for *_, box in places) else 0
        for toast, lines, place in places:
            box = place._replace(y=place.y - rise)
            canvas.panel(box, palette.TEXT_FAINT if toast.colour == palette.TEXT else toast.colour)
            canvas.paragraph("\n".join(lines), box.inset(6, 3), toast.colour, "center")
