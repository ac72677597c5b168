"""All that the editor holds for one open file."""

from collections.abc import Callable

from game.editor.brush import Brush
from game.editor.checker import Checker
from game.editor.saving import PackFile
from game.ui.editor.board_editor import BoardEditor
from game.ui.editor.file_dialogs import FileDialogs
from game.ui.editor.kind_palette import KindPalette
from game.ui.editor.solver_runner import SolverRunner
from game.ui.shell.screen import Navigator
from game.ui.shell.services import Services


class Workspace:
    """A file's document and the tools at work on it. `switch` opens another file instead."""

    def __init__(
        self, nav: Navigator, services: Services, file: PackFile, switch: Callable[[PackFile], None]
    ) -> None:
        self.nav, self.services = nav, services
        self.file, self.document = file, file.document
        self.brush = Brush(self.document)
        self.board = BoardEditor(services, self.document, self.brush)
        self.kind_palette = KindPalette(services, self.document, self.brush)
        self.checker = Checker(self.document)
        self.solver = SolverRunner(nav, services, self.document)
        self.file_dialogs = FileDialogs(nav, services, file, switch)

    def close(self) -> None:
        self.file_dialogs.drafts.close()  # First, in case another of these fails.
        self.board.close()
        self.checker.close()
        self.solver.close()
