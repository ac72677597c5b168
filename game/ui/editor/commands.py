"""All that the editor can be told to do. The keys, the buttons and the menu each read this."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from game.editor.brush import Tool
from game.editor.composing import Composition, own_kinds
from game.ui.editor.board_editor import SEVERITY_COLOURS
from game.ui.editor.kind_editor import KindEditorScreen
from game.ui.editor.kind_palette import kind_option
from game.ui.editor.level_list import LevelListScreen
from game.ui.editor.picker import Option, Picker
from game.ui.editor.resize_dialog import ResizeDialog
from game.ui.editor.settings import LevelSettingsScreen
from game.ui.input.actions import Action
from game.ui.shell.dialog import Dialog
from game.ui.shell.screen import Screen
from game.ui.widgets.base import Widget
from game.ui.widgets.controls import Button, Heading, Label
from resources.catalogue import FLOOR, WALL
from resources.errors import InputError

if TYPE_CHECKING:
    from game.ui.editor.screen import EditorScreen

_TOOLS = {
    Tool.PAINT: ("B", "Paint. With Shift, floors pile up"),
    Tool.ERASE: ("E", "Erase the top thing, or all with Shift"),
    Tool.FILL: ("F", "Fill an area"),
    Tool.BOX: ("R", "Paint a box, hollow with Shift"),
    Tool.PICK: ("I", "Pick a kind off the board"),
    Tool.PAN: ("H", "Drag the view about"),
}


class Command(NamedTuple):
    name: str
    key: str | Action  # An action's key is the player's to choose.
    about: str
    run: Callable[[], object]


def commands(editor: "EditorScreen") -> dict[str, list[Command]]:
    """By the menu's headings."""
    app, document, file_dialogs, solver = (
        editor.app,
        editor.document,
        editor.file_dialogs,
        editor.solver,
    )

    def turn(steps: int) -> None:
        document.turn_to(document.contents.index + steps)

    def show(screen: Callable[..., Screen]) -> Callable[[], None]:
        return lambda: app.push(screen(app, document))

    return {
        "Level": [
            Command("Play", "F5", "Test play", solver.test_play),
            Command("Solve", "F6", "Solve and store, or stop solving", solver.solve),
            Command(
                "Shortest", "Shift+F6", "Solve in the fewest moves", partial(solver.solve, "moves")
            ),
            Command("Checks", "F8", "List what the checks found", partial(_list_findings, editor)),
            Command("Settings", "F3", "Level settings", show(LevelSettingsScreen)),
            Command("Size", "F4", "Board size", show(ResizeDialog)),
            Command("Levels", "L", "Add, duplicate or delete levels", show(LevelListScreen)),
            Command("◀", Action.PREVIOUS, "Previous level", partial(turn, -1)),
            Command("▶", Action.NEXT, "Next level", partial(turn, 1)),
        ],
        "File": [
            Command("Save", "Ctrl+S", "Save", file_dialogs.save),
            Command("Save as", "Ctrl+Shift+S", "Save under another name", file_dialogs.save_as),
            Command("Open", "Ctrl+O", "Open a file", file_dialogs.choose_file),
            Command("New", "Ctrl+N", "Start a new pack", partial(file_dialogs.open, None)),
            Command("Leave", "Escape", "Leave the editor", editor.leave),
        ],
        "Drawing": [
            *(
                Command(tool.value, key, about, partial(setattr, editor.brush, "tool", tool))
                for tool, (key, about) in _TOOLS.items()
            ),
            Command("Mirror", "X", "Mirror strokes left to right", partial(_flip_mirror, editor)),
            Command("Undo", Action.UNDO, "Undo", document.undo),
            Command("Redo", Action.REDO, "Redo", document.redo),
        ],
        "Kinds": [
            Command("Find", "/", "Find a kind by name", partial(_find_kind, editor)),
            Command("Previous kind", "[", "Previous kind", partial(editor.kind_palette.step, -1)),
            Command("Next kind", "]", "Next kind", partial(editor.kind_palette.step, 1)),
            Command("New kind", "K", "Compose a new kind", partial(_compose, editor)),
            Command(
                "Edit", "Shift+K", "Change one of this file's kinds", partial(_recompose, editor)
            ),
        ],
        "": [Command("Menu", "F10", "Every command and its key", partial(_show_menu, editor))],
    }


def _show_menu(editor: "EditorScreen") -> None:
    menu = Dialog(editor.app, "Editor")
    rows: list[Widget] = []
    for heading, group in commands(editor).items():
        if heading:
            rows.append(Heading(heading))
            rows += (
                Button(each.about, menu.closing(each.run), editor.key_of(each)) for each in group
            )
    menu.form.set(rows)
    menu.width = 300
    editor.app.push(menu)


def _flip_mirror(editor: "EditorScreen") -> None:
    editor.brush.mirrors = not editor.brush.mirrors


def _find_kind(editor: "EditorScreen") -> None:
    def take(option: Option) -> None:
        editor.brush.take(option.name)

    options = editor.kind_palette.options
    editor.app.push(Picker(editor.app, "Paint with", options, take, editor.brush.kind))


def _compose(editor: "EditorScreen", name: str = "") -> None:
    """A new kind starts from the one in hand, unless that is only wall or floor."""
    held = editor.brush.kind
    kind = Composition(editor.document, name, "crate" if held in (WALL, FLOOR) else held)
    editor.app.push(KindEditorScreen(editor.app, kind, editor.brush.take))


def _recompose(editor: "EditorScreen") -> None:
    app, level_kinds = editor.app, editor.document.level_kinds
    options = [
        Option(name, level_kinds.errors["kind", name], app.sheet.tile("unknown"))
        if ("kind", name) in level_kinds.errors
        else kind_option(level_kinds, app.sheet, name)
        for name in own_kinds(editor.document)
    ]
    if not options:
        raise InputError("This file has no kinds of its own yet. New kind makes one")
    pick = Picker(app, "Change", options, lambda o: _compose(editor, o.name), editor.brush.kind)
    app.push(pick)


def _list_findings(editor: "EditorScreen") -> None:
    dialog, width = Dialog(editor.app, "Checks"), editor.document.page.width
    rows: list[Widget] = []
    for finding in editor.checker.findings:
        rows.append(Label(finding.text, SEVERITY_COLOURS[finding.severity]))
        if finding.cells:
            y, x = divmod(finding.cells[0], width)
            rows.append(
                Button(f"Go to {x}, {y}", dialog.closing(partial(editor.board.go_to, (x, y))))
            )
    if editor.document.level_kinds.errors:
        mend = dialog.closing(
            lambda: editor.app.push(LevelSettingsScreen(editor.app, editor.document))
        )
        rows.append(Button("Mend it in the settings", mend))
    close = Button("Close", dialog.closing(None), align="center")
    dialog.form.set([*(rows or [Label("The checks found nothing wrong.", align="center")]), close])
    dialog.width = 340
    editor.app.push(dialog)
