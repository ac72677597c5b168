"""Every level that the player can choose from, and the mods to load them with."""

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from zlib import crc32

from game.formats.reading import AS_FOUND, ReadAs, read_pack
from game.levels.campaign import CampaignWorld, Stop, all_stops, next_stop, stop_of
from game.levels.level import Level
from game.levels.load import shipped_files
from game.levels.mods import available_mods
from game.levels.pack import LoadedPack
from game.play.recording import Recording
from game.saves.atomic import write_atomically
from game.saves.consent import Consents
from game.saves.recent import RecentFiles
from game.saves.settings import SettingsStore
from game.ui.shell.level_file import LevelFile, stamps_of
from resources.errors import InputError, LevelError
from resources.files import DATA, home

ARCADE_FILE = DATA / "arcade.toml"
_NOT_LEVELS = ("~", ".png", ".py", ".pyc", ".wav", ".ogg", ".mp3")


@dataclass(frozen=True)
class Options:
    """What the command line asked for."""

    mods: Sequence[str] = ()
    disabled: Sequence[str] = ()
    seed: int | None = None
    debug: bool = False

    def applied_to(self, recording: Recording) -> Recording:
        seed = recording.seed if self.seed is None else self.seed
        return replace(recording, seed=seed, disabled=(*recording.disabled, *self.disabled))


