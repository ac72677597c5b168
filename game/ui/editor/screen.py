"""The editor's main screen: it holds the parts, and hands input to the right one."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from game.editor.brush import Brush
from game.editor.checker import Checker
from game.editor.opening import open_document, paste_levels
from game.editor.saving import PackFile
from game.formats.draft import Legend
from game.ui.editor.board_editor import BoardEditor
from game.ui.editor.commands import Command, commands
from game.ui.editor.file_dialogs import FileDialogs
from game.ui.editor.kind_palette import KindPalette
from game.ui.editor.solver_runner import SolverRunner
from game.ui.editor.toolbars import Toolbars
from game.ui.input.actions import REPEATING, Action, short_name
from game.ui.input.events import Pointer, Press, Release
from game.ui.shell.screen import Screen
from game.ui.widgets.canvas import Canvas

if TYPE_CHECKING:
    from game.ui.shell.app import App

_ALIASES = {"Ctrl+Shift+Z": "Redo", "Pad Start": "Menu", "Shift+/": "Find"}
_PALETTE_KEYS = ("Tab", "Shift+Tab", "Pad Back")


class EditorScreen(Screen):
    is_home = True
    commands: dict[str, Command]
    file_dialogs: FileDialogs
    solver: SolverRunner
    checker: Checker
    board: BoardEditor
    kind_palette: KindPalette
    is_in_palette: bool
    _toolbars: Toolbars

    def __init__(
        self,
        app: "App",
        path: Path | None = None,
        level: int | None = None,
        format: str | None = None,
        legend: Legend | None = None,
    ) -> None:
        super().__init__(app)
        self._take_up(open_document(path, app.mods, format, legend, level))

    def key_of(self, command: Command) -> str:
        if isinstance(command.key, Action):
            return self.app.bindings.label(command.key)
        if self.app.bindings.prefer_pad:
            return "Start" if command.name == "Menu" else ""
        return short_name(command.key)

    def update(self, seconds: float) -> None:
        self.update_covered(seconds)
        self.solver.update()
        self.file_dialogs.watch(seconds)

    def update_covered(self, seconds: float) -> None:
        self.checker.update(seconds)

    def draw(self, canvas: Canvas) -> None:
        room = self._toolbars.draw(canvas)
        self.board.draw(canvas, room, self.checker.findings, not self.is_in_palette)

    def on_press(self, press: Press) -> bool:
        self._toolbars.forget_pointer()
        self.kind_palette.forget_pointer()
        if self.is_in_palette and (press.direction or press.means(Action.CONFIRM)):
            self.kind_palette.handle(press)
        elif press.key in _PALETTE_KEYS or (self.is_in_palette and press.means(Action.BACK)):
            self.board.let_go()
            self.is_in_palette ^= not press.repeat
        elif not self.board.handle(press):
            return self._run_shortcut(press)
        return True

    def on_release(self, release: Release) -> bool:
        return self.board.handle(release)

    def on_pointer(self, pointer: Pointer) -> bool:
        name = self._toolbars.command_at(pointer)
        if pointer.kind == "down":
            self.is_in_palette = False
        if name and pointer.is_click:
            self.app.sound.play("menu_select")
            self._run(self.commands[name])
        else:
            self.kind_palette.handle(pointer)
            self.board.handle(pointer)
        return True

    def hidden(self) -> None:
        self.board.let_go()
        self._toolbars.forget_pointer()

    def leave(self) -> None:
        self.file_dialogs.when_safe(super().leave)

    def may_quit(self) -> bool:
        if self.file.is_modified:
            self.file_dialogs.when_safe(self.app.quit)
        return not self.file.is_modified

    def dropped(self, paths: Sequence[Path]) -> bool:
        if self.app.screen is self and paths:
            self.file_dialogs.open(paths[0])
        return True

    def pasted(self, text: str) -> None:
        self.board.let_go()
        count = paste_levels(self.document, text)
        self.app.toast("Added the pasted level" if count == 1 else f"Added {count} pasted levels")

    def salvage(self) -> str:
        return self.file_dialogs.salvage()

    def close(self) -> None:
        self.board.close()
        self.checker.close()
        self.solver.close()

    def _take_up(self, file: PackFile) -> None:
        app, document = self.app, file.document
        self.file, self.document = file, document
        self.brush = Brush(document)
        self.board = BoardEditor(app, document, self.brush)
        self.kind_palette = KindPalette(app, document, self.brush, self._leave_palette)
        self.is_in_palette = False
        self.checker = Checker(document)
        self.solver = SolverRunner(app, document)
        self.file_dialogs = FileDialogs(app, file, self._switch)
        self.commands = {each.name: each for group in commands(self).values() for each in group}
        self._toolbars = Toolbars(self)
        if file.original:
            app.toast(f"{file.name} stays as it is: saving makes a copy in your levels folder")

    def _switch(self, file: PackFile) -> None:
        self.app.pop_to(self)
        self.close()
        self._take_up(file)

    def _leave_palette(self) -> None:
        self.is_in_palette = False

    def _run_shortcut(self, press: Press) -> bool:
        numbered = list(self.document.level_kinds.counters)
        if numbered and press.key in tuple("123456789"):
            self.brush.take(numbered[int(press.key)])
            return True
        command = self.commands.get(_ALIASES.get(press.key, "")) or next(
            (each for each in self.commands.values() if each.key in (press.key, *press.actions)),
            None,
        )
        if command and (not press.repeat or command.key in (*REPEATING, "[", "]")):
            self._run(command)
        return command is not None

    def _run(self, command: Command) -> None:
        self.board.let_go()
        command.run()
