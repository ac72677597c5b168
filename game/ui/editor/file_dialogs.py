"""Saving and opening, and the questions that keep work from being lost."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.art import palette
from game.editor.drafts import DraftKeeper
from game.editor.opening import open_document
from game.editor.saving import (
    Conflict,
    NeedsConverting,
    PackFile,
    check_new_names,
    free_path,
    levels_folder,
)
from game.formats.paths import name_problem, typed_path
from game.levels.bundling import means_zip
from game.saves.atomic import write_atomically
from game.ui.editor.picker import Option, Picker
from game.ui.shell.dialog import Choices, Dialog, TextDialog, Then
from game.ui.shell.level_file import stamps_of
from game.ui.shell.permission import with_permission
from game.ui.shell.screen import Navigator
from game.ui.shell.services import Services
from resources.errors import InputError
from resources.files import DATA

_WATCH_INTERVAL = 1.0
_ELSEWHERE = Option("Another file…", "Type its path.")


class FileDialogs:
    """The save and open dialogs of one file, which also watch it on disk."""

    def __init__(
        self, nav: Navigator, services: Services, file: PackFile, switch: Callable[[PackFile], None]
    ) -> None:
        self._nav, self._services, self._file, self._switch = nav, services, file, switch
        self.drafts = DraftKeeper(file)
        self._until_look = _WATCH_INTERVAL
        self._stamp: object = None
        self._question: Dialog | None = None

    def save(self, then: Then = None) -> None:
        if self._file.path or self._file.original:
            self._write(None, then)
        else:
            self.save_as(then)

    def save_as(self, then: Then = None, convert: bool = False) -> None:
        def submit(text: str) -> None:
            path = _new_path_from(text)
            path = path if path.suffix else path.with_suffix(self._file.suffix)
            self._write(path, then, convert=convert)

        path = self._file.usual_path()
        is_own = path.parent == levels_folder()
        title, text = ("Save in your levels as", path.name) if is_own else ("Save as", str(path))
        TextDialog(self._nav, self._services, title, text, submit).open()

    def export(self) -> None:
        def submit(text: str) -> None:
            path = _new_path_from(text)
            self._export(path if means_zip(path) else path.with_name(f"{path.name}.zip"))

        path = self._file.usual_path().with_suffix(".zip")
        text = path.name if path.parent == levels_folder() else str(path)
        TextDialog(self._nav, self._services, "Export one file to share", text, submit).open()

    def when_safe(self, then: Callable[[], object]) -> None:
        """Do something that drops the document, once its changes are saved or given up."""
        if not self._file.is_modified:
            then()
        elif self._question not in self._nav.screens:
            message = f"{self._file.name} has changes that are not saved."
            discard = partial(self._discard, then)
            choices: Choices = [("Save", partial(self.save, then)), ("Discard", discard)]
            self._question = self._ask("Save changes?", message, choices)

    def open(self, path: Path | None) -> None:
        """None starts a new pack. It is read first, so that a bad file drops nothing."""

        def attempt() -> None:
            self._read(path)
            self.when_safe(lambda: self._switch(self._read(path)))

        with_permission(self._nav, self._services, attempt)

    def choose_file(self) -> None:
        paths = {
            Option(path.name, group if path.is_relative_to(DATA) else str(path.parent)): path
            for group, files in self._services.library.groups().items()
            for path in (file.path for file in files)
        }
        options = sorted(paths, key=lambda option: paths[option].is_relative_to(DATA))

        def pick(option: Option) -> None:
            if option in paths:
                self.open(paths[option])
            else:
                TextDialog(
                    self._nav, self._services, "Open", "", lambda text: self.open(_path_from(text))
                ).open()

        Picker(self._nav, self._services, "Open", [*options, _ELSEWHERE], pick).open()

    def watch(self, seconds: float) -> None:
        """Follow the file as other programs change it, unless that would lose work."""
        for notice in self.drafts.notices.take():
            self._services.warn(notice)
        self._until_look -= seconds
        if self._until_look > 0 or self._file.path is None:
            return
        self._until_look = _WATCH_INTERVAL
        stamp, self._stamp = self._stamp, stamps_of([self._file.path])
        if stamp == self._stamp or not self._file.has_changed_on_disk():
            return
        notice = f"{self._file.name} has changed on disk"
        if self._file.is_modified:
            self._services.warn(f"{notice}. Saving will ask which to keep")
            return
        try:
            self._reload()
            self._services.toast(f"{notice}, and was read again")
        except InputError as error:
            self._services.warn(f"{notice}, but cannot be read: {error}")

    def salvage(self) -> str:
        if not self._file.is_modified:
            return ""
        path = free_path(f"{Path(self._file.name).stem}-rescued")
        try:
            write_atomically(path, self._file.render(convert=True))
        except Exception as error:  # The fault that is being reported may lie in saving itself.
            return f"The unsaved levels could not be rescued: {error}"
        return f"The unsaved levels are in {path}"

    def _write(
        self, path: Path | None, then: Then, overwrite: bool = False, convert: bool = False
    ) -> None:
        is_new = path is not None or self._file.path is None
        try:
            saved = self._file.save(path, overwrite, convert)
        except NeedsConverting as question:
            copy = partial(self.save_as, then, True)
            rewrite = partial(self._write, path, then, overwrite, True)
            ways = [("Save a copy under another name", copy), ("Rewrite it", rewrite)]
            self._ask("Save as UTF-8?", str(question), ways)
        except Conflict as conflict:
            choices: list[tuple[str, Then]] = [
                ("Save under another name", partial(self.save_as, then, convert)),
                ("Replace that file", partial(self._write, path, then, True, convert)),
            ]
            if path in (None, self._file.path):
                choices.append(("Drop my changes and read it", self._drop_changes))
            self._ask("Replace the file?", str(conflict), choices)
        except InputError as error:
            message = f"{error}. Your changes are still here."
            self._ask("Not saved", message, [("Save somewhere else", partial(self.save_as, then))])
        else:
            self.drafts.keep()
            notice = f"Saved as {saved}" if is_new else f"Saved {saved.name}"
            self._services.toast(notice, palette.GOOD)
            if self._file.warning:
                self._services.warn(self._file.warning)
            if then:
                then()

    def _export(self, path: Path, overwrite: bool = False) -> None:
        try:
            self._file.export(path, overwrite)
        except Conflict as conflict:
            replace = partial(self._export, path, True)
            choices: Choices = [
                ("Choose another name", self.export),
                ("Replace that file", replace),
            ]
            self._ask("Replace the file?", str(conflict), choices)
        else:
            self._services.toast(f"Exported {path}", palette.GOOD)
            if self._file.warning:
                self._services.warn(self._file.warning)

    def _read(self, path: Path | None) -> PackFile:
        library = self._services.library
        return open_document(path, library.mods, consent=library.allows)

    def _discard(self, then: Callable[[], object]) -> None:
        self.drafts.discard()
        then()

    def _drop_changes(self) -> None:
        self._discard(self._reload)

    def _ask(self, title: str, message: str, choices: Choices) -> Dialog:
        dialog = Dialog(self._nav, self._services, title, message, [*choices, ("Cancel", None)])
        dialog.open()
        return dialog

    def _reload(self) -> None:
        file = self._read(self._file.path)
        file.document.turn_to(self._file.document.contents.index)
        self._switch(file)


def _new_path_from(text: str) -> Path:
    path, typed = _path_from(text), typed_path(text)
    if typed.drive and not typed.root:  # To Windows, "a:b" is a file on drive A.
        raise InputError(name_problem(typed.drive))
    check_new_names(path)
    return path


def _path_from(text: str) -> Path:
    """A bare name is a file in the user's levels folder."""
    path = typed_path(text)
    if path.name in ("", ".."):
        raise InputError("Type the name of a file")
    return levels_folder() / path
