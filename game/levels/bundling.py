"""Making a zip of a pack, with the mods, pictures and sounds that it needs."""

import ast
import os
import posixpath
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import count
from os.path import isfile
from pathlib import Path, PurePosixPath

from game.formats.archive import write_zip
from game.formats.draft import Pack, Table
from game.formats.limits import MAX_UNPACKED_BYTES, ZIP_TOO_LARGE
from game.formats.paths import OutsideFolder, file_beside
from game.formats.reading import read_file, read_pack
from game.formats.text import plain_line
from game.levels.bundle import read_any
from game.levels.mod_code import compiled, module_file
from game.levels.mods import SHIPPED, Mod
from game.levels.pack import LoadedPack
from game.levels.pictures import art_in
from resources.errors import InputError, LevelError
from resources.files import DATA, home


def means_zip(path: str | os.PathLike[str]) -> bool:
    return Path(path).suffix.lower() == ".zip"


def zipped(text: bytes, loaded_pack: LoadedPack, name: str) -> tuple[bytes, str]:
    """A zip called `name` of a pack's text, and a warning if a file that it names was not found.

    `loaded_pack` says where its mods and pictures are. If that came from a zip, all of it is kept.
    """
    pack, bundle = read_pack(text, name, "native"), loaded_pack.bundle
    contents = _Contents(bundle.files() if bundle else {})
    pack_file = PurePosixPath(bundle.pack_file if bundle else "pack.toml")
    for replaced in bundle.level_files if bundle else ():
        del contents.files[replaced]
    if pack_file.suffix.lower() != ".toml":
        pack_file = pack_file.with_suffix(".toml")
    contents.files[str(pack_file)] = text
    mods = _required(pack, loaded_pack)
    place = pack_file.parent
    if folder := loaded_pack.source.folder:
        contents.add_art([pack.kinds, *(draft.kinds for draft in pack.drafts)], folder, place)
    for settings in (pack.settings, *(draft.settings for draft in pack.drafts)):
        contents.add_sheet(settings.get("sheet"), place)
    added = [mod for mod in mods if not mod.is_shipped and not (bundle and bundle.holds(mod))]
    contents.add_mods(added, loaded_pack, place / "mods")
    data = write_zip(contents.files)
    _check(data, name, mods)
    lacking = ", ".join(sorted(contents.lacking))
    return data, lacking and plain_line(f"Not found, and so not in the zip: {lacking}")


def _required(pack: Pack, loaded_pack: LoadedPack) -> list[Mod]:
    """Mods that merely happen to be enabled stay out."""
    by_name = {mod.name.removeprefix(SHIPPED): mod for mod in loaded_pack.mods}
    found: list[Mod] = []
    names = list(pack.requires)
    for name in names:
        if (mod := by_name.pop(name.removeprefix(SHIPPED), None)) is not None:
            found.append(mod)
            names += () if mod.is_python else read_file(mod.file, "native").requires
    return found


def _check(data: bytes, name: str, mods: Iterable[Mod]) -> None:
    try:
        _, bundle = read_any(data, name)
    except LevelError as error:
        raise InputError(f"Not written, as the zip would not open: {error}") from None
    inside = bundle.mods() if bundle else {}
    for mod in mods:
        twin = inside.get(mod.name)
        if twin and Path(twin.file).read_bytes() != Path(mod.file).read_bytes():
            cause = f"another file would be taken for the mod {mod.name!r}. Rename one of them"
            raise InputError(f"{name}: not written, as {cause}")
        if not twin and not mod.is_shipped:
            raise InputError(f"{name}: rename the mod {mod.file} to a plain NAME.toml or NAME.py")


