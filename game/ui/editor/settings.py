"""The level's settings, and the pack's."""

from collections.abc import Iterator
from functools import partial
from typing import Any, get_args

from components.values import Corner
from game.art import palette
from game.art.sheet import sheet_names
from game.editor.page import with_value
from game.editor.wins import stored_length
from game.formats.draft import subtable
from game.formats.toml.scanning import Keys
from game.levels.fields import FieldError, checked, field_types
from game.levels.mods import available_mods
from game.ui.editor.win_rows import win_rows
from game.ui.editor.workspace import Workspace
from game.ui.input.actions import Action
from game.ui.input.events import Press
from game.ui.shell.menu import MenuScreen
from game.ui.widgets.base import Widget
from game.ui.widgets.canvas import LINE, Box, Canvas
from game.ui.widgets.controls import Button, Heading, Label, Toggle
from game.ui.widgets.fields import Field, FieldEditor, choice_row, field_row, toml_editor
from resources.errors import InputError
from resources.rules import Rules

_AS_YOU_TYPE = "Changes count as you make them, and Ctrl+Z undoes them. Grey text is the default."
_MEND_A_KIND = ". On the board, Shift+K opens a kind to mend it."
_BLANKS = {"strength": "no limit", "fright": "by the pace", "difficulty": "none", "seed": "any"}
_ABOUT = {
    "hint": "A line of teaching, shown during play.",
    "par": "The moves to beat, or the ticks in real time (60 a second).",
    "pace": "By default real time if the map has ghosts or pellets, and otherwise turns.",
    "win": "",  # Each of its rows says its own.
    "strength": "The most weight that one move may shift. Sokoban is 1.",
    "player_covers_goals": "The player counts as a block on a goal.",
    "wrap": "Opposite edges of the board join.",
    "lives": "In real time. In turns, being caught loses at once.",
    "coast": "In real time, the player runs on with no key held.",
    "fright": "Ticks that a power pellet lasts. By default 300, or 10 in turns.",
    "respawn": "An eaten ghost goes home and revives.",
    "difficulty": "1 to 21: speeds, fright, scatter waves and fruit as in Classic.",
    "easy": "The gentler timings of Classic's easy setting.",
    "seed": "Fixes the ghosts' random choices.",
    "patterns": "How many patterns for refills are drawn below the board, each of its height.",
    "medals": "The scores for bronze, silver and gold, as in 1000, 2000, 3000.",
    "colours": "The maze's own colours, the walls' first, as in #30c0d0.",
    "sheet": "The tiles to play with. By default, the player's choice.",
}


