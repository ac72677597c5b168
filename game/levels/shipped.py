"""The packs that come with the game, and finding them or one of their levels by name."""

import os
import re
import tomllib
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import NamedTuple

from game.formats.text import plain_line
from resources.errors import LevelError
from resources.files import DATA

RUSH_FILE = DATA / "rush.toml"


class Shipped(NamedTuple):
    """A pack, or one level of it."""

    name: str
    file: Path
    number: int | None = None


def shipped_files() -> list[Path]:
    """The packs of the campaign and the extras, then the arcade mazes."""
    return [*sorted((DATA / "levels").glob("*.toml")), *DATA.glob("arcade.toml")]


def shipped_as(path: str | os.PathLike[str]) -> Shipped | None:
    """What a name means, unless a file has it. A pack's name comes before a level's title."""
    if os.path.lexists(path) and not os.path.isdir(path):  # noqa: PTH112 (Path's can raise)
        return None
    wanted = _folded(os.fspath(path))
    return _packs().get(wanted) or _titles().get(wanted)


def nearest_shipped(path: str | os.PathLike[str]) -> str | None:
    """The name that may have been meant, by something that is neither a file nor a name."""
    word = os.fspath(path)
    if os.path.lexists(word) or os.path.dirname(word):  # noqa: PTH120 (Path drops a "./")
        return None
    known = _titles() | _packs()
    nearest = get_close_matches(_folded(word[:80].removesuffix(".toml")), known, 1, cutoff=0.75)
    return known[nearest[0]].name if nearest else None


def refuse_near_miss(path: str | os.PathLike[str]) -> None:
    if name := nearest_shipped(path):
        raise LevelError(
            f"{plain_line(os.fspath(path))}: cannot read the file: no such file or directory; "
            f"the nearest shipped name is {name!r}"
        )


@cache
def _packs() -> dict[str, Shipped]:
    """By the file's name, with or without its number. No file is read."""
    packs = {}
    for file in [*shipped_files(), RUSH_FILE]:
        for name in (file.stem, re.sub(r"^\d+-", "", file.stem)):
            packs[_folded(name)] = Shipped(name, file)
    return packs


@cache
def _titles() -> dict[str, Shipped]:
    packs: list[Shipped] = []
    levels: list[Shipped] = []
    for file in [*shipped_files(), RUSH_FILE]:
        table = tomllib.loads(file.read_text(encoding="utf-8"))
        packs.append(Shipped(table.get("title", ""), file))
        numbered = enumerate(table["level"], 1)
        levels += (Shipped(level.get("title", ""), file, number) for number, level in numbered)
    return {_folded(each.name): each for each in reversed([*levels, *packs]) if each.name}


def _folded(name: str) -> str:
    return re.sub(r"[-\s_',!?]", "", name.casefold())
