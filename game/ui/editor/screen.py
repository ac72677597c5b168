"""The editor's main screen: it holds the parts, and hands input to the right one."""

from collections.abc import Sequence
from pathlib import Path

from game.art.appearance import kind_appearance
from game.art.pictures import problem_with
from game.editor.drafts import LeftDraft, left_drafts
from game.editor.opening import open_document, paste_levels
from game.editor.saving import PackFile
from game.ui.editor.commands import Command, commands
from game.ui.editor.draft_dialog import offer_drafts
from game.ui.editor.toolbars import Toolbars
from game.ui.editor.workspace import Workspace
from game.ui.input.actions import REPEATING, Action
from game.ui.input.events import Pointer, Press, Release
from game.ui.shell.destinations import Edit
from game.ui.shell.screen import Navigator, Screen
from game.ui.shell.services import Services
from game.ui.widgets.canvas import Canvas

_ALIASES = {"Ctrl+Shift+Z": "Redo", "Pad Start": "Menu", "Shift+/": "Find"}
_PALETTE_KEYS = ("Tab", "Shift+Tab", "Pad Back")


class EditorScreen(Screen):
    """The level editor. Opening another file replaces its workspace."""

    is_home = True
    _is_newly_loaded = False

    def __init__(self, nav: Navigator, services: Services, to: Edit) -> None:
        super().__init__(nav, services)
        mods, allows = services.library.mods, services.library.allows
        self._load(open_document(to.path, mods, to.how, to.number, allows))

    def shown(self) -> None:
        if self._is_newly_loaded:
            self._is_newly_loaded = False
            file = self.work.file
            drafts = left_drafts(file.path or file.original)
            offer_drafts(self.nav, self.services, drafts, self._restore)

    def update(self, seconds: float) -> None:
        self.update_covered(seconds)
        self.work.solver.update()
        self.work.file_dialogs.watch(seconds)

    def update_covered(self, seconds: float) -> None:
        self.work.checker.update(seconds)

    def draw(self, canvas: Canvas) -> None:
        work, room = self.work, self._toolbars.draw(canvas)
        work.board.draw(canvas, room, work.checker.findings, not work.kind_palette.is_active)

    def on_press(self, press: Press) -> bool:
        kinds = self.work.kind_palette
        self._toolbars.forget_pointer()
        kinds.forget_pointer()
        if kinds.is_active and (press.direction or press.means(Action.CONFIRM)):
            kinds.handle(press)
        elif press.key in _PALETTE_KEYS or (kinds.is_active and press.means(Action.BACK)):
            self.work.board.let_go()
            kinds.is_active ^= not press.repeat
        elif not self.work.board.handle(press):
            return self._run_shortcut(press)
        return True

    def on_release(self, release: Release) -> bool:
        return self.work.board.handle(release)

    def on_pointer(self, pointer: Pointer) -> bool:
        name = self._toolbars.command_at(pointer)
        if pointer.kind == "down":
            self.work.kind_palette.is_active = False
        if name and pointer.is_click:
            self.services.sound.play("menu_select")
            self._run(self._commands[name])
        else:
            self.work.kind_palette.handle(pointer)
            self.work.board.handle(pointer)
        return True

    def hidden(self) -> None:
        self.work.board.let_go()
        self._toolbars.forget_pointer()

    def leave(self) -> None:
        self.work.file_dialogs.when_safe(super().leave)

    def may_quit(self) -> bool:
        if self.work.file.is_modified:
            self.work.file_dialogs.when_safe(lambda: self.nav.quit(force=True))
        return not self.work.file.is_modified

    def dropped(self, paths: Sequence[Path]) -> bool:
        if self.is_on_top and paths:
            self.work.file_dialogs.open(paths[0])
        return True

    def pasted(self, text: str) -> None:
        self.work.board.let_go()
        count = paste_levels(self.work.document, text)
        added = "the pasted level" if count == 1 else f"{count} pasted levels"
        self.services.toast(f"Added {added}")

    def salvage(self) -> str:
        return self.work.file_dialogs.salvage()

    def close(self) -> None:
        self.work.close()

    def _load(self, file: PackFile) -> None:
        self.work: Workspace = Workspace(self.nav, self.services, file, self._switch)
        groups = commands(self.work, self.leave).values()
        self._commands = {each.name: each for group in groups for each in group}
        self._toolbars: Toolbars = Toolbars(self.work, self._commands)
        self._is_newly_loaded = not file.is_modified
        looks = map(kind_appearance, file.document.level_kinds.kinds.values())
        problems = (problem_with(self.services.sheet, each) for each in looks if each.own)
        if problem := next(filter(None, problems), None):
            self.services.warn(problem)
        if file.original:
            copy = "saving makes a copy in your levels folder"
            self.services.toast(f"{file.name} stays as it is: {copy}")

    def _switch(self, file: PackFile) -> None:
        self.nav.back(to=self)
        self.close()
        self._load(file)
        self.shown()

    def _restore(self, draft: LeftDraft) -> None:
        library = self.services.library
        self._switch(draft.restore([*library.mods], library.allows))
        if self.work.file_dialogs.drafts.keep():
            draft.discard()

    def _run_shortcut(self, press: Press) -> bool:
        numbered = list(self.work.document.level_kinds.counters)
        if numbered and press.key in tuple("123456789"):
            self.work.brush.take(numbered[int(press.key)])
            return True
        bound = (c for c in self._commands.values() if c.key in (press.key, *press.actions))
        command = self._commands.get(_ALIASES.get(press.key, "")) or next(bound, None)
        if command and (not press.repeat or command.key in (*REPEATING, "[", "]")):
            self._run(command)
        return command is not None

    def _run(self, command: Command) -> None:
        self.work.board.let_go()
        command.run()
