"""The form that asks what a file's unknown symbols are, beside the board as it stands."""

import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from PIL import Image

from game.art import font, palette
from game.art.layout import TILE
from game.art.pictures import kind_picture
from game.art.thumbnail import thumbnail
from game.formats.draft import Legend, Stack
from game.levels.export import to_toml
from game.levels.legend import LegendQuestions, symbol_held_by
from game.levels.level import Level
from game.levels.lint import warnings
from game.levels.load import load_file
from game.ui.input.actions import Action
from game.ui.input.events import Pointer
from game.ui.shell.destinations import PlayLevel
from game.ui.shell.dialog import Dialog
from game.ui.shell.level_file import LevelFile, without_folder
from game.ui.shell.menu import MenuScreen
from game.ui.shell.screen import Navigator
from game.ui.shell.services import Services
from game.ui.widgets.base import Widget
from game.ui.widgets.canvas import LINE, Box, Canvas
from game.ui.widgets.controls import Button, Choice, Heading
from resources.errors import InputError

_MOST_CELLS = 100  # Each way. The corner of a larger board shows enough.


class LegendScreen(MenuScreen):
    """The legend form, for one level of a file. The answers hold for all its levels."""

    def __init__(self, nav: Navigator, services: Services, file: LevelFile, index: int) -> None:
        super().__init__(nav, services, "What are these?")
        self._file = file
        self._questions = questions = LegendQuestions(file.levels, index, self._read)
        self._kinds = {_named(kinds): kinds for kinds in questions.choices}
        self._picture: tuple[object, Image.Image] | None = None
        self._play_button = Button("Play", self._play, "▶")
        rows: list[Widget] = [Heading("Unknown symbols"), *map(self._row, questions.asked)]
        if questions.assumed:
            rows += [Heading("Taken to be"), *map(self._row, questions.assumed)]
        rows += [
            Heading("Then"),
            self._play_button,
            Button("Keep in your levels", self._keep),
            Button("Copy as --legend", lambda: services.copy(questions.flag, "The flag")),
        ]
        self.form.set(rows)

    def key_hints(self) -> list[tuple[str, str]]:
        confirm, back = map(self.services.bindings.label, (Action.CONFIRM, Action.BACK))
        return [("↑↓", "Move"), ("←→", "Change"), (confirm, "Choose"), (back, "Back")]

    def draw_body(self, canvas: Canvas, box: Box) -> None:
        column, rest = box.split_left(max(150, min(190, box.width // 3)))
        status, board = rest.split_left(6)[1].split_bottom(4 * LINE)
        self.form.draw(canvas, column)
        size = board.width * canvas.scale, (board.height - 4) * canvas.scale
        focused = self.form.focused
        key = self._questions.level, size, focused.symbol if isinstance(focused, _Row) else None
        if not self._picture or self._picture[0] != key:
            self._picture = key, self._board(*key)
        canvas.picture(self._picture[1], board, 1 / canvas.scale)
        words, colour = self._status()
        canvas.paragraph(words, status, colour, "center")

    def _read(self, legend: Legend) -> list[Level]:
        library, how = self.services.library, self._file.how
        how = how._replace(legend={**(how.legend or {}), **legend})
        return load_file(self._file.path, library.mods, how, library.allows)

    def _row(self, symbol: str) -> Widget:
        def answer(name: str) -> None:
            self._questions.answer(symbol, self._kinds[name])

        def current() -> str:
            return _named(self._questions.answers.get(symbol, ("?",)))

        def choose(name: str) -> None:
            answer(name)
            left = self._questions.unanswered
            rows = (row for row in self.form.widgets if isinstance(row, _Row))
            self.form.focus(next((row for row in rows if row.symbol in left), self._play_button))

        def offer_all() -> None:
            choices = [(name, partial(choose, name)) for name in self._kinds]
            Dialog(self.nav, self.services, f"{label} is", "", choices).open()

        label = _spelt(symbol)
        return _Row(label, [*self._kinds], current, answer, symbol=symbol, offer_all=offer_all)

    def _status(self) -> tuple[str, palette.Colour]:
        level = self._questions.level
        if left := self._questions.unanswered:
            return f"{self._file.path.name} has symbols to explain: {' '.join(left)}", palette.INFO
        if doubts := [level.error] if level.error else warnings(level):
            return without_folder(doubts[0]), palette.PINK if level.error else palette.WARNING
        pace = "in turns" if level.pace == "turns" else "in real time"
        counts = ", ".join(f"{n} {_named((kind,)).lower()}" for kind, n in level.counts.items())
        wraps = ", wrapping" * level.rules.wrap
        return f"{level.width} x {level.height}, {pace}{wraps}\n{counts}", palette.GOOD

    def _board(self, level: Level, size: tuple[int, int], lit: str | None) -> Image.Image:
        if not level.error:
            return thumbnail(level, self.services.sheet, *size)
        rows = [row[:_MOST_CELLS] for row in level.draft.rows[:_MOST_CELLS]] or [" "]
        tiles = {cell: self._tile(self._questions.stack(cell), lit) for cell in set("".join(rows))}
        board = Image.new("RGBA", (TILE * max(1, *map(len, rows)), TILE * len(rows)))
        for y, row in enumerate(rows):
            for x, cell in enumerate(row):
                board.paste(tiles[cell], (x * TILE, y * TILE))
        fit = min(size[0] / board.width, size[1] / board.height)
        zoom = int(fit) or fit
        fitted = max(1, int(board.width * zoom)), max(1, int(board.height * zoom))
        return board.resize(fitted, Image.Resampling.BOX)

    def _tile(self, stack: Stack, lit: str | None) -> Image.Image:
        sheet, kinds = self.services.sheet, self._questions.level.catalogue.kinds
        tile = sheet.tile("floor").copy()
        for name in stack:
            if name in kinds:
                tile.alpha_composite(kind_picture(sheet, kinds[name]))
            elif (symbol := symbol_held_by(name)) is not None:
                if symbol == lit:
                    tile.paste((*palette.SELECTED[:3], 255), (0, 0, TILE, TILE))
                text = font.render(symbol, palette.ACCENT if symbol == lit else palette.MIST)
                tile.alpha_composite(text, (max(0, (TILE - text.width) // 2), 2))
        return tile

    def _opened(self) -> LevelFile:
        """The file as answered. Raises if this level cannot be played yet."""
        questions = self._questions
        if questions.unanswered or questions.level.error:
            raise InputError(self._status()[0])
        legend = {**(self._file.how.legend or {}), **questions.answers}
        return self.services.library.open(self._file.path, self._file.how._replace(legend=legend))

    def _play(self) -> None:
        self.nav.push(PlayLevel(self._opened(), self._questions.level.number - 1))

    def _keep(self) -> None:
        """A copy as a pack of our own, which needs no legend ever again."""
        levels = self._opened().levels
        sound = [level for level in levels if not level.error]
        copy = self.services.library.keep(to_toml(sound), self._file.path.stem)
        left_out = f", without {len(levels) - len(sound)} broken" * (len(sound) < len(levels))
        self.services.toast(f"Kept as {copy.path.name}{left_out}.")
        self.nav.go(PlayLevel(copy, sound.index(levels[self._questions.level.number - 1])))


@dataclass(eq=False)
class _Row(Choice):
    """A symbol's meaning. The arrows step through the kinds, and choosing it lists them all."""

    symbol: str = ""
    offer_all: Callable[[], None] = lambda: None

    def activate(self) -> None:
        self.offer_all()

    def on_pointer(self, pointer: Pointer) -> bool:
        box = self._value_box
        if pointer.is_click and min(abs(pointer.x - box.x), abs(pointer.x - box.right)) > 9:
            self.activate()
            return True
        return super().on_pointer(pointer)


def _named(kinds: Stack) -> str:
    return " on ".join(reversed(kinds)).replace("_", " ").capitalize()


def _spelt(symbol: str) -> str:
    """With its name, if the symbol is hard to see or the font may lack it."""
    if len(symbol) > 1 or (symbol.isascii() and symbol not in " .,'`"):
        return symbol
    return f"{symbol} {unicodedata.name(symbol, '').lower()}".strip()
