"""A warning about the files that a pack leaves behind when it is saved elsewhere."""

from collections.abc import Iterable, Iterator, Mapping
from os.path import isfile
from pathlib import Path

from game.formats.draft import Table, kinds_in
from game.formats.paths import OutsideFolder, file_beside
from game.formats.text import plain_line
from game.levels.pack import LoadedPack


def left_behind(tables: Iterable[Table], loaded_pack: LoadedPack, new: Path) -> str:
    """A sentence on what a pack lacks once it is saved as plain TOML in the folder `new`."""
    bundle, old = loaded_pack.bundle, loaded_pack.source.folder
    pictures = pictures_left_behind(tables, old, new) if old else ""
    if bundle and (pictures or any(map(bundle.holds, loaded_pack.mods))):
        return f"Its mods, pictures and sounds stay in {bundle.name}: save a .zip to keep them"
    return pictures


def pictures_left_behind(tables: Iterable[Table], old: Path, new: Path) -> str:
    """A sentence on what to copy, if anything. `tables` are the pack's and its levels'."""
    named = sorted(set(art_in([kinds_in(table) for table in tables])))
    left = {name: key for key, name in named if _has(old, name) and not _has(new, name)}
    if not left:
        return ""
    what = "Pictures and sounds" if "sound" in left.values() else "Pictures"
    return plain_line(f"{what} are not saved with a pack: copy {', '.join(left)} from {old}")


def art_in(value: object, key: str = "") -> Iterator[tuple[str, str]]:
    """Each `sheet` and `sound` at any depth, since effects come in lists."""
    if isinstance(value, Mapping):
        for inner_key, inner in value.items():
            yield from art_in(inner, inner_key)
    elif isinstance(value, list | tuple):
        for inner in value:
            yield from art_in(inner)
    elif key in ("sheet", "sound") and isinstance(value, str) and value:
        yield key, value


def _has(folder: Path, name: str) -> bool:
    try:
        return isfile(file_beside(folder, name))  # noqa: PTH113 (Path's raises for a long name)
    except OutsideFolder:
        return False
