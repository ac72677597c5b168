"""The levels of the pack: switch, add, duplicate, reorder and delete."""

from collections.abc import Callable
from functools import partial

from PIL.Image import Image

from game.art import palette
from game.art.thumbnail import thumbnail
from game.editor.page import Page
from game.ui.editor.workspace import Workspace
from game.ui.input.actions import Action
from game.ui.input.events import Event, Pointer, Press
from game.ui.shell.menu import MenuScreen
from game.ui.widgets.canvas import Box, Canvas
from game.ui.widgets.form import button_row
from game.ui.widgets.list_view import ListView

_HEIGHT = 36
_PICTURE = 48


class LevelListScreen(MenuScreen):
    """The page that lists a pack's levels."""

    def __init__(self, work: Workspace) -> None:
        super().__init__(work.nav, work.services, "Levels")
        self._document = document = work.document
        self._summaries: dict[tuple[int, int], tuple[Page, Image, str, bool]] = {}
        self._list = ListView(
            lambda: range(len(document.contents.pages)),
            self._draw_level,
            self._choose,
            _HEIGHT,
            on_select=document.turn_to,
            select_on_hover=False,
            holds_levels=True,
        )
        self._clicked: int | None = None
        self._commands: dict[str, tuple[str, Callable[[], object]]] = {
            "N": ("New", document.add_level),
            "C": ("Duplicate", document.duplicate_level),
            "Ctrl+Up": ("Earlier", partial(document.move_level, -1)),
            "Ctrl+Down": ("Later", partial(document.move_level, 1)),
            "Delete": ("Delete", self._delete),
        }
        self._buttons = button_row({"Edit": self.leave} | dict(self._commands.values()))
        self._on_buttons = False
        self._list.selected = document.contents.index

    def key_hints(self) -> list[tuple[str, str]]:
        undo = self.services.bindings.label(Action.UNDO)
        keys = [(key, self._commands[key][0]) for key in ("N", "C", "Delete")]
        return [*keys, ("Ctrl+↑↓", "Reorder"), (undo, "Undo"), ("Esc", "Back")]

    def handle(self, event: Event) -> bool:
        used = self.on_press(event) if isinstance(event, Press) else super().handle(event)
        if self._list.selected != self._document.contents.index:
            self._list.selected = self._document.contents.index
        return used

    def on_press(self, press: Press) -> bool:
        if press.key in self._commands:
            if not press.repeat or press.key.startswith("Ctrl+"):
                self._commands[press.key][1]()
        elif press.means(Action.UNDO, Action.REDO):
            (self._document.undo if press.means(Action.UNDO) else self._document.redo)()
        elif press.means(Action.LEFT, Action.RIGHT, Action.CONFIRM):
            self._on_buttons = True
            self._buttons.handle(press)
        else:
            return self._list.handle(press)
        return True

    def on_pointer(self, pointer: Pointer) -> bool:
        self._on_buttons = self._buttons.box.contains(pointer.x, pointer.y)
        self._clicked = self._document.contents.index
        used = self._buttons.handle(pointer) or self._list.handle(pointer)
        if not self._on_buttons:
            self._buttons.index = 0
        return used

    def draw_body(self, canvas: Canvas, box: Box) -> None:
        buttons, rest = box.centred(388, box.height).split_bottom(17)
        self._list.draw(canvas, rest.split_bottom(4)[1])
        self._buttons.draw(canvas, buttons, self._on_buttons)

    def _choose(self, index: int) -> None:
        """The first click selects a level for the buttons, and the next opens it."""
        if index == self._clicked:
            self.leave()

    def _delete(self) -> None:
        self._document.delete_level()
        undo = self.services.bindings.label(Action.UNDO)
        self.services.toast(f"Level deleted. {undo} brings it back")

    def _draw_level(self, canvas: Canvas, box: Box, index: int, selected: bool) -> None:
        page = self._document.contents.pages[index]
        picture, about, is_broken = self._summary(page, canvas.scale)
        canvas.pill(box.inset(0, 1), palette.SELECTED if selected else palette.PANEL)
        number, rest = box.inset(3, 2).split_left(26)
        canvas.text(str(index + 1), number, palette.TEXT_DIM, "center")
        well, rest = rest.split_left(_PICTURE)
        canvas.picture(picture, well, zoom=1 / canvas.scale)
        title, line = rest.inset(6, 3).split_top(13)
        canvas.text(page.title or "Untitled", title, palette.ACCENT if selected else palette.TEXT)
        canvas.text(about, line, palette.BAD if is_broken else palette.MIST)

    def _summary(self, page: Page, scale: int) -> tuple[Image, str, bool]:
        # The page is kept with its summary, so that its id cannot pass to another.
        if (key := (id(page), scale)) not in self._summaries:
            level = self._document.level(page)
            error, level.error = level.error, None  # A level that cannot be played can be drawn.
            picture = thumbnail(level, self.services.sheet, _PICTURE * scale, (_HEIGHT - 4) * scale)
            pace = "turns" if level.pace == "turns" else "real time"
            stored = ", with a stored win" if {"solution", "recording"} & page.table.keys() else ""
            about = error or f"{page.width} x {page.height}, {pace}{stored}"
            self._summaries[key] = page, picture, about, error is not None
        return self._summaries[key][1:]
