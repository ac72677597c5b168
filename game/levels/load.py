"""Load the levels of a file or a text: the public `load` and `loads`."""

import os
from collections.abc import Iterable
from pathlib import Path

from game.formats.draft import Legend, Pack
from game.formats.reading import read_file, read_pack
from game.levels.level import Level
from game.levels.mods import ModLike
from game.levels.pack import LoadedPack
from resources.errors import LevelError
from resources.files import DATA
from resources.garbage import without_collections

RUSH_FILE = DATA / "rush.toml"


def load(path: str | os.PathLike[str], mods: Iterable[ModLike] = ()) -> list[Level]:
    """The levels in a file of any format. A broken level has an `error`; a broken file raises."""
    return load_file(path, mods)


@without_collections()
def loads(text: str, mods: Iterable[ModLike] = ()) -> list[Level]:
    """As `load`, from a file's contents."""
    return levels_of(read_pack(text, "<text>"), "<text>", None, mods)


@without_collections()
def load_file(
    path: str | os.PathLike[str],
    mods: Iterable[ModLike] = (),
    format: str | None = None,
    legend: Legend | None = None,
) -> list[Level]:
    pack = read_file(path, format, legend)
    return levels_of(pack, os.fspath(path), Path(path).absolute().parent, mods)


def levels_of(pack: Pack, name: str, folder: Path | None, mods: Iterable[ModLike]) -> list[Level]:
    loaded_pack = LoadedPack(pack, name, folder, mods)
    if not pack.drafts:
        raise LevelError(f"{name}: the file has no levels. If it is a mod, pass it with --mod")
    return [Level(loaded_pack, draft, number) for number, draft in enumerate(pack.drafts, 1)]


def shipped_files() -> list[Path]:
    """The campaign's chapters in order, then the arcade mazes."""
    return [*sorted((DATA / "levels").glob("*.toml")), *DATA.glob("arcade.toml")]