class LevelSettingsScreen(MenuScreen):
    """The page with a row for each of a level's rules."""

    def __init__(self, work: Workspace) -> None:
        super().__init__(work.nav, work.services, "Level settings")
        self._document = work.document
        self._abouts: dict[Widget, str] = {}
        self._usual: dict[str, Any] = {}
        self._mistakes_shown: dict[Keys, tuple[Widget, Widget]] = {}
        self._rebuild()

    def on_press(self, press: Press) -> bool:
        if is_history := press.means(Action.UNDO, Action.REDO):
            (self._document.undo if press.means(Action.UNDO) else self._document.redo)()
            self._rebuild()
        return is_history

    def draw_body(self, canvas: Canvas, box: Box) -> None:
        foot, rest = box.centred(self.width, box.height).split_bottom(2 * LINE + 3)
        self.form.draw(canvas, rest)
        canvas.fill(foot.split_top(1)[0], palette.BORDER)
        about = self._abouts.get(self.form.focused or self.form, "")
        canvas.paragraph(about, foot.split_top(3)[1].inset(5, 0), palette.MIST)

    def _rebuild(self) -> None:
        self._find_usual()
        self._mistakes_shown = {
            keys: (
                Label(f"{cause}{_MEND_A_KIND * (keys[0] == 'kind')}", palette.BAD),
                Button(f"Take out {'.'.join(keys)}", partial(self._put_and_rebuild, keys, None)),
            )
            for keys, cause in self._document.level_kinds.errors.items()
        }
        mistakes = (row for rows in self._mistakes_shown.values() for row in rows)
        self.form.set([*mistakes, *self._level_rows(), *self._pack_rows()])

    def _level_rows(self) -> Iterator[Widget]:
        document = self._document
        for key in ("title", "author", "notes"):
            yield self._explained(FieldEditor(self._field(key)), _AS_YOU_TYPE)
        names = list(dict.fromkeys([*_ABOUT, *field_types(Rules)]))
        names.remove("corners")
        for name in names:
            if name == "pace":
                yield Heading("Rules")
            field = self._field(name)
            if name == "win":
                yield from (self._explained(*each) for each in win_rows(document, field))
                continue
            if name == "sheet":
                row: Widget = choice_row(field, {sheet: sheet for sheet in sheet_names()})
            else:
                row = field_row(Rules, name, field)
            yield self._explained(row, _ABOUT.get(name, ""))
            if name == "par" and (best := stored_length(document.level())):
                put = partial(self._put_and_rebuild, ("par",), best)
                yield Button("Take par from the stored win", put, f"{best:,}")
        yield Heading("Scatter corners")
        for corner in get_args(Corner):
            get = partial(self._corner, corner)
            field = Field(_label(corner), get, partial(self._put_corner, corner))
            about = "x, y of the cell that a ghost of this corner scatters to."
            yield self._explained(toml_editor(field), about)
        stored = [key for key in ("solution", "recording") if key in document.page.table]
        if stored:
            yield Heading("Stored win")
        for key in stored:
            yield Button(f"Forget the {key}", partial(self._put_and_rebuild, (key,), None))

    def _pack_rows(self) -> Iterator[Widget]:
        document = self._document
        yield Heading("The whole pack")
        for key in ("title", "author"):
            put = partial(document.set_for_pack, (key,), gesture=(self, "pack", key))
            yield FieldEditor(Field(f"Pack {key}", partial(self._of_pack, key), put))
        for name in dict.fromkeys([*available_mods(), *document.loaded_pack.pack.requires]):
            is_required = partial(self._requires, name)
            row = Toggle(f"Mod: {name}", is_required, partial(self._require, name))
            yield self._explained(row, "The pack requires this mod, whose kinds join the palette.")

    def _explained(self, row: Widget, about: str) -> Widget:
        self._abouts[row] = about
        return row

    def _field(self, key: str) -> Field:
        def get() -> Any:
            return self._document.page.table.get(key)

        put, blank = partial(self._put, (key,)), _BLANKS.get(key, "")
        return Field(_label(key), get, put, lambda: self._usual.get(key), blank)

    def _put(self, keys: Keys, value: Any) -> None:
        self._document.set(keys, value, gesture=(self, keys))
        row = self.form.focused
        if keys in self._mistakes_shown and row:
            mended = self._mistakes_shown.pop(keys)
            self.form.set(each for each in self.form.widgets if each not in mended)
            self.form.focus(row)

    def _put_and_rebuild(self, keys: Keys, value: Any) -> None:
        self._document.set(keys, value)
        self._rebuild()

    def _find_usual(self) -> None:
        """What each setting would be if the level did not name it."""
        document, page = self._document, self._document.page
        for key in (*field_types(Rules), *(keys[0] for keys in document.level_kinds.errors)):
            if key not in ("legend", "kind"):
                page = page.with_value((key,), None)
        rules = document.level(page).rules
        self._usual = {**vars(rules), "author": document.loaded_pack.pack.author}

    def _of_pack(self, key: str) -> Any:
        return self._document.contents.head.get(key)

    def _corner(self, corner: str) -> Any:
        return subtable(self._document.page.table, "corners").get(corner)

    def _put_corner(self, corner: str, value: Any) -> None:
        try:
            checked(Rules, {"corners": {} if value is None else {corner: value}})
        except FieldError:
            raise InputError("Two whole numbers, as in 25, -3") from None
        corners = with_value(subtable(self._document.page.table, "corners"), (corner,), value)
        self._put(("corners",), corners or None)

    def _requires(self, name: str) -> bool:
        return name in self._document.loaded_pack.pack.requires

    def _require(self, name: str, wanted: bool) -> None:
        wins = self._document.loaded_pack.wins.keys()
        others = [each for each in self._document.loaded_pack.pack.requires if each != name]
        self._document.set_for_pack(("requires",), [*others, name] if wanted else others or None)
        if self._document.loaded_pack.wins.keys() != wins:
            self._rebuild()


def _label(key: str) -> str:
    return key.replace("_", " ").capitalize()
