"""Finding mods, and loading them. A Python mod runs only if it is ours or the user asked for it."""

import os
import sys
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from zlib import crc32

from game.formats.draft import Pack, Table
from game.formats.reading import read_file
from game.formats.text import decode
from game.levels.kinds import Definition, Source
from game.levels.registry import Registry
from resources.errors import LevelError, ModError, raise_blamed, unknown
from resources.files import DATA, home

ModLike = str | os.PathLike[str] | Callable[[Registry], object]
SUFFIXES = (".toml", ".py")


@dataclass(frozen=True)
class Mod:
    """A mod's name, and its file or `register` function."""

    name: str
    origin: Path | Callable[[Registry], object]  # Either can be passed to `load` again.

    @property
    def is_python(self) -> bool:
        return not isinstance(self.origin, Path) or self.origin.suffix.lower() == ".py"


def mods_in(folder: Path) -> dict[str, Mod]:
    """Without running or reading any."""
    try:
        files = sorted(folder.iterdir())
    except OSError:
        return {}
    return {
        file.stem: Mod(file.stem, file)
        for file in files
        if file.suffix.lower() in SUFFIXES and not file.name.startswith((".", "_"))
    }


def available_mods() -> dict[str, Mod]:
    """Ours, and those in the user's folder, which win if a name is in both."""
    return {**mods_in(DATA / "mods"), **mods_in(home() / "mods")}


def find_mod(wanted: ModLike) -> Mod:
    if callable(wanted):
        name = getattr(wanted, "__name__", type(wanted).__name__)
        return Mod(Path(_file_of(wanted)).stem if name == "register" else name, wanted)
    text, path = os.fspath(wanted), Path(wanted)
    if path.name == text and path.suffix.lower() not in SUFFIXES:
        available = available_mods()
        if text in available:
            return available[text]
        if not os.path.isfile(text):  # noqa: PTH113 (Path.is_file raises for a name too long)
            raise LevelError(unknown("mod", text, available))
    return Mod(path.stem, path.absolute())


class ModLoader:
    """Loads each mod once, after the mods that it requires."""

    def __init__(self, wanted: Iterable[ModLike]) -> None:
        self.registry = Registry()
        self.loaded: list[Mod] = []
        self.files: dict[str, str] = {}
        self._started: list[Mod] = []
        self._named = [find_mod(mod) for mod in wanted]
        for mod in self._named:
            self._load(mod)

    def require(self, pack: Pack, source: Source) -> None:
        for name in pack.requires:
            if not any(mod.name == name for mod in self._started):
                self._load(self._required(name, source))

    def _required(self, name: str, source: Source) -> Mod:
        named = {mod.name: mod for mod in self._named}
        if mod := named.get(name) or mods_in(DATA / "mods").get(name):
            return mod
        available = available_mods()
        if name in available:
            if not available[name].is_python or name in _enabled_mods():
                return available[name]
            cause = f"needs the mod {name!r}, which is Python code: enable it in the Mods menu"
            raise source.error("requires", f"{cause}, or pass --mod {name}")
        if Path(name).name != name or Path(name).suffix in SUFFIXES:
            raise source.error("requires", f"a mod is required by name, never by path: {name!r}")
        cause = f"needs a mod that is missing: {unknown('mod', name, available)}"
        raise source.error("requires", f"{cause}. Pass its file with --mod")

    def _load(self, mod: Mod) -> None:
        if mod in self._started:
            return
        self._started.append(mod)
        if isinstance(mod.origin, Path) and not mod.is_python:
            pack = read_file(mod.origin, format="native")
            source = Source(str(mod.origin), mod.origin.parent, pack.key_lines)
            self.require(pack, source)
            self.registry._kinds += definitions(pack.kinds, source)
        else:
            self._run(mod)
        self.loaded.append(mod)

    def _run(self, mod: Mod) -> None:
        origin = mod.origin
        file = str(origin) if isinstance(origin, Path) else _file_of(origin)
        self.files[file] = mod.name
        try:
            (_register_function(origin) if isinstance(origin, Path) else origin)(self.registry)
        except SyntaxError as error:
            raise ModError(f"{file}:{error.lineno}: mod {mod.name!r}: {error.msg}") from error
        except (Exception, SystemExit) as error:
            raise_blamed(error, self.files, otherwise=f"{file}: mod {mod.name!r}")


def definitions(kinds: Mapping[str, Table], source: Source) -> list[Definition]:
    return [Definition(name, table, source) for name, table in kinds.items()]


def _register_function(path: Path) -> Callable[[Registry], object]:
    """Run the file afresh, so that an edited mod reloads and two games share nothing."""
    try:
        source = path.read_bytes()
    except OSError as error:
        raise ModError(f"{path}: cannot read the mod: {error.strerror}") from None
    module = ModuleType(f"_chompoban_mod_{crc32(os.fsencode(path)):08x}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module  # Dataclasses look their module up there.
    try:
        code = compile(source, str(path), "exec", dont_inherit=True)
    except (SyntaxError, ValueError):
        # Version 1.0 ran mods that Python refuses, such as UTF-16 ones, and they must still run.
        code = compile(decode(source), str(path), "exec", dont_inherit=True)
    exec(code, vars(module))
    register: Callable[[Registry], object] | None = getattr(module, "register", None)
    if not callable(register):
        raise ModError(f"{path}: a Python mod must define register(registry)")
    return register


def _file_of(function: Callable[[Registry], object]) -> str:
    return str(getattr(getattr(function, "__code__", None), "co_filename", "<mod>"))


def _enabled_mods() -> tuple[str, ...]:
    from game.saves.settings import SettingsStore  # Few loads get here, and it is slow to import.

    return SettingsStore().current.mods
