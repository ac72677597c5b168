"""Rush's start page: its mazes and the daily run, each with its picture, medals and top ten."""

from datetime import date
from functools import lru_cache, partial
from typing import NamedTuple

from PIL import Image, ImageOps

from game.art import palette
from game.art.medals import medal_picture
from game.art.sheet import Sheet
from game.art.thumbnail import thumbnail
from game.levels.level import Level
from game.levels.load import RUSH_FILE
from game.play.scoring import board_of, daily_index, medals_won
from game.saves.runs import Run
from game.ui.input.actions import Action
from game.ui.input.events import Pointer, Press
from game.ui.menus.lobby import name_button
from game.ui.play.progress_saver import decoded_game
from game.ui.play.top_ten import draw_medals, draw_top_ten
from game.ui.shell.destinations import PlayLevel, Replay
from game.ui.shell.level_file import title_of
from game.ui.shell.menu import MenuScreen
from game.ui.shell.screen import Navigator
from game.ui.shell.services import Services
from game.ui.widgets.base import Widget
from game.ui.widgets.canvas import LINE, Box, Canvas
from game.ui.widgets.controls import Button, Label
from resources.errors import LevelError

_AIM = "Five minutes. Kick ice into ghosts, and crush them in quick succession to multiply."


class _Choice(NamedTuple):
    """A maze, or with a `day` that day's run in it."""

    number: int
    day: date | None
    level: Level
    board: str
    runs: list[Run]

    @property
    def best(self) -> int:
        return self.runs[0].score if self.runs else 0


class _MazeButton(Button):
    """A row of the list, with the best medal won there."""

    choice: _Choice

    def height(self, width: int) -> int:
        return 18

    def paint(self, canvas: Canvas, focused: bool) -> None:
        super().paint(canvas, focused)
        if won := medals_won(self.choice.level.rules, self.choice.best):
            canvas.picture(medal_picture(won - 1), self.box.split_right(19)[0])


class RushLobbyScreen(MenuScreen):
    """The page from which a run starts."""

    def __init__(self, nav: Navigator, services: Services) -> None:
        super().__init__(nav, services, "Rush")
        self._file = services.library.file(RUSH_FILE)
        self.form.holds_levels = True
        self._table, self._row = Box(), 0
        self._read()
        if self._file.error:
            raise LevelError(self._file.error)

    def shown(self) -> None:
        self.services.progress.refresh()
        self._read()

    def update(self, seconds: float) -> None:
        if date.today() != self._today:
            self._read()

    def key_hints(self) -> list[tuple[str, str]]:
        label = self.services.bindings.label
        watch = label(Action.REDO) if self._chosen.runs else ""
        play = label(Action.CONFIRM), "Play" if self.form.index < len(self._choices) else "Choose"
        return [("↑↓", "Move"), play, (watch, "Watch your best"), (label(Action.BACK), "Back")]

    def on_press(self, press: Press) -> bool:
        if press.means(Action.REDO):
            self._watch_best()
        return press.means(Action.REDO)

    def on_pointer(self, pointer: Pointer) -> bool:
        if is_on_table := pointer.is_click and self._table.contains(pointer.x, pointer.y):
            self._watch_best()
        return is_on_table

    def draw_body(self, canvas: Canvas, box: Box) -> None:
        box, choice = box.centred(620, 290), self._chosen
        mazes, box = box.split_left(max(88, box.width // 5))
        self.form.draw(canvas, mazes.split_right(6)[1])
        self._table, box = box.split_right(max(130, box.width * 43 // 100))
        canvas.panel(self._table)
        heading = "Today's top ten" if choice.day else "Top ten"
        table = self._table.inset(4, 5)
        draw_top_ten(canvas, table, heading, choice.runs, choice.level.rules, None)
        self._draw_maze(canvas, box.split_right(6)[1], choice)

    def _draw_maze(self, canvas: Canvas, box: Box, choice: _Choice) -> None:
        level = choice.level
        canvas.panel(box)
        title, box = box.inset(5).split_top(2 * LINE)
        canvas.text(title_of(level), title, palette.ACCENT, "center", size=2)
        medals, box = box.split_bottom(3 * LINE + 2)
        draw_medals(canvas, medals, level.rules, choice.best)
        words, box = box.split_bottom((3 if box.width > 220 else 4) * LINE + 2)
        daily = f"One maze and seed for all of {choice.day}.\n" if choice.day else ""
        canvas.paragraph(daily + (level.rules.hint or ""), words, palette.INFO, "center")
        width, height = canvas.rect(box.inset(0, 3)).size
        picture = _picture(level, self.services.sheet, int(width), int(height))
        canvas.picture(picture, box, 1 / canvas.scale)

    @property
    def _chosen(self) -> _Choice:
        """The row with the focus, or the last that had it."""
        if self.form.index < len(self._choices):
            self._row = self.form.index
        return self._choices[min(self._row, len(self._choices) - 1)]

    def _read(self) -> None:
        file, runs = self.services.library.read(self._file), self.services.progress.runs
        self._today = today = date.today()
        places: list[tuple[int, date | None]] = [(n, None) for n in range(len(file.levels))]
        places += [(daily_index(today, len(places)), today)] if places else []
        self._choices = []
        rows: list[Widget] = []
        for index, day in places:
            level, board = file.levels[index], board_of(file.key(index), day)
            choice = _Choice(index + 1, day, level, board, runs.top_ten(board))
            row = _MazeButton("Daily run" if day else title_of(level), partial(self._play, choice))
            row.choice = choice
            self._choices.append(choice)
            rows.append(row)
        self.form.set([*rows, Label(""), name_button(self.nav, self.services), Label(_AIM)])

    def _play(self, choice: _Choice) -> None:
        self.nav.push(PlayLevel(self._file, self._file.playable(choice.number), choice.day))

    def _watch_best(self) -> None:
        if best := self.services.progress.runs.best(self._chosen.board):
            self.nav.push(Replay(self._file, self._chosen.level, decoded_game(best.recording)))


@lru_cache(maxsize=8)
def _picture(level: Level, sheet: Sheet, width: int, height: int) -> Image.Image:
    """A thumbnail grows in whole steps, so a larger one is shrunk to fill the room."""
    large = thumbnail(level, sheet, 2 * width, 2 * height)
    return ImageOps.contain(large, (max(1, width), max(1, height)), Image.Resampling.BOX)
