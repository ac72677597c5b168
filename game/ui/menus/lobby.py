"""Classic mode's start page, with its top ten."""

from game.art import palette
from game.saves.progress import ArcadeScore
from game.saves.runs import TABLE_PLACES
from game.ui.play.arcade import DEFAULT_NAME, EASY_LIVES, LIVES
from game.ui.shell.destinations import PlayArcade
from game.ui.shell.dialog import TextDialog
from game.ui.shell.library import ARCADE_FILE
from game.ui.shell.menu import MenuScreen
from game.ui.shell.screen import Navigator
from game.ui.shell.services import Services
from game.ui.widgets.canvas import Box, Canvas
from game.ui.widgets.controls import Button, Label, Toggle
from resources.errors import LevelError

_LONGEST_NAME = 16
_TABLE_ROW = 17


class LobbyScreen(MenuScreen):
    """The page that starts Classic mode."""

    def __init__(self, nav: Navigator, services: Services) -> None:
        controls = [
            Button("Start", self._start, "▶"),
            Toggle("Easy", lambda: services.settings.easy_arcade, self._set_easy),
            name_button(nav, services),
            Label(""),
            Label(self._description),
        ]
        super().__init__(nav, services, "Classic", controls)
        self._scores: list[ArcadeScore] = []
        self._newest: ArcadeScore | None = None

    def shown(self) -> None:
        self.services.progress.refresh()
        before = self._scores
        self._scores = self.services.progress.top_ten(self.services.settings.easy_arcade)
        fresh = [score for score in self._scores if score not in before]
        self._newest = fresh[-1] if fresh and self.form.box.width else None

    def draw_body(self, canvas: Canvas, box: Box) -> None:
        box = box.centred(500, (TABLE_PLACES + 2) * _TABLE_ROW + 12)
        controls, table = box.split_left(box.width * 9 // 25)
        self.form.draw(canvas, controls.split_right(8)[1])
        canvas.panel(table)
        heading, rest = table.inset(8, 5).split_top(_TABLE_ROW)
        title = "Top ten, easy" if self.services.settings.easy_arcade else "Top ten"
        canvas.text(title, heading, palette.INFO, "center")
        heading, rest = rest.split_top(_TABLE_ROW)
        _draw_row(canvas, heading, ("", "Name", "Score", "Round", "Date"), palette.TEXT_FAINT)
        for place in range(TABLE_PLACES):
            row, rest = rest.split_top(_TABLE_ROW)
            if place >= len(self._scores):
                _draw_row(canvas, row, (str(place + 1), "-", "", "", ""), palette.TEXT_FAINT)
                continue
            entry = self._scores[place]
            if entry is self._newest:
                canvas.pill(row.inset(-4, 1), palette.SELECTED)
            cells = str(place + 1), entry.name, f"{entry.score:,}", str(entry.difficulty), entry.day
            _draw_row(canvas, row, cells, palette.TEXT if place else palette.ACCENT)

    def _description(self) -> str:
        easy = f"{EASY_LIVES} lives, slower ghosts and longer frights."
        rules = easy if self.services.settings.easy_arcade else f"{LIVES} lives."
        aim = "Clear maze after maze while the ghosts get faster."
        return f"{aim}\n\n{rules} One more life at 10,000 points. No undo."

    def _set_easy(self, easy: bool) -> None:
        self.services.preferences.change(easy_arcade=easy)
        self.shown()
        self._newest = None

    def _start(self) -> None:
        library = self.services.library
        file = library.read(library.file(ARCADE_FILE))
        if error := file.error or next((maze.error for maze in file.levels if maze.error), None):
            raise LevelError(error)
        self.nav.push(PlayArcade(file.levels))


def name_button(nav: Navigator, services: Services) -> Button:
    """Shows and changes the name that scores are entered under."""

    def keep(name: str) -> None:
        services.preferences.change(arcade_name=name.strip()[:_LONGEST_NAME])

    def ask() -> None:
        TextDialog(nav, services, "Your name", services.settings.arcade_name, keep).open()

    return Button("Name", ask, lambda: services.settings.arcade_name or DEFAULT_NAME)


def _draw_row(canvas: Canvas, row: Box, cells: tuple[str, ...], colour: palette.Colour) -> None:
    place, name, score, round_reached, day = cells
    box, row = row.split_left(12)
    canvas.text(place, box, colour, "right")
    for text, width in ((day, 72 if row.width > 240 else 0), (round_reached, 36), (score, 54)):
        box, row = row.split_right(width)
        canvas.text(text, box, colour, "right")
    canvas.text(name, row.split_left(8)[1], colour)
