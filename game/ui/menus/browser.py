"""Choosing a level: the files on the left, and the chosen one's levels as cards."""

from functools import partial
from pathlib import Path

from game.art import palette
from game.ui.input.actions import Action
from game.ui.input.events import Event, Pointer, Press
from game.ui.menus.cards import DETAILS_HEIGHT, LARGE_CARD, SMALL_CARD, LevelCards
from game.ui.shell.destinations import PlayLevel, destination_for
from game.ui.shell.dialog import Choices, Dialog, TextDialog
from game.ui.shell.level_file import LevelFile, without_folder
from game.ui.shell.menu import MenuScreen
from game.ui.shell.permission import with_permission
from game.ui.shell.screen import Navigator
from game.ui.shell.services import Services
from game.ui.widgets.base import Widget
from game.ui.widgets.canvas import Box, Canvas
from game.ui.widgets.controls import Button, Heading
from game.ui.widgets.list_view import ListView
from resources.files import home


class BrowserScreen(MenuScreen):
    """The level browser."""

    def __init__(
        self, nav: Navigator, services: Services, file: LevelFile | None, index: int
    ) -> None:
        super().__init__(nav, services, "Levels")
        self._cards = LevelCards(services)
        self._files: dict[Widget, LevelFile] = {}
        self._grid = ListView(
            self._indices, self._draw_card, self._play, item_width=1, holds_levels=True
        )
        self.file, self._grid.selected = file or services.library.extras()[0], index
        self._in_grid = True

    def shown(self) -> None:
        """Files and progress may have changed while another screen was on top."""
        library, groups = self.services.library, self.services.library.groups()
        self._cards.refresh([library.read(file) for file in groups["Extras"] + groups["Mazes"]])
        self._fill_list(groups)
        self._select(self.file)
        self._in_grid &= bool(self._indices())
        for button in (button for button, each in self._files.items() if each is self.file):
            self.form.focus(button)

    @property
    def is_busy(self) -> bool:
        return self._cards.is_counting

    def update(self, seconds: float) -> None:
        self._cards.update()

    def key_hints(self) -> list[tuple[str, str]]:
        label = self.services.bindings.label
        return [
            ("←↑↓→", "Move"),
            (label(Action.CONFIRM), "Play" if self._in_grid else "Choose"),
            (label(Action.BACK), "Back"),
            (label(Action.NEXT), "Next level"),
            (label(Action.PASTE), "Paste a level"),
        ]

    def handle(self, event: Event) -> bool:
        if isinstance(event, Pointer):
            if event.kind in ("move", "down"):
                self._in_grid = self._grid.box.contains(event.x, event.y) and bool(self._indices())
            return self._grid.handle(event) or super().handle(event)
        if not isinstance(event, Press):
            return False
        if event.means(Action.PREVIOUS, Action.NEXT):
            self._in_grid = bool(self._indices())
        if event.key == "Tab" or (event.means(Action.RIGHT) and not self._in_grid):
            self._in_grid = not self._in_grid and bool(self._indices())
        elif self._in_grid:
            if not self._grid.handle(event):
                self._in_grid = event.repeat or not event.means(Action.LEFT)
                return not self._in_grid
        else:
            used = super().handle(event)
            if self.form.focused in self._files and self.is_on_top:
                self._select(self._files[self.form.focused])
            return used
        self.services.sound.play("menu_move")
        return True

    def draw_body(self, canvas: Canvas, box: Box) -> None:
        column, rest = box.split_left(max(116, min(170, box.width // 4)))
        details, cards = rest.split_left(4)[1].split_bottom(DETAILS_HEIGHT)
        for button, file in self._files.items():
            if file is self.file and column.y <= button.box.y <= column.bottom - button.box.height:
                canvas.pill(button.box, palette.BORDER)
        self.form.draw(canvas, column, not self._in_grid)
        size = LARGE_CARD if cards.width > 4 * LARGE_CARD[0] else SMALL_CARD
        self._grid.item_width, self._grid.item_height = size
        self._grid.draw(canvas, cards.split_bottom(3)[1])
        if (missing := self.file.missing) and missing.can_be_mended:
            need = (
                "brings Python code, which has not run"
                if missing.bundle
                else "needs mods that are switched off"
            )
            words = f"{self.file.path.name} {need}. Choose it to decide."
            canvas.paragraph(words, cards.inset(10), palette.WARNING)
        elif self.file.error:
            canvas.paragraph(without_folder(self.file.error), cards.inset(10), palette.PINK)
        else:
            self._cards.draw_details(canvas, details, self.file, self._grid.selected)

    def _fill_list(self, groups: dict[str, list[LevelFile]]) -> None:
        widgets: list[Widget] = [Button("Add your own…", self._offer_ways_to_add)]
        self._files = {}
        for heading, files in groups.items():
            widgets.append(Heading(heading))
            for file in files:
                title, tally = partial(getattr, file, "title"), partial(self._cards.tally, file)
                widgets.append(Button(title, partial(self._enter, file), tally))
                self._files[widgets[-1]] = file
        self.form.set(widgets)

    def _select(self, file: LevelFile) -> None:
        self._cards.count(self.services.library.read(file))
        if file is not self.file:
            self.file = file
            self._grid.selected = 0

    def _enter(self, file: LevelFile) -> None:
        self._select(file)
        self._in_grid = bool(self._indices())
        if file.missing and file.missing.can_be_mended:
            with_permission(self.nav, self.services, partial(self._open, file.path))

    def _open(self, path: Path) -> None:
        self.nav.go(destination_for(self.services.library.open(path)))

    def _indices(self) -> range:
        return range(0 if self.file.error else len(self.file.levels))

    def _draw_card(self, canvas: Canvas, box: Box, index: int, selected: bool) -> None:
        self._cards.draw(canvas, box, self.file, index, selected and self._in_grid)

    def _play(self, index: int) -> None:
        self.nav.push(PlayLevel(self.file, index))

    def _ask_for_file(self) -> None:
        def open_path(text: str) -> None:
            name = text.strip().strip("\"'")
            path = Path.home() / name[2:] if name.startswith("~/") else Path(name)
            with_permission(self.nav, self.services, partial(self._open, path))

        TextDialog(self.nav, self.services, "The file's path", "", open_path).open()

    def _offer_ways_to_add(self) -> None:
        services, folder = self.services, home() / "levels"
        message = (
            "Sokoban collections, mazes and Chompoban's own files and zips all open as they are. "
            f"Drop one on the window, or put it in this folder:\n{folder}"
        )
        choices: Choices = [
            ("Type a file's path", self._ask_for_file),
            (
                "Paste levels",
                partial(with_permission, self.nav, services, lambda: self.pasted(services.paste())),
            ),
            ("Copy the folder's path", lambda: services.copy_folder(folder)),
            ("Back", None),
        ]
        Dialog(self.nav, self.services, "Add your own", message, choices).open()
