"""A warning about the files that a pack leaves behind when it is saved elsewhere."""

from collections.abc import Iterable
from os.path import isfile
from pathlib import Path

from game.formats.draft import Table, kinds_in, subtable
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
    looks = [subtable(kind, "Look") for table in tables for kind in kinds_in(table).values()]
    sheets = {look["sheet"] for look in looks if isinstance(look.get("sheet"), str)}
    left = [sheet for sheet in sorted(sheets) if _has(old, sheet) and not _has(new, sheet)]
    if not left:
        return ""
    return plain_line(f"Pictures are not saved with a pack: copy {', '.join(left)} from {old}")


def _has(folder: Path, name: str) -> bool:
    try:
        return isfile(file_beside(folder, name))  # noqa: PTH113 (Path's raises for a long name)
    except OutsideFolder:
        return False
