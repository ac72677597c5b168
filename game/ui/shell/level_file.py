"""One file of levels, read when it is first wanted and again when it changes."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from game.formats.draft import Legend
from game.levels.identity import level_key
from game.levels.level import Level
from game.levels.load import load_file
from resources.errors import InputError, LevelError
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

    def __init__(self, path: Path, format: str | None = None, legend: Legend | None = None) -> None:
        self.path, self.format, self.legend = path, format, legend
        self.levels: list[Level] = []  # The last good version.
        self.error: str | None = None
        self.version = 0  # Counts the times that the file has been read.
        self._mods: Sequence[str] | None = None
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

    def read(self, mods: Sequence[str]) -> None:
        """Bring `levels` and `error` up to date."""
        if mods != self._mods:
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
            self.levels = load_file(self.path, self._mods or (), self.format, self.legend)
        except InputError as error:
            self.error = str(error)
            return
        self.error, self._keys = None, {}
        origins = (mod.origin for mod in self.levels[0].loaded_pack.mods)
        self._stamps = stamps_of(each for each in origins if isinstance(each, Path)) | stamps
