"""Load the levels of a file or a text: the public `load` and `loads`."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from game.formats.draft import Pack
from game.formats.reading import AS_FOUND, ReadAs, read_bytes, read_pack
from game.formats.text import plain_line
from game.levels.bundle import Bundle, Consent, always, never, read_any
from game.levels.level import Level
from game.levels.mods import ModLike
from game.levels.pack import LoadedPack
from game.levels.requirements import MissingMods
from game.levels.shipped import RUSH_FILE as RUSH_FILE
from game.levels.shipped import refuse_near_miss, shipped_as
from game.levels.shipped import shipped_files as shipped_files
from resources.errors import LevelError
from resources.files import DATA
from resources.garbage import without_collections


def load(
    path: str | os.PathLike[str], mods: Iterable[ModLike] = (), *, allow_python: bool = False
) -> list[Level]:
    """The levels in a file of any format. A broken level has an `error`; a broken file raises.

    Where there is no such file, `path` may be a shipped pack's name or a shipped level's title.
    The Python mods in a zip run only with `allow_python`.
    """
    if shipped := shipped_as(path):
        levels = load_file(shipped.file, mods)
        return [levels[shipped.number - 1]] if shipped.number else levels
    return load_file(path, mods, consent=always if allow_python else never)


@without_collections()
def loads(text: str, mods: Iterable[ModLike] = ()) -> list[Level]:
    """As `load`, from a file's contents."""
    return levels_of(read_pack(text, "<text>"), "<text>", None, mods)


@without_collections()
def load_file(
    path: str | os.PathLike[str],
    mods: Iterable[ModLike] = (),
    how: ReadAs = AS_FOUND,
    consent: Consent = never,
) -> list[Level]:
    refuse_near_miss(path)
    pack, bundle = read_any(read_bytes(path), plain_line(str(path)), how, consent)
    name = bundle.pack_name if bundle else os.fspath(path)
    return levels_of(pack, name, Path(path).absolute().parent, mods, bundle)


def load_pack(
    pack: Pack, name: str, folder: Path | None, mods: Iterable[ModLike], bundle: Bundle | None
) -> LoadedPack:
    """A zip or a shipped pack is whole by itself, so it does without mods that clash with its."""
    is_one = isinstance(mods, str | os.PathLike) or callable(mods)
    mods = mods if is_one else list(mods)
    try:
        return LoadedPack(pack, name, folder, mods, bundle)
    except LevelError as error:
        is_whole = pack.requires and (bundle or (folder and folder.is_relative_to(DATA)))
        if is_whole and mods and not isinstance(error, MissingMods):
            with suppress(LevelError):
                LoadedPack(mods=mods)  # A mod that is broken by itself is still reported.
                return LoadedPack(pack, name, folder, (), bundle)
        raise


def levels_of(
    pack: Pack,
    name: str,
    folder: Path | None,
    mods: Iterable[ModLike],
    bundle: Bundle | None = None,
) -> list[Level]:
    loaded_pack = load_pack(pack, name, folder, mods, bundle)
    if not pack.drafts:
        raise LevelError(f"{name}: the file has no levels. If it is a mod, pass it with --mod")
    return [Level(loaded_pack, draft, number) for number, draft in enumerate(pack.drafts, 1)]
