"""How a run went: its score and medal, that score over time against the best, and the top ten."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from game.art import palette
from game.art.medals import COLOURS, medal_picture
from game.art.palette import Colour, faded
from game.play.scoring import MEDALS, medals_won, next_medal
from game.saves.runs import BestRun, Run
from game.ui.drawing.painter import painter
from game.ui.input.actions import Action
from game.ui.input.events import Event, Press
from game.ui.play.gameplay import Gameplay
from game.ui.play.menus import Item, PlayMenu
from game.ui.play.stats import clock_time
from game.ui.play.top_ten import draw_top_ten
from game.ui.shell.screen import Navigator
from game.ui.widgets.base import Strip
from game.ui.widgets.canvas import LINE, Box, Canvas, text_width
from game.ui.widgets.form import Row
from resources.rules import TICKS_PER_SECOND

_DRAWN_IN_SECONDS = 1.0
_MOST_POINTS = 150


class Outcome(NamedTuple):
    """A finished run, beside those before it."""

    curve: Sequence[int]
    earlier_best: BestRun | None
    top_ten: Sequence[Run]
    heading: str  # Of the top ten.
    place: int | None
    excuse: str  # Why it earns no record, if it earns none.


class ResultsMenu(PlayMenu):
    """The panel that ends a level played for score."""

    shade = 0.75

    def __init__(self, nav: Navigator, game: Gameplay, outcome: Outcome, items: list[Item]) -> None:
        is_won = game.status == "won"
        super().__init__(
            nav, game, game.reason or ("Cleared!" if is_won else "Game over"), items, []
        )
        self.width, self.colour = 560, palette.GOOD if is_won else palette.BAD
        self._outcome, self._world = outcome, game.session.world
        self._drawn = float(self.services.settings.reduced_motion)  # The share of the curve.
        self._body = Strip(0, self._draw_body)
        self.form.set([self._body, Row(self.form.widgets)])

    def handle(self, event: Event) -> bool:
        if isinstance(event, Press) and event.direction and self._drawn < 1:
            return True  # The player is still steering.
        if isinstance(event, Press) and event.means(Action.UNDO) and self._drawn >= 1:
            self.nav.back()
            self.nav.perform(Action.UNDO)
            return True
        return super().handle(event)

    def update(self, seconds: float) -> None:
        self._drawn = min(1, self._drawn + seconds / _DRAWN_IN_SECONDS)

    def draw(self, canvas: Canvas) -> None:
        self._body.thickness = min(250, canvas.box.height - 84)
        super().draw(canvas)

    def _draw_body(self, canvas: Canvas, box: Box) -> None:
        outcome, box = self._outcome, box.split_bottom(6)[1]
        table, rest = box.split_right(max(130, box.width * 3 // 10))
        draw_top_ten(
            canvas, table, outcome.heading, outcome.top_ten, self._world.rules, outcome.place
        )
        top, chart = rest.split_right(8)[1].split_top(5 * LINE + 4)
        self._draw_score(canvas, top.split_bottom(4)[1])
        self._draw_chart(canvas, chart)

    def _draw_score(self, canvas: Canvas, box: Box) -> None:
        rules, score = self._world.rules, self._outcome.curve[-1]
        won, medal = medals_won(rules, score), ""
        if rules.medals:
            picture, box = box.split_left(54)
            canvas.picture(medal_picture(max(0, won - 1), bool(won)), picture, 4)
            medal = f"{MEDALS[won - 1]} medal. " if won else ""
        if upcoming := next_medal(rules, score):
            medal += f"{upcoming[1] - score:,} short of {MEDALS[upcoming[0]].lower()}."
        figure, box = box.split_top(3 * LINE)
        canvas.text(f"{score:,}", figure, palette.TEXT, size=3 if score < 10**10 else 1)
        first, second = box.split_top(LINE)
        verdict, colour = self._verdict()
        canvas.text(verdict, first, colour)
        canvas.text(medal.strip(), second, COLOURS[won - 1] if won else palette.TEXT_DIM)

    def _verdict(self) -> tuple[str, Colour]:
        outcome, best = self._outcome, self._outcome.earlier_best
        if outcome.excuse:
            return outcome.excuse, palette.WARNING
        lead = outcome.curve[-1] - (best.score if best else 0)
        if outcome.place == 1:
            return f"★ New best, by {lead:,}" if best else "★ Your first score", palette.GOOD
        return f"{-lead:,} behind your best" if lead < 0 else "", palette.TEXT_DIM

    def _draw_chart(self, canvas: Canvas, box: Box) -> None:
        curve, best, rules = self._outcome.curve, self._outcome.earlier_best, self._world.rules
        rival = best.curve if best else []
        upcoming = next_medal(rules, curve[-1])
        highest = max(1, *curve, *rival, upcoming[1] if upcoming else 0)
        last = max(len(curve), len(rival), 2) - 1
        axis, box = box.split_bottom(LINE + 1)
        canvas.pill(box, palette.BACKGROUND)
        plot = box.inset(4, 6)
        for medal, needed in enumerate(sorted(rules.medals or ())):
            if needed <= highest:
                y = plot.bottom - plot.height * needed // highest
                canvas.fill(Box(plot.x + 14, y, plot.width - 14, 1), faded(COLOURS[medal], 0.35))
                canvas.picture(medal_picture(medal), Box(plot.x, y - 5, 11, 11))
        _draw_curve(canvas, plot, rival, last, highest, palette.INFO)
        shown = curve[: round(len(curve) * self._drawn)]
        _draw_curve(canvas, plot, shown, last, highest, palette.ACCENT)
        length = f"{last} moves" if self._world.turns else clock_time(last * TICKS_PER_SECOND)
        canvas.text(length, axis, palette.TEXT_DIM, "right")
        this, axis = axis.split_left(text_width("— This run") + 10)
        canvas.text("— This run", this, palette.ACCENT)
        if rival:
            words = "— Old best" if self._outcome.place == 1 else "— Your best"
            canvas.text(words, axis, palette.INFO)


def _draw_curve(
    canvas: Canvas, plot: Box, curve: Sequence[int], last: int, highest: int, colour: Colour
) -> None:
    if not curve:
        return
    left, bottom, width, height = canvas.rect(plot).lbwh
    samples = [*range(0, len(curve) - 1, -(-last // _MOST_POINTS)), len(curve) - 1]
    points = [
        (left + width * at / last, bottom + height * (max(0, curve[at]) / highest))
        for at in samples
    ]
    for start, end in pairwise(points):
        painter().line(*start, *end, colour, 1.5 * canvas.scale)
    (x, y), side = points[-1], 4 * canvas.scale
    painter().rect(x - side / 2, y - side / 2, side, side, colour)
