"""Choosing a level: the files on the left, and the chosen one's levels as cards."""

from bisect import bisect_left
from functools import partial
from pathlib import Path

from game.art import palette
from game.ui.input.actions import Action
from game.ui.input.events import Event, Pointer, Press
from game.ui.menus.cards import DETAILS_HEIGHT, LARGE_CARD, SMALL_CARD, LevelCards
from game.ui.play.level_choice import ask_for_number
from game.ui.shell.destinations import PlayLevel, destination_for
from game.ui.shell.dialog import Choices, Dialog, TextDialog
from game.ui.shell.level_file import LevelFile, without_folder
from game.ui.shell.menu import MenuScreen
from game.ui.shell.permission import with_permission
from game.ui.shell.screen import Navigator
from game.ui.shell.services import Services
from game.ui.widgets.base import ROW, Widget
from game.ui.widgets.canvas import Box, Canvas
from game.ui.widgets.controls import Button, Heading
from game.ui.widgets.form import Row
from game.ui.widgets.list_view import ListView
from resources.errors import InputError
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
        self._listed = list(range(len(self.file.levels)))  # The indices of the cards.
        self._commands = {
            Action.FILTER: Button(self._filter_name, self._switch_filter, align="center"),
            Action.GO_TO: Button("Go to…", self._ask_for_level, align="center"),
            Action.EXPORT: Button("Export…", partial(self._exchange, True), align="center"),
            Action.IMPORT: Button("Import…", partial(self._exchange, False), align="center"),
        }
        self._toolbar = Row(self._commands.values())
        self._on_toolbar = False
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
            (label(Action.PAUSE), "More"),
            (label(Action.PASTE), "Paste a level"),
        ]

    def handle(self, event: Event) -> bool:
        if isinstance(event, Pointer):
            if event.kind in ("move", "down"):
                self._in_grid = self._grid.box.contains(event.x, event.y) and bool(self._indices())
                self._on_toolbar = self._toolbar.box.contains(event.x, event.y)
            used = self._grid.handle(event) or (self._on_toolbar and self._toolbar.handle(event))
            return used or super().handle(event)
        if not isinstance(event, Press):
            return False
        self._on_toolbar = False
        if self._run_command(event):
            return True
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
        toolbar, cards = cards.split_top(ROW + 4)
        self._toolbar.draw(canvas, toolbar.inset(2, 1), self._on_toolbar)
        for button, file in self._files.items():
            if file is self.file and column.y <= button.box.y <= column.bottom - button.box.height:
                canvas.pill(button.box, palette.BORDER)
        self.form.draw(canvas, column, not (self._in_grid or self._on_toolbar))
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
        elif self._listed:
            self._cards.draw_details(canvas, details, self.file, self._grid.selected_item)
        else:
            canvas.paragraph("No level here is left to solve.", cards.inset(10), palette.GOOD)

    def _run_command(self, press: Press) -> bool:
        if action := next(filter(press.means, self._commands), None):
            self._commands[action].activate()
        elif press.means(Action.PAUSE):  # The toolbar, for a gamepad.
            menu, label = Dialog(self.nav, self.services, "More"), self.services.bindings.label
            menu.form.set(
                Button(each.description, menu.closing(partial(self.nav.perform, each)), label(each))
                for each in self._commands
            )
            menu.open()
        else:
            return False
        return True

    def _filter_name(self) -> str:
        return "Show solved" if self.services.settings.only_unsolved else "Hide solved"

    def _switch_filter(self) -> None:
        self.services.preferences.change(only_unsolved=not self.services.settings.only_unsolved)
        self._list_levels()
        self._in_grid = bool(self._listed)

    def _list_levels(self) -> None:
        """The chosen level stays chosen, or else the next that is listed."""
        file, chosen = self.file, self._grid.selected_item if self._listed else 0
        self._listed = list(range(0 if file.error else len(file.levels)))
        if self.services.settings.only_unsolved:
            self._listed = [index for index in self._listed if self._cards.is_unsolved(file, index)]
        self._grid.selected = bisect_left(self._listed, chosen)

    def _ask_for_level(self) -> None:
        file = self._readable_file()
        ask_for_number(self.nav, self.services, len(file.levels), lambda n: self._play(n - 1))

    def _exchange(self, is_export: bool) -> None:
        from game.ui.play.solution_dialogs import export_solutions, import_solutions

        begin = export_solutions if is_export else import_solutions
        begin(self.nav, self.services, self._readable_file())

    def _readable_file(self) -> LevelFile:
        if self.file.error:
            raise InputError(without_folder(self.file.error))
        return self.file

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
            self.file, self._listed = file, []
        self._list_levels()

    def _enter(self, file: LevelFile) -> None:
        self._select(file)
        self._in_grid = bool(self._indices())
        if file.missing and file.missing.can_be_mended:
            with_permission(self.nav, self.services, partial(self._open, file.path))

    def _open(self, path: Path) -> None:
        self.nav.go(destination_for(self.services.library.open(path)))

    def _indices(self) -> list[int]:
        return self._listed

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
