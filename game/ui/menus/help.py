"""How to play: the aim, the keys as they are bound now, and what each tile does."""

from game.art import palette
from game.art.pictures import kind_picture
from game.levels.level import Level
from game.levels.pack import LoadedPack
from game.ui.input.actions import Action, is_pad, short_name
from game.ui.input.mod_keys import mod_keys
from game.ui.shell.menu import MenuScreen
from game.ui.shell.screen import Navigator
from game.ui.shell.services import Services
from game.ui.widgets.base import Strip, Widget
from game.ui.widgets.canvas import LINE, Box, Canvas, wrapped
from game.ui.widgets.controls import Heading, Label
from resources.catalogue import Template

_AIM = (
    "Eat every pellet and push a block onto every goal. You push a whole line of blocks at once, "
    "if it has room to move. A ghost's touch costs a life, unless a power pellet has scared it."
)
_PACES = (
    "In a puzzle nothing moves until you do, and undo has no limit. In real time, hold a "
    "direction to take the next opening, and lean on a block for a moment to push it."
)
_MOUSE = (
    "In a puzzle, click a cell to walk there. Drag a block, or click it and then one of its dots, "
    "to push it there, or to learn why it cannot go. The slider goes through your moves. Drag the "
    "floor to pan and use the wheel to zoom. Drop a level file on the window to open it."
)
_FILES = (
    "The target is the fewest moves/pushes among a file's solutions. The pause menu lists those, "
    "continues a saved game, imports solutions as yours, and exports yours as a .sok collection."
)


class HelpScreen(MenuScreen):
    """The help page. In a level, the tiles come first."""

    width = 380

    def __init__(self, nav: Navigator, services: Services, level: Level | None) -> None:
        catalogue = level.catalogue if level else LoadedPack(mods=services.library.mods).catalogue()
        names = [name for name in catalogue.kinds if not level or name in level.counts]
        tiles = [_Tile(services, catalogue.kinds[name]) for name in names]
        glossary = [Heading("On this board" if level else "Tiles"), *tiles]
        bindings = services.bindings
        own = mod_keys(catalogue.actions.values(), bindings)
        extra = [_key_row(each.description, [each.key, each.button]) for each in own]
        if extra:
            glossary[:0] = [Heading("Actions from mods"), *extra]
        rules = [
            Heading("The game"),
            *(Label(text, palette.MIST) for text in (_AIM, _PACES)),
            Heading("Mouse"),
            Label(_MOUSE, palette.MIST),
            Heading("Sokoban files"),
            Label(_FILES, palette.MIST),
            Heading("Keys"),
            *(_key_row(action.description, bindings.keys(action)) for action in Action),
        ]
        rows = [*glossary, *rules] if level else [*rules, *glossary]
        super().__init__(nav, services, "Help", rows)

    def key_hints(self) -> list[tuple[str, str]]:
        label = self.services.bindings.label
        return [("↑↓", "Scroll"), (label(Action.NEXT), "Page"), (label(Action.BACK), "Back")]


def _key_row(description: str, keys: list[str]) -> Widget:
    def draw(canvas: Canvas, box: Box) -> None:
        left, rest = box.inset(5, 0).split_left(150)
        right, middle = rest.split_right(80)
        canvas.text(description, left, palette.MIST)
        keyboard = (short_name(key) for key in keys if not is_pad(key))
        canvas.text("   ".join(keyboard), middle, palette.ACCENT)
        canvas.text("   ".join(filter(is_pad, keys)), right, palette.TEXT_DIM)

    return Strip(LINE + 1, draw)


class _Tile(Widget):
    """A row with a kind's picture and description."""

    focusable = False
    _INDENT = 124

    def __init__(self, services: Services, kind: Template) -> None:
        self._services, self._kind = services, kind

    def height(self, width: int) -> int:
        return max(1, len(wrapped(self._kind.description, width - self._INDENT))) * LINE + 7

    def paint(self, canvas: Canvas, focused: bool) -> None:
        left, words = self.box.split_left(self._INDENT)
        picture, name = left.split_top(LINE + 6)[0].split_left(26)
        canvas.picture(kind_picture(self._services.sheet, self._kind), picture)
        canvas.text(self._kind.name.replace("_", " ").capitalize(), name.inset(2, 0))
        canvas.paragraph(self._kind.description, words.inset(0, 3), palette.TEXT_DIM)
