"""The dialogs that export the player's solutions of a file's levels, and take in the file's."""

import os
from collections.abc import Callable
from functools import partial
from itertools import count

from game.art import palette
from game.formats.paths import typed_path
from game.play.solution_files import Export, Import
from game.saves.atomic import write_atomically
from game.ui.play.file_games import work_on
from game.ui.shell.dialog import Choices, Dialog, TextDialog
from game.ui.shell.level_file import LevelFile
from game.ui.shell.screen import Navigator
from game.ui.shell.services import Services
from game.ui.widgets.controls import Label
from resources.errors import InputError
from resources.files import home

_FRAME_BUDGET = 0.1


class _Replaying(Dialog):
    """Shows how far some work on a file's levels has got, and then calls `then`."""

    def __init__(
        self, nav: Navigator, services: Services, work: Export | Import, then: Callable[[], None]
    ) -> None:
        super().__init__(nav, services, "Replaying", choices=[("Cancel", None)])
        self._steps, self._then = work.steps(), then
        place = Label(lambda: f"{work.done} of {len(work.levels)} levels", align="center")
        self.form.set([place, *self.form.widgets])

    @property
    def is_busy(self) -> bool:
        return True

    def update(self, seconds: float) -> None:
        try:
            if work_on(self._steps, _FRAME_BUDGET):
                self.closing(self._then)()
        except InputError as error:
            self.nav.back()
            self.services.refuse(error)


def _report(
    nav: Navigator, services: Services, title: str, lines: list[str], then: Choices
) -> None:
    dialog = Dialog(nav, services, title, "\n".join(lines), then)
    dialog.width = 340
    dialog.open()


def export_solutions(nav: Navigator, services: Services, file: LevelFile) -> None:
    export, folder = Export(file.levels, services.progress), home() / "solutions"

    def ask_where() -> None:
        names = (f"{file.path.stem}{f' {n}' * (n > 1)}.sok" for n in count(1))
        name = next(name for name in names if not os.path.lexists(folder / name))
        TextDialog(nav, services, "Export to", str(folder / name), write).open()

    def write(typed: str) -> None:
        path = folder / typed_path(typed)
        if path.suffix.lower() != ".sok":
            raise InputError("Type a name that ends in .sok")
        if os.path.lexists(path):
            raise InputError("That file exists, and is kept. Choose another name.")
        write_atomically(path, export.text)
        lines = [f"Wrote {export.contents()} to {path}", *export.omissions()]
        copy = partial(services.copy, str(path), "the file's path")
        _report(nav, services, "Exported", lines, [("OK", None), ("Copy the path", copy)])

    _Replaying(nav, services, export, ask_where).open()


def import_solutions(nav: Navigator, services: Services, file: LevelFile) -> None:
    found = Import(file.levels, services.progress)

    def ask() -> None:
        if not found.gains:
            lines = found.omissions() or ["This file stores no solutions."]
            _report(nav, services, "Nothing to import", lines, [("OK", None)])
            return
        lines = [f"{found.contents()} would become your records.", *found.omissions()]
        choices: Choices = [("Cancel", None), ("They are mine: take them in", store)]
        _report(nav, services, "Import?", lines, choices)

    def store() -> None:
        found.store()
        services.toast(f"Took in {found.contents()}", palette.GOOD)
        nav.screens[-1].shown()  # It shows the records.

    _Replaying(nav, services, found, ask).open()
