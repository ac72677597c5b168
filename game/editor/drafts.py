"""Drafts: copies of unsaved work, which outlive an editor that ends without asking.

Each is a folder with the pack and a note on where it belongs. An editor holds its own folder's
lock, so a draft whose lock is free has been left behind.
"""

import json
import shutil
import sqlite3
import threading
import uuid
from contextlib import ExitStack, suppress
from dataclasses import asdict, dataclass
from datetime import datetime
from os.path import realpath
from pathlib import Path

import msgspec

from game.editor.opening import restore_document
from game.editor.page import PackContents
from game.editor.saving import PackFile, Whereabouts, contents_of
from game.levels.bundle import Consent, never
from game.levels.mods import ModLike
from game.saves.atomic import write_atomically
from game.saves.locking import exclusively
from game.saves.notices import Notices
from resources.errors import InputError
from resources.files import home

_INTERVAL = 1.0
_PACK, _NOTE = "draft.toml", "draft.json"


class DraftKeeper:
    """Keeps a file's draft up to date, from a thread, whichever screen is showing."""

    def __init__(self, file: PackFile) -> None:
        self.notices = Notices()
        self._file = file
        self._folder = home() / "drafts" / uuid.uuid4().hex
        self._held: ExitStack | None = None  # The folder's lock, while there is a draft.
        self._kept: PackContents | None = None  # What needs no further draft.
        self._busy = threading.Lock()
        self._closing = threading.Event()
        threading.Thread(target=self._run, name="drafts", daemon=True).start()

    def keep(self) -> bool:
        """Write the draft now, or remove it if all is saved. Says whether that worked."""
        with self._busy:
            file = self._file.snapshot()
            try:
                if not file.is_modified:
                    self._remove()
                    self._kept = None
                elif file.document.contents is not self._kept and not self._closing.is_set():
                    self._write(file)
                    self._kept = file.document.contents
            except Exception as error:  # Whatever failed, editing must go on.
                self.notices.add(f"No draft can be kept, so save soon: {error}")
                return False
        return True

    def discard(self) -> None:
        """The user has given up the changes so far."""
        with self._busy:
            self._remove()
            self._kept = self._file.document.contents

    def close(self) -> None:
        """Leave behind whatever was neither saved nor given up."""
        self.keep()
        with self._busy:
            self._closing.set()
            self._release()

    def _run(self) -> None:
        while not self._closing.wait(_INTERVAL):
            self.keep()

    def _write(self, file: PackFile) -> None:
        data, whereabouts = file.draft()
        if self._held is None:
            self._held = _lock(self._folder)
        write_atomically(self._folder / _NOTE, json.dumps(asdict(whereabouts)))
        write_atomically(self._folder / _PACK, data)

    def _remove(self) -> None:
        if held := self._held:
            self._held = None
            _delete(self._folder, held)

    def _release(self) -> None:
        if held := self._held:
            self._held = None
            held.close()


@dataclass(frozen=True)
class LeftDraft:
    """A draft whose editor has gone."""

    folder: Path
    whereabouts: Whereabouts
    time: datetime

    @property
    def source(self) -> str:
        """The file that was being edited, if any."""
        return self.whereabouts.path or self.whereabouts.original

    def restore(self, mods: list[ModLike], consent: Consent = never) -> PackFile:
        """The work, as unsaved changes. The draft stays until it is discarded."""
        data = contents_of(self.folder / _PACK)
        if data is None:
            raise InputError("That draft has been taken by another editor")
        return restore_document(data, str(self.folder / _PACK), self.whereabouts, mods, consent)

    def discard(self) -> None:
        with suppress(OSError, sqlite3.Error):
            _delete(self.folder, _lock(self.folder))


def left_drafts(path: Path | None = None) -> list[LeftDraft]:
    """Those of one file, or else all, newest first."""
    found = []
    with suppress(OSError):
        for folder in (home() / "drafts").iterdir():
            with suppress(OSError, sqlite3.Error):
                time = datetime.fromtimestamp((folder / _PACK).stat().st_mtime)
                _lock(folder).close()
                draft = LeftDraft(folder, _whereabouts(folder), time)
                saved = draft.whereabouts.path and contents_of(Path(draft.whereabouts.path))
                if saved == contents_of(folder / _PACK):  # The editor ended just after saving.
                    draft.discard()
                elif path is None or (draft.source and realpath(draft.source) == realpath(path)):
                    found.append(draft)
    return sorted(found, key=lambda draft: draft.time, reverse=True)


def _whereabouts(folder: Path) -> Whereabouts:
    """Without its note, a draft is still a pack, with no name."""
    with suppress(OSError, ValueError):
        return msgspec.convert(json.loads((folder / _NOTE).read_bytes()), Whereabouts)
    return Whereabouts()


def _lock(folder: Path) -> ExitStack:
    held = ExitStack()
    held.enter_context(exclusively(folder, 0))
    return held


def _delete(folder: Path, held: ExitStack) -> None:
    with held:  # Windows cannot delete the lock's own file until it is closed.
        (folder / _PACK).unlink(missing_ok=True)
    shutil.rmtree(folder, ignore_errors=True)
