"""The row of the tabs' titles."""

from collections.abc import Sequence

from game.art import palette
from game.ui.widgets.canvas import Box, Canvas, text_width

HEIGHT = 17
_LEAST_GAP = 7  # With less, titles of two words need a line between them.


def draw_tab_strip(canvas: Canvas, box: Box, titles: Sequence[str], current: int) -> list[Box]:
    """Returns each title's place."""
    rule, rest = box.split_bottom(1)
    canvas.fill(rule, palette.INFO)
    gap, places = (rest.width - sum(map(text_width, titles))) // len(titles), []
    for index, title in enumerate(titles):
        place, rest = rest.split_left(text_width(title) + gap)
        places.append(place)
        if index == current:
            canvas.pill(place._replace(y=place.y + 2, height=place.height - 1), palette.INFO)
        elif gap < _LEAST_GAP and index not in (0, current + 1):
            canvas.fill(Box(place.x - 1, place.y + 4, 1, place.height - 6), palette.TEXT_FAINT)
        colour = palette.INK if index == current else palette.TEXT_DIM
        canvas.text(title, place.split_top(2)[1], colour, "center")
    return places
