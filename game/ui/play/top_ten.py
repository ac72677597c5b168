"""A level's top ten and its medals, as the lobby and the results draw them."""

from collections.abc import Sequence

from game.art import palette
from game.art.medals import COLOURS, medal_picture
from game.play.scoring import medals_won
from game.saves.runs import TABLE_PLACES, Run
from game.ui.widgets.canvas import LINE, Box, Canvas, text_width
from resources.rules import Rules

_TALLEST_ROW = 25
_WIDE_ENOUGH_FOR_DATES = 200


def draw_top_ten(
    canvas: Canvas, box: Box, heading: str, runs: Sequence[Run], rules: Rules, lit: int | None
) -> None:
    """`lit` is a place, from 1, to pick out."""
    height = min(_TALLEST_ROW, box.height // (TABLE_PLACES + 1))
    top, rest = box.split_top(height)
    canvas.text(heading, top, palette.INFO, "center")
    for place in range(1, TABLE_PLACES + 1):
        row, rest = rest.split_top(height)
        if place == lit:
            canvas.pill(row, palette.SELECTED)
        number, row = row.inset(3, 0).split_left(12)
        row = row.split_left(6)[1]
        if place > len(runs):
            canvas.text(str(place), number, palette.TEXT_FAINT, "right")
            canvas.text("-", row, palette.TEXT_FAINT)
            continue
        run, colour = runs[place - 1], palette.TEXT if place > 1 else palette.ACCENT
        canvas.text(str(place), number, colour, "right")
        if box.width >= _WIDE_ENOUGH_FOR_DATES:
            day, row = row.split_right(66)
            canvas.text(run.day, day, palette.TEXT_DIM, "right")
        medal, row = row.split_right(14 if rules.medals else 0)
        if won := medals_won(rules, run.score):
            canvas.picture(medal_picture(won - 1), medal.split_right(11)[0])
        score, row = row.split_right(text_width(f"{run.score:,}") + 4)
        canvas.text(f"{run.score:,}", score, colour, "right")
        canvas.text(run.name, row, colour)


def draw_medals(canvas: Canvas, box: Box, rules: Rules, score: int) -> None:
    """The three medals side by side, each over its score, and lit if `score` wins it."""
    for medal, needed in enumerate(sorted(rules.medals or ())):
        words, picture = box.columns(3)[medal].split_bottom(LINE)
        is_won = score >= needed
        canvas.picture(medal_picture(medal, is_won), picture, max(1, picture.height // 12))
        canvas.text(f"{needed:,}", words, COLOURS[medal] if is_won else palette.TEXT_DIM, "center")
