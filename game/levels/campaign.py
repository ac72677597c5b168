"""The campaign: its worlds, and the place of each shipped level in them."""

import tomllib
from functools import cache
from pathlib import Path
from string import ascii_lowercase
from typing import NamedTuple

from game.levels.level import Level
from resources.files import DATA


class Stop(NamedTuple):
    """A level's place in the campaign."""

    world: int  # Counted from 1.
    number: int  # On the world's path, from 1. A side level has that of the stop it leaves from.
    side: bool
    file: Path
    title: str

    @property
    def name(self) -> str:
        """What saves call it. This stays the same when the campaign is rearranged."""
        return f"{self.file.stem}/{self.title}"

    @property
    def letter(self) -> str:
        """What tells apart the side levels of one stop. A stop on the path has none."""
        stops = worlds()[self.world - 1].stops
        sides = [stop for stop in stops if stop.side and stop.number == self.number]
        return ascii_lowercase[sides.index(self)] if self.side else ""

    @property
    def place(self) -> str:
        """Such as "The Pantry 3/17", or for a side level "The Pantry 3a/17"."""
        world = worlds()[self.world - 1]
        return f"{world.title} {self.number}{self.letter}/{len(world.path)}"

    @property
    def is_set_piece(self) -> bool:
        return self == worlds()[self.world - 1].path[-1]


class CampaignWorld(NamedTuple):
    """One file of `resources/data/worlds/`."""

    number: int
    title: str
    theme: str
    card: str
    stops: tuple[Stop, ...]

    @property
    def path(self) -> list[Stop]:
        return [stop for stop in self.stops if not stop.side]


@cache
def worlds() -> tuple[CampaignWorld, ...]:
    """The worlds in order. No level file is read."""
    files = sorted((DATA / "worlds").glob("*.toml"))
    return tuple(_read_world(number, file) for number, file in enumerate(files, 1))


def all_stops() -> list[Stop]:
    return [stop for world in worlds() for stop in world.stops]


def whole_path() -> list[Stop]:
    return [stop for stop in all_stops() if not stop.side]


def next_stop(stop: Stop, step: int) -> Stop | None:
    """The stop after (`step` 1) or before (-1) this one on the path, which a side level rejoins."""
    stops = all_stops()[::step]
    return next((other for other in stops[stops.index(stop) + 1 :] if not other.side), None)


def side_level_after(stop: Stop) -> Stop | None:
    """The first side level that leaves from a stop, or after a side level the next of them."""
    stops = worlds()[stop.world - 1].stops
    return next((other for other in stops[stops.index(stop) + 1 :][:1] if other.side), None)


def stop_of(level: Level) -> Stop | None:
    """None for a level outside the campaign, such as a player's copy of a shipped one."""
    folder = level.source.folder
    return _stops().get((folder / Path(level.source.name).name, level.title)) if folder else None


@cache
def _stops() -> dict[tuple[Path, str], Stop]:
    return {(stop.file, stop.title): stop for stop in all_stops()}


def _read_world(number: int, file: Path) -> CampaignWorld:
    table = tomllib.loads(file.read_text(encoding="utf-8"))
    stops, on_path = [], 0
    for entry in table["levels"]:
        side = entry.get("side", False)
        on_path += not side
        pack = DATA / "levels" / f"{entry['file']}.toml"
        stops.append(Stop(number, on_path, side, pack, entry["title"]))
    return CampaignWorld(number, table["title"], table["theme"], table["card"], tuple(stops))
