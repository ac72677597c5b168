"""Finding mods, without running any."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from game.formats.draft import Table
from game.levels.kinds import Definition, Source
from game.levels.registry import Registry
from resources.errors import LevelError, unknown
from resources.files import DATA, home

ModLike = str | os.PathLike[str] | Callable[[Registry], object]
SUFFIXES = (".toml", ".py")
SHIPPED = "shipped/"  # Before a name in `requires`: ours, though the user has one of that name.
# Version 1.0 shipped these. Users had mods with the names of later ones first.
FIRST_SHIPPED = ("bomb", "magnet", "sticky")


@dataclass(frozen=True)
class Mod:
    """A mod's name, and its file or `register` function."""

    name: str
    origin: Path | Callable[[Registry], object]  # Either can be passed to `load` again.

    @property
    def is_python(self) -> bool:
        return not isinstance(self.origin, Path) or self.origin.suffix.lower() == ".py"

    @property
    def is_shipped(self) -> bool:
        return isinstance(self.origin, Path) and self.origin.parent == DATA / "mods"

    @property
    def file(self) -> str:
        return str(self.origin) if isinstance(self.origin, Path) else _file_of(self.origin)


def mods_in(folder: Path, but: Path | None = None) -> dict[str, Mod]:
    """Without running or reading any."""
    return {
        file.stem: Mod(file.stem, file)
        for file in _listing(folder)
        if file.suffix.lower() in SUFFIXES and not file.name.startswith((".", "_")) and file != but
    }


def mods_around(folder: Path, pack: Path) -> dict[str, Mod]:
    """Those beside a pack, in a `mods` folder there, or in that one's folders."""
    places = [*_listing(folder / "mods")[::-1], folder, folder / "mods"]
    return {name: mod for place in places for name, mod in mods_in(place, pack).items()}


def shipped_mods() -> dict[str, Mod]:
    return mods_in(DATA / "mods")


def own_mods() -> dict[str, Mod]:
    return mods_in(home() / "mods")


def available_mods() -> dict[str, Mod]:
    """Ours, and those in the user's folder, which win if a name is in both."""
    return shipped_mods() | own_mods()


def find_mod(wanted: ModLike) -> Mod:
    if callable(wanted):
        name = getattr(wanted, "__name__", type(wanted).__name__)
        return Mod(Path(_file_of(wanted)).stem if name == "register" else name, wanted)
    text, path = os.fspath(wanted), Path(wanted)
    if path.name == text and path.suffix.lower() not in SUFFIXES:
        available = available_mods()
        is_file = os.path.isfile(text)  # noqa: PTH113 (Path.is_file raises for a name too long)
        mod = available.get(text)
        if mod and not (is_file and mod.is_shipped and text not in FIRST_SHIPPED):
            return mod
        if not is_file:
            raise LevelError(unknown("mod", text, available))
    return Mod(path.stem, path.absolute())


def definitions(kinds: Mapping[str, Table], source: Source) -> list[Definition]:
    return [Definition(name, table, source) for name, table in kinds.items()]


def _listing(folder: Path) -> list[Path]:
    try:
        return sorted(folder.iterdir())
    except OSError:
        return []


def _file_of(function: Callable[[Registry], object]) -> str:
    return str(getattr(getattr(function, "__code__", None), "co_filename", "<mod>"))
