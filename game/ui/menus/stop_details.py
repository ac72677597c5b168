"""The panel of the map that shows the chosen level: its name, its picture and its record."""

from PIL.Image import Image

from game.art import palette
from game.art.themes import THEMES
from game.art.thumbnail import thumbnail
from game.levels.campaign import Stop, worlds
from game.levels.level import Level
from game.saves.progress import Summary
from game.ui.menus.cards import bests_of, marks_of
from game.ui.shell.level_file import without_folder
from game.ui.shell.services import Services
from game.ui.widgets.canvas import LINE, Box, Canvas, text_width
from resources.errors import InputError


class StopDetails:
    """Draws a stop's details, in a column or a strip, and looks each stop up once."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._known: dict[Stop, tuple[Level, Summary]] = {}
        self._thumbnail: tuple[object, Image] | None = None

    def forget(self) -> None:
        self._known.clear()

    def draw(self, canvas: Canvas, box: Box, stop: Stop) -> None:
        canvas.fill(box, palette.PANEL)
        is_column = box.height > box.width
        canvas.fill((box.split_left if is_column else box.split_top)(1)[0], palette.BORDER)
        try:
            level, record = self._look_up(stop)
        except InputError as error:
            canvas.paragraph(without_folder(str(error)), box.inset(6), palette.PINK)
            return
        box = box.inset(8, 8 if is_column else 5)
        picture, box = box.split_top(box.width) if is_column else box.split_left(76)
        self._draw_thumbnail(canvas, picture, level)
        box = box.split_top(6)[1] if is_column else box.split_left(8)[1]
        kind = "Side level" if stop.side else "Set piece" if stop.is_set_piece else ""
        facts = [kind, "Puzzle" if level.pace == "turns" else "Real time"]
        marks = [(f"{mark} {meaning}", colour) for mark, meaning, colour in marks_of(record)]
        groups = [
            [(stop.title, palette.ACCENT)],
            [
                (stop.place, THEMES[worlds()[stop.world - 1].theme].accent),
                *((fact, palette.TEXT_DIM) for fact in facts if fact),
            ],
            marks or [("Not solved yet", palette.TEXT_DIM)],
            [(best, palette.MIST) for best in bests_of(level, record)],
        ]
        for group in groups:
            row, box = box.split_top(LINE + 1)
            for words, colour in group:
                if is_column and text_width(words) > row.width and words != group[0][0]:
                    row, box = box.split_top(LINE + 1)
                place, row = row.split_left(text_width(words) + 10)
                if row.height > LINE:
                    canvas.text(words, place, colour)
            box = box.split_top(4 * is_column)[1]
        if is_column and box.height >= 2 * LINE:
            canvas.paragraph(level.rules.hint or "", box, palette.INFO)

    def _look_up(self, stop: Stop) -> tuple[Level, Summary]:
        if stop not in self._known:
            file, index = self._services.library.locate(stop)
            self._known[stop] = file.levels[index], self._services.journey.record(stop)
        return self._known[stop]

    def _draw_thumbnail(self, canvas: Canvas, box: Box, level: Level) -> None:
        pixel = -(-canvas.scale // 3)
        size = box.width * canvas.scale // pixel, box.height * canvas.scale // pixel
        key = level, self._services.preferences.sheet_for(level), *size
        if not self._thumbnail or self._thumbnail[0] != key:
            self._thumbnail = key, thumbnail(*key)
        canvas.picture(self._thumbnail[1], box, pixel / canvas.scale)
