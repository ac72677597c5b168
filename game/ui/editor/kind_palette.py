"""The palette: every kind that the level can use."""

from components.display import Layer
from game.art import palette
from game.art.pictures import kind_picture
from game.art.sheet import Sheet
from game.editor.brush import Brush
from game.editor.composing import own_kinds
from game.editor.document import Document
from game.editor.level_kinds import LevelKinds
from game.editor.stacking import height_of
from game.levels.pack import LoadedPack
from game.ui.editor.picker import Option
from game.ui.input.events import Pointer
from game.ui.shell.services import Services
from game.ui.widgets.canvas import Box, Canvas
from game.ui.widgets.list_view import ListView
from resources.catalogue import FLOOR

SWATCH = 20
_FIRST = (FLOOR, "wall", "player", "crate", "goal", "pellet", "power_pellet", "ghost")


def kind_option(level_kinds: LevelKinds, sheet: Sheet, name: str) -> Option:
    if name not in level_kinds.kinds:
        return Option(name, "Bare floor: clears the cell.", sheet.tile("floor_2"))
    kind = level_kinds.kinds[name]
    about = kind.description or ", ".join(part for part in kind.parts if part != "Look")
    if name in level_kinds.counters:
        about = f"A crate with {level_kinds.counters[name]['Countdown']['moves']} to go."
    return Option(name, about, kind_picture(sheet, kind))


class KindPalette(ListView[Option]):
    """A grid of the kinds to paint with."""

    def __init__(self, services: Services, document: Document, brush: Brush) -> None:
        super().__init__(
            lambda: self.options,
            self._draw_swatch,
            self._choose,
            SWATCH,
            SWATCH,
            on_select=lambda option: brush.take(option.name),
            select_on_hover=False,
        )
        self._services, self._document, self._brush = services, document, brush
        self._built_in = LoadedPack().modded.kinds.keys()
        self._made_for: tuple[LevelKinds, Sheet] | None = None
        self._options: list[Option] = []
        self._hovered: Option | None = None
        self._pointer: tuple[int, int] | None = None
        self.is_active = False  # Whether it has the arrow keys.

    @property
    def options(self) -> list[Option]:
        level_kinds, sheet = now = self._document.level_kinds, self._services.sheet
        if now != self._made_for:
            names = self._in_order(level_kinds)
            self._options = [kind_option(level_kinds, sheet, each) for each in names]
            self._made_for = now
        return self._options

    @property
    def described(self) -> Option:
        """The kind under the pointer, or else the one in hand."""
        return self._hovered or self.options[self._held()]

    def step(self, steps: int) -> None:
        self._brush.take(self.options[(self._held() + steps) % len(self.options)].name)

    def forget_pointer(self) -> None:
        self._pointer = None

    def on_pointer(self, pointer: Pointer) -> bool:
        self._pointer = (pointer.x, pointer.y) if self.box.contains(pointer.x, pointer.y) else None
        return super().on_pointer(pointer)

    def paint(self, canvas: Canvas, focused: bool) -> None:
        self._hovered = None
        if self.selected != self._held():
            self.selected = self._held()
        super().paint(canvas, focused)

    def _held(self) -> int:
        return [option.name for option in self.options].index(self._brush.kind)

    def _choose(self, option: Option) -> None:
        self._brush.take(option.name)
        self.is_active = False

    def _draw_swatch(self, canvas: Canvas, box: Box, option: Option, selected: bool) -> None:
        box = box.centred(SWATCH, SWATCH)
        if self._pointer and box.contains(*self._pointer):
            self._hovered = option
            canvas.pill(box, palette.TEXT_FAINT)
        if selected:
            canvas.pill(box, palette.WHITE if self.is_active else palette.ACCENT)
        canvas.pill(box.inset(1), palette.SELECTED if selected else palette.PANEL_RAISED)
        if option.picture:
            canvas.picture(option.picture, box)

    def _in_order(self, level_kinds: LevelKinds) -> list[str]:
        """The everyday kinds, the file's own and the mods', then the rest sort by sort."""
        own = own_kinds(self._document)

        def place(name: str) -> int:
            if name in _FIRST:
                return _FIRST.index(name) - len(_FIRST)
            if name in level_kinds.counters:
                return 3
            if name in own or name not in self._built_in:
                return 0 if name in own else 1
            kind = level_kinds.kinds[name]
            if "Block" in kind.parts:
                return 2
            if "Ghost" in kind.parts:
                return 5
            return 6 if height_of(kind) == Layer.FOOD else 4

        return sorted([FLOOR, *level_kinds.kinds], key=place)