class Library:
    """The level files that the game knows: shipped, the player's own and recently opened."""

    def __init__(self, options: Options, settings: SettingsStore) -> None:
        self.options, self.settings = options, settings
        self.consents = Consents()
        self._recent = RecentFiles(settings.current.recent_files)
        self._files: dict[Path, LevelFile] = {}
        self._notices: list[str] = []
        self._mods: list[str] = []
        self._mods_checked_for: object = None

    @property
    def mods(self) -> list[str]:
        """Those named on the command line, and the enabled ones that load.

        A broken enabled mod is left out with a notice, or it would shut the player out of the game.
        """
        named, enabled = list(self.options.mods), self.settings.current.mods
        if not enabled:
            return named
        files = (Path(mod.file) for mod in available_mods().values())
        helpers = (home() / "mods").glob("_*.py")
        state = enabled, stamps_of([*files, *helpers, *map(Path, enabled)])
        if state != self._mods_checked_for:
            self._mods_checked_for = state
            self._mods = self._working(named, [name for name in enabled if name not in named])
        return self._mods

    def allows(self, digest: str) -> bool:
        """Whether a zip's code may run."""
        return self.consents.covers(digest)

    def enable(self, names: Iterable[str]) -> None:
        """Switch mods on, unless they do not load."""
        names = [name for name in names if name not in self.settings.current.mods]
        if error := mod_error([*self.mods, *names]):
            raise InputError(error)
        self.settings.update(mods=[*self.settings.current.mods, *names])

    def take_notices(self) -> list[str]:
        notices, self._notices = self._notices, []
        return notices

    def file(self, path: Path) -> LevelFile:
        """The `LevelFile` at this path, which may not have been read yet."""
        return self._files.setdefault(path.absolute(), LevelFile(path))

    def read(self, file: LevelFile) -> LevelFile:
        if not file.is_recording:
            file.read(self.mods, self.allows)
        if file.is_recording:  # It names its own mods, and others could change its game.
            file.read(self.options.mods, self.allows)
        return file

    def open(self, path: Path, how: ReadAs = AS_FOUND) -> LevelFile:
        """Read a file that the player named, and list it from now on."""
        file = LevelFile(path, how) if any(how) else self.file(path)
        if self.read(file).error:
            raise file.missing or LevelError(file.error)
        path = file.path.absolute()
        self._files[path] = file
        listed = [DATA, *((home() / name).absolute() for name in ("levels", "recordings"))]
        if not any(map(path.is_relative_to, listed)) and str(path).isprintable():
            self._recent.add(str(path))
        return file

    def keep(self, text: str, stem: str = "pasted") -> LevelFile:
        """Put some levels in the player's folder, so that they are there next time too."""
        if not text.strip():
            raise InputError("There is no text on the clipboard.")
        suffix = ".toml" if read_pack(text, "the clipboard").format == "native" else ".txt"
        name = f"{stem}-{crc32(text.encode(errors='replace')):08x}{suffix}"
        path = home() / "levels" / name
        if not os.path.exists(path):  # noqa: PTH110 (Path.exists raises in a forbidden folder)
            write_atomically(path, text)
        return self.open(path)

    def extras(self) -> list[LevelFile]:
        """The shipped files that are no part of the campaign."""
        others = {ARCADE_FILE, *(stop.file for stop in all_stops())}
        return [self.file(path) for path in shipped_files() if path not in others]

    def locate(self, stop: Stop) -> tuple[LevelFile, int]:
        """The file and index of a stop's level, which may be broken."""
        file = self.read(self.file(stop.file))
        for index, level in enumerate(file.levels):
            if level.title == stop.title:
                return file, index
        raise LevelError(file.error or f"{file.path}: there is no level called {stop.title!r}")

    def key_of(self, stop: Stop) -> str:
        """As `LevelFile.key`."""
        with suppress(LevelError):
            file, index = self.locate(stop)
            return file.key(index)
        return ""

    def levels_in(self, world: CampaignWorld) -> list[Level]:
        places = (self.locate(stop) for stop in world.stops if self.key_of(stop))
        return [file.levels[index] for file, index in places]

    def groups(self) -> dict[str, list[LevelFile]]:
        """The browser's headings, and the files under each."""
        recent = map(Path, self._recent.paths())
        saved = stamps_of(_files_under(home() / "recordings"))
        files = {
            "Opened": [path for path, stamp in stamps_of(recent).items() if stamp],
            "Your levels": _files_under(home() / "levels"),
            "Extras": [file.path for file in self.extras()],
            "Mazes": [ARCADE_FILE],
            "Recordings": sorted(saved, key=lambda path: saved[path] or (0, 0), reverse=True),
        }
        return {name: [*map(self.file, paths)] for name, paths in files.items() if paths}

    def neighbour(self, file: LevelFile, index: int, step: int) -> tuple[LevelFile, int] | None:
        """The playable level after (`step` 1) or before (-1) this one: on the path, or in order."""
        if stop := stop_of(file.levels[index]):
            while stop := next_stop(stop, step):
                if self.key_of(stop):
                    return self.locate(stop)
            return None
        extras = self.extras()
        onward = extras[extras.index(file) :: step] if file in extras else [file]
        for each in onward:
            indices = range(len((each if each is file else self.read(each)).levels))[::step]
            for other in indices:
                if (each is not file or (other - index) * step > 0) and each.key(other):
                    return each, other
        return None

    def _working(self, named: list[str], enabled: list[str]) -> list[str]:
        if mod_error([*named, *enabled]) is None:
            return [*named, *enabled]
        working = named
        for name in enabled:
            if error := mod_error([*working, name]):
                self._notices.append(f"The mod {name!r} is left out. {error}")
            else:
                working = [*working, name]
        return working


def mod_error(mods: Sequence[str]) -> str | None:
    """Why these mods cannot be loaded together, if they cannot."""
    try:
        LoadedPack(mods=mods)
    except InputError as error:
        return str(error)
    return None


def _files_under(folder: Path) -> list[Path]:
    """Any file may hold levels, whatever its name, unless it is hidden or plainly another thing."""
    found = []
    for parent, folders, names in os.walk(folder):
        folders[:] = (name for name in folders if not name.startswith("."))
        shown = (name for name in names if not name.startswith("."))
        found += [Path(parent, name) for name in shown if not name.lower().endswith(_NOT_LEVELS)]
    return sorted(found, key=lambda path: str(path).casefold())