class _Contents:
    """The files of a zip, as they are gathered."""

    def __init__(self, files: dict[str, bytes]) -> None:
        self.files = files
        self.lacking: set[str] = set()

    def add_mods(self, mods: list[Mod], loaded_pack: LoadedPack, place: PurePosixPath) -> None:
        """Mods from different folders stay apart, since their files may share names."""
        others = (place / str(number) for number in count(2))
        for folder in dict.fromkeys(Path(mod.file).parent for mod in mods):
            here = place
            while any(name.startswith(f"{here}/") for name in self.files):
                here = next(others)
            for mod in (mod for mod in mods if Path(mod.file).parent == folder):
                file = Path(mod.file)
                self._add(file, here / file.name)
                files = [*_code_and_data(file)] if mod.is_python else []
                for each in files:
                    self._add(each, here / each.relative_to(folder).as_posix())
                for kind in loaded_pack.mod_kinds:
                    if (at := Path(kind.source.name)) in (file, *files):
                        inner = here / at.parent.relative_to(folder).as_posix()
                        self.add_art([kind.table], at.parent, inner)

    def add_art(self, tables: list[Table], folder: Path, place: PurePosixPath) -> None:
        for key, name in sorted(set(art_in(tables))):
            if file := _file_named(folder, name):
                self._add(file, place / os.path.relpath(file, folder).replace(os.sep, "/"))
            elif key == "sheet" or "." in name:  # Or it is a built-in sound.
                self.lacking.add(name)

    def add_sheet(self, name: object, place: PurePosixPath) -> None:
        """The `sheet` setting, if it names one of the user's."""
        if not isinstance(name, str) or _sheet_in(DATA / "sheets", name):
            return
        inside = place / "sheets" / f"{name}.png"
        if str(inside).casefold() not in map(str.casefold, self.files):
            own = home() / "sheets"
            if file := _sheet_in(own, name) or _sheet_in(own, name.removeprefix("my ")):
                self._add(file, inside)
            else:
                self.lacking.add(f"the tile sheet {name}")

    def _add(self, file: Path, inside: PurePosixPath) -> None:
        name = posixpath.normpath(inside)
        try:
            if name not in self.files:
                if file.stat().st_size + sum(map(len, self.files.values())) > MAX_UNPACKED_BYTES:
                    raise InputError(f"Not written: with {file}, {ZIP_TOO_LARGE}")
                self.files[name] = file.read_bytes()
        except OSError as error:
            raise InputError(f"{file}: cannot read the file: {error.strerror}") from None


def _sheet_in(folder: Path, name: str) -> Path | None:
    return next((file for file in folder.glob("*.[pP][nN][gG]") if file.stem == name), None)


def _file_named(folder: Path, name: str) -> Path | None:
    with suppress(OutsideFolder, ValueError):
        if isfile(path := file_beside(folder, name)):  # noqa: PTH113 (Path's raises if long)
            return Path(os.path.normpath(path))
    return None


def _code_and_data(mod_file: Path) -> Iterator[Path]:
    """The files beside a Python mod that it imports, even late, or names in a string."""
    folder, found = mod_file.parent, [mod_file]
    for file in found:
        if file.suffix.lower() != ".py":
            continue
        try:
            nodes = list(ast.walk(compiled(file, ast.PyCF_ONLY_AST)))
        except SyntaxError as error:
            raise InputError(f"{file}:{error.lineno}: {error.msg}") from None
        for node in nodes:
            for each in _named_by(node, file, folder):
                if each and each.is_file() and each.is_relative_to(folder) and each not in found:
                    found.append(each)
                    yield each


def _named_by(node: ast.AST, file: Path, folder: Path) -> Iterator[Path | None]:
    modules = []
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        if named := _file_named(file.parent, node.value):
            yield file.parent / os.path.relpath(named, file.parent)
    elif isinstance(node, ast.Import):
        modules = [alias.name for alias in node.names]
    elif isinstance(node, ast.ImportFrom) and node.level <= len(file.parents):
        folder = file.parents[node.level - 1] if node.level else folder
        modules = [f"{node.module or ''}.{alias.name}".lstrip(".") for alias in node.names]
    for parts in (module.split(".") for module in modules):
        for length in range(1, len(parts) + 1):
            yield module_file(folder, ".".join(parts[:length]))
