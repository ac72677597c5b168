"""The editor's commands. The keys, the buttons and the menu all read this table."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from game.editor.brush import Tool
from game.editor.composing import Composition, own_kinds
from game.ui.editor.board_editor import SEVERITY_COLOURS
from game.ui.editor.kind_editor import KindEditorScreen
from game.ui.editor.kind_palette import kind_option
from game.ui.editor.level_list import LevelListScreen
from game.ui.editor.picker import OnPick, Option, Picker
from game.ui.editor.resize_dialog import ResizeDialog
from game.ui.editor.settings import LevelSettingsScreen
from game.ui.editor.workspace import Workspace
from game.ui.input.actions import Action, Bindings, short_name
from game.ui.shell.dialog import Dialog
from game.ui.shell.screen import Screen
from game.ui.widgets.base import Widget
from game.ui.widgets.controls import Button, Heading, Label
from resources.catalogue import FLOOR, WALL
from resources.errors import InputError

_TOOLS = {
    Tool.PAINT: ("B", "Paint. With Shift, floors pile up"),
    Tool.ERASE: ("E", "Erase the top thing, or all with Shift"),
    Tool.FILL: ("F", "Fill an area"),
    Tool.BOX: ("R", "Paint a box, hollow with Shift"),
    Tool.PICK: ("I", "Pick a kind off the board"),
    Tool.PAN: ("H", "Drag the view about"),
}


class Command(NamedTuple):
    """One command, with its shortcut and its description."""

    name: str
    key: str | Action  # An action's key is the player's to choose.
    about: str
    run: Callable[[], object]

    def key_label(self, bindings: Bindings) -> str:
        if isinstance(self.key, Action):
            return bindings.label(self.key)
        if bindings.prefer_pad:
            return "Start" if self.name == "Menu" else ""
        return short_name(self.key)


def commands(work: Workspace, leave: Callable[[], None]) -> dict[str, list[Command]]:
    """Every command, grouped by the menu's headings."""
    document, files, solver = work.document, work.file_dialogs, work.solver
    shortest, recompose = partial(solver.solve, "moves"), partial(_recompose, work)

    def opener(page: Callable[[Workspace], Screen]) -> Callable[[], None]:
        return lambda: page(work).open()

    def flip_mirror() -> None:
        work.brush.mirrors = not work.brush.mirrors

    def turn(steps: int) -> None:
        document.turn_to(document.contents.index + steps)

    return {
        "Level": [
            Command("Play", "F5", "Test play", solver.test_play),
            Command("Solve", "F6", "Solve and store, or stop solving", solver.solve),
            Command("Shortest", "Shift+F6", "Solve in the fewest moves", shortest),
            Command("Checks", "F8", "List what the checks found", partial(_list_findings, work)),
            Command("Settings", "F3", "Level settings", opener(LevelSettingsScreen)),
            Command("Size", "F4", "Board size", opener(ResizeDialog)),
            Command("Levels", "L", "Add, duplicate or delete levels", opener(LevelListScreen)),
            Command("◀", Action.PREVIOUS, "Previous level", partial(turn, -1)),
            Command("▶", Action.NEXT, "Next level", partial(turn, 1)),
        ],
        "File": [
            Command("Save", "Ctrl+S", "Save", files.save),
            Command("Save as", "Ctrl+Shift+S", "Save under another name", files.save_as),
            Command("Export", "Ctrl+E", "Export with its mods, as one zip", files.export),
            Command("Open", "Ctrl+O", "Open a file", files.choose_file),
            Command("New", "Ctrl+N", "Start a new pack", partial(files.open, None)),
            Command("Leave", "Escape", "Leave the editor", leave),
        ],
        "Drawing": [
            *(
                Command(tool.value, key, about, partial(setattr, work.brush, "tool", tool))
                for tool, (key, about) in _TOOLS.items()
            ),
            Command("Mirror", "X", "Mirror strokes left to right", flip_mirror),
            Command("Undo", Action.UNDO, "Undo", document.undo),
            Command("Redo", Action.REDO, "Redo", document.redo),
        ],
        "Kinds": [
            Command("Find", "/", "Find a kind by name", partial(_find_kind, work)),
            Command("Previous kind", "[", "Previous kind", partial(work.kind_palette.step, -1)),
            Command("Next kind", "]", "Next kind", partial(work.kind_palette.step, 1)),
            Command("New kind", "K", "Compose a new kind", partial(_compose, work)),
            Command("Edit", "Shift+K", "Change one of this file's kinds", recompose),
        ],
        "": [Command("Menu", "F10", "Every command and its key", partial(_show_menu, work, leave))],
    }


def _show_menu(work: Workspace, leave: Callable[[], None]) -> None:
    menu = Dialog(work.nav, work.services, "Editor")
    rows: list[Widget] = []
    for heading, group in commands(work, leave).items():
        if heading:
            rows.append(Heading(heading))
            for each in group:
                key = each.key_label(work.services.bindings)
                rows.append(Button(each.about, menu.closing(each.run), key))
    menu.form.set(rows)
    menu.width = 300
    menu.open()


def _pick(work: Workspace, title: str, options: list[Option], then: OnPick) -> None:
    Picker(work.nav, work.services, title, options, then, work.brush.kind).open()


def _find_kind(work: Workspace) -> None:
    _pick(work, "Paint with", work.kind_palette.options, lambda kind: work.brush.take(kind.name))


def _compose(work: Workspace, name: str = "") -> None:
    """A new kind starts from the one in hand, unless that is only wall or floor."""
    held = work.brush.kind
    kind = Composition(work.document, name, "crate" if held in (WALL, FLOOR) else held)
    KindEditorScreen(work, kind).open()


def _recompose(work: Workspace) -> None:
    sheet, level_kinds = work.services.sheet, work.document.level_kinds
    options = [
        Option(name, level_kinds.errors["kind", name], sheet.tile("unknown"))
        if ("kind", name) in level_kinds.errors
        else kind_option(level_kinds, sheet, name)
        for name in own_kinds(work.document)
    ]
    if not options:
        raise InputError("This file has no kinds of its own yet. New kind makes one")
    _pick(work, "Change", options, lambda option: _compose(work, option.name))


def _list_findings(work: Workspace) -> None:
    dialog, width = Dialog(work.nav, work.services, "Checks"), work.document.page.width
    rows: list[Widget] = []
    for finding in work.checker.findings:
        rows.append(Label(finding.text, SEVERITY_COLOURS[finding.severity]))
        if finding.cells:
            y, x = divmod(finding.cells[0], width)
            go = dialog.closing(partial(work.board.go_to, (x, y)))
            rows.append(Button(f"Go to {x}, {y}", go))
    if work.document.level_kinds.errors:
        mend = dialog.closing(lambda: LevelSettingsScreen(work).open())
        rows.append(Button("Mend it in the settings", mend))
    close = Button("Close", dialog.closing(None), align="center")
    dialog.form.set([*(rows or [Label("The checks found nothing wrong.", align="center")]), close])
    dialog.width = 340
    dialog.open()
