"""The HUD of a level that is played for score. It leaves the board as much room as it can."""

from typing import NamedTuple

from game.art import palette
from game.art.medals import COLOURS, medal_picture
from game.art.palette import Colour
from game.play.clock import time_left
from game.play.scoring import MEDALS, combo_of, next_medal
from game.play.session import Session
from game.ui.drawing.camera import filling_cell_size
from game.ui.drawing.milestones import LAST_SECONDS
from game.ui.drawing.painter import painter
from game.ui.drawing.signs import multiplier_colour, multiplier_text, window_left
from game.ui.play.hud import Hud, HudContents
from game.ui.play.stats import clock_time
from game.ui.widgets.canvas import LINE, Box, Canvas, text_width
from game.ui.widgets.key_bar import KEY_BAR, draw_key_bar, draw_key_column
from resources.rules import TICKS_PER_SECOND

_NARROWEST_PANEL, _WIDEST_PANEL = 104, 150
_BAR = 30
_SHOWN_LARGE = ("Score", "Lives", "Time", "Time left")


class _Figures(NamedTuple):
    """What is shown large."""

    time: str
    time_colour: Colour
    score: int
    multiplier: int | None
    lives: str


class RunHud(Hud):
    """A panel beside the board, or in a narrow window a bar above it."""

    def __init__(self, canvas: Canvas, room: Box, session: Session, title: str, place: str) -> None:
        super().__init__(canvas, room, session.level, title, place)
        self._world, level = session.world, session.level
        self.history = Box()
        self._window = Box()  # Where the multiplier's time is seen to run out.

        def cell_size(box: Box) -> int:
            return filling_cell_size(level.width, level.height, *canvas.rect(box).size)

        self._top, rest = room.split_top(_BAR)
        self._keys, rest = rest.split_bottom(KEY_BAR + 1)
        self._message, self.board = rest.split_bottom(LINE + 2)
        size = cell_size(room.split_right(_NARROWEST_PANEL)[1])
        self._beside = size > 0 and size >= cell_size(self.board)
        if self._beside:
            width, height = (
                -(-side * size // canvas.scale) for side in (level.width, level.height)
            )
            panel = min(_WIDEST_PANEL, room.width - width)
            margin = (room.width - width - panel) // 2
            self._top, self.board = room.split_right(margin)[1].split_right(panel)
            self.board = self.board.split_left(margin)[1]
            self._top = self._top.centred(panel, max(height, 330)).inset(7, 4)

    def draw(self, canvas: Canvas, contents: HudContents) -> None:
        draw, figures = self._draw_panel if self._beside else self._draw_bar, self._figures()
        others = [stat for stat in contents.stats if stat.name not in _SHOWN_LARGE]
        contents = contents._replace(stats=others)
        painter().repeat("hud", (self, contents, figures), lambda: draw(canvas, contents, figures))
        if combo := combo_of(self._world):
            _draw_meter(canvas, self._window, window_left(combo), palette.WHITE)

    def _figures(self) -> _Figures:
        world, tally = self._world, self._world.tally
        left, combo = time_left(world), combo_of(world)
        ticks = world.tick if left is None else left + TICKS_PER_SECOND - 1
        is_short = left is not None and left <= LAST_SECONDS * TICKS_PER_SECOND
        return _Figures(
            "" if world.turns else clock_time(ticks),
            palette.BAD if is_short else palette.TEXT,
            tally.score,
            combo.multiplier if combo else None,
            "" if world.turns else "♥" * tally.lives if tally.lives <= 5 else f"♥ {tally.lives}",
        )

    def _draw_panel(self, canvas: Canvas, contents: HudContents, figures: _Figures) -> None:
        title, rest = self._top.split_top(LINE + 2)
        canvas.text(contents.title, title, palette.ACCENT, "center")
        place, rest = rest.split_top(LINE if self._place else 0)
        canvas.text(self._place, place, palette.TEXT_DIM, "center")
        if figures.time:
            box, rest = rest.split_top(3 * LINE - 2)
            _draw_large(canvas, figures.time, box, figures.time_colour, 3)
            box, rest = rest.split_top(2 * LINE - 2)
            _draw_large(canvas, figures.lives, box, palette.RED, 2)
        card, rest = rest.split_top(2 * LINE + (32 if self._world.rules.medals else 8))
        canvas.panel(card.inset(0, 2))
        box, medal = card.inset(5, 4).split_top(2 * LINE)
        _draw_large(canvas, f"{figures.score:,}", box, palette.TEXT, 2)
        self._draw_medal(canvas, medal.split_bottom(3)[1], figures.score)
        if figures.multiplier:
            card, rest = rest.split_top(3 * LINE + 14)
            colour = multiplier_colour(figures.multiplier)
            canvas.panel(card.inset(0, 2), colour if figures.multiplier > 1 else palette.BORDER)
            self._window, box = card.inset(5, 2).split_bottom(4)[1].split_bottom(4)
            _draw_large(canvas, multiplier_text(figures.multiplier), box, colour, 3)
        rest = rest.split_top(2)[1]
        for name, value, colour in contents.stats[: rest.height // LINE]:
            row, rest = rest.split_top(LINE)
            figure, row = row.inset(3, 0).split_right(text_width(value) + 4)
            canvas.text(name, row, palette.TEXT_DIM)
            canvas.text(value, figure, colour, "right")
        rest = rest.split_top(4)[1]
        if rest.height >= LINE:
            words = rest.split_bottom(min(2 * KEY_BAR, rest.height - LINE))[1].inset(3, 0)
            used = canvas.paragraph(contents.message, words, contents.message_colour)
            rest = rest.split_top(used + 2)[1]
        keys = [each for each in contents.keys if each[0]][: rest.height // KEY_BAR]
        box = rest.split_bottom(len(keys) * KEY_BAR)[0].inset(3, 0)
        self.key_places = draw_key_column(canvas, box, keys)

    def _draw_bar(self, canvas: Canvas, contents: HudContents, figures: _Figures) -> None:
        canvas.fill(self._top, palette.PANEL)
        rest = self._top.inset(4, 2)
        box, rest = rest.split_left(rest.width // 7)
        _draw_large(canvas, figures.time, box, figures.time_colour, 2)
        box, rest = rest.split_left(rest.width * 2 // 7)
        _draw_large(canvas, f"{figures.score:,}", box, palette.TEXT, 2)
        if figures.multiplier:
            box, rest = rest.split_left(40)
            self._window, box = box.inset(3, 0).split_bottom(3)
            colour = multiplier_colour(figures.multiplier)
            _draw_large(canvas, multiplier_text(figures.multiplier), box, colour, 2)
        medal, rest = rest.split_right(min(100, rest.width // 2))
        self._draw_medal(canvas, medal.inset(0, 2), figures.score)
        lines = [(figures.lives, palette.RED)] if figures.lives else []
        lines += ((f"{name} {value}", colour) for name, value, colour in contents.stats)
        for (text, colour), box in zip(lines, rest.inset(3, 0).split_top(13), strict=False):
            canvas.text(text, box, colour, "center")
        canvas.text(contents.message, self._message.inset(4, 0), contents.message_colour, "center")
        self.key_places = draw_key_bar(canvas, self._keys, contents.keys)

    def _draw_medal(self, canvas: Canvas, box: Box, score: int) -> None:
        """The next medal, and how near it is."""
        if not self._world.rules.medals:
            return
        medal, needed = next_medal(self._world.rules, score) or (2, 0)
        picture, box = box.split_left(14)
        canvas.picture(medal_picture(medal), picture.split_right(3)[1])
        meter, words = box.split_bottom(4)
        text = f"{MEDALS[medal]} {needed:,}" if needed else "Gold won!"
        fits = text_width(text) <= words.width
        canvas.text(text if fits else f"{needed:,}", words, COLOURS[medal], "center")
        _draw_meter(canvas, meter, score / needed if needed else 1, COLOURS[medal])


def _draw_large(canvas: Canvas, text: str, box: Box, colour: Colour, size: int) -> None:
    size = max(1, min(size, box.width // max(1, text_width(text))))
    canvas.text(text, box, colour, "center", size)


def _draw_meter(canvas: Canvas, box: Box, share: float, colour: Colour) -> None:
    full, empty = box.split_left(round(box.width * share))
    canvas.fill(full, colour)
    canvas.fill(empty, palette.BORDER)
