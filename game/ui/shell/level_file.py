"""One file of levels, read when it is first wanted and again when it changes."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from game.formats.reading import AS_FOUND, ReadAs
from game.levels.bundle import Consent, never
from game.levels.identity import level_key
from game.levels.level import Level
from game.levels.load import load_file
from game.levels.requirements import MissingMods
from resources.errors import InputError, LevelError, ModError
from resources.files import DATA

Stamps = dict[Path, tuple[int, int] | None]


def stamps_of(paths: Iterable[Path]) -> Stamps:
    """Something that differs once any of these files has been saved."""
    stamps: Stamps = {}
    for path in paths:
        try:
            status = path.stat()
            stamps[path] = status.st_mtime_ns, status.st_size
        except (OSError, ValueError):
            stamps[path] = None
    return stamps


def without_folder(message: str) -> str:
    """A message that starts with a file's path, with only the file's name, to save room."""
    return re.sub(r"^(?:[A-Za-z]:)?[^:\n]*[/\\]", "", message)


def title_of(level: Level) -> str:
    title = level.title.strip() or str(level.number)
    return f"Level {title}" if title.isdigit() else title


class LevelFile:
    """A file's levels, cached with the modification times of the file and its mods."""

    def __init__(self, path: Path, how: ReadAs = AS_FOUND) -> None:
        self.path, self.how = path, how
        self.levels: list[Level] = []  # The last good version.
        self.error: str | None = None
        self.raised: ModError | None = None  # The error, if a mod's code raised it.
        self.missing: MissingMods | None = None  # The error, if mods or consent would mend it.
        self.version = 0  # Counts the times that the file has been read.
        self._mods: Sequence[str] | None = None
        self._consent: Consent = never
        self._stamps: Stamps = {}
        self._keys: dict[int, str] = {}

    @property
    def title(self) -> str:
        """The player's own files go by their names, as they are not read until chosen."""
        is_shipped = self.levels and self.path.is_relative_to(DATA)
        return (is_shipped and self.levels[0].pack.title) or self.path.stem

    @property
    def is_recording(self) -> bool:
        return bool(self.levels) and self.levels[0].pack.recording is not None

    def key(self, index: int) -> str:
        """What a level's progress is stored under. A broken level has none."""
        if index not in self._keys:
            level = self.levels[index]
            self._keys[index] = "" if level.error else level_key(level)
        return self._keys[index]

    def needs_legend(self, index: int) -> bool:
        """Whether a level is broken by symbols that the player could explain."""
        return 0 <= index < len(self.levels) and bool(self.levels[index].draft.unknown)

    def playable(self, number: int | None) -> int:
        """The index of level `number`, or else of the first that is not broken."""
        if number is None:
            number = next((level.number for level in self.levels if not level.error), 1)
        if not 1 <= number <= len(self.levels):
            last = len(self.levels)
            raise InputError(f"{self.path}: there is no level {number}; the last is {last}")
        if error := self.levels[number - 1].error:
            raise LevelError(error)
        return number - 1

    def read(self, mods: Sequence[str], consent: Consent = never) -> None:
        """Bring `levels` and `error` up to date."""
        self._consent = consent
        bundle = self.missing.bundle if self.missing else None
        may_be_mended = consent(bundle.code_digest) if bundle else self.missing is not None
        if mods != self._mods or may_be_mended:
            self._mods, self._stamps = mods, {}
        self.reload()

    def reload(self) -> None:
        """Read the file again if it, or one of its mods, has been saved."""
        stamps = stamps_of(self._stamps or [self.path])
        if stamps == self._stamps:
            return
        self._stamps = stamps
        self.version += 1
        try:
            self.levels = load_file(self.path, self._mods or (), self.how, self._consent)
        except InputError as error:
            self.error = str(error)
            self.raised = error if isinstance(error, ModError) else None
            self.missing = error if isinstance(error, MissingMods) else None
            # The fault may lie in a file that a Python mod has only now begun to import.
            folders = {path.parent for path in stamps if path.suffix == ".py"}
            self._stamps |= stamps_of(file for folder in folders for file in folder.glob("*.py"))
            return
        self.error, self.missing, self._keys = None, None, {}
        loaded_pack = self.levels[0].loaded_pack
        files = *(mod.file for mod in loaded_pack.mods), *loaded_pack.mod_files
        self._stamps = stamps_of(map(Path, files)) | stamps
