"""The campaign: its worlds, and the place of each shipped level in them."""

import tomllib
from functools import cache
from pathlib import Path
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


def stop_of(level: Level) -> Stop | None:
    """None for a level outside the campaign, such as a player's copy of a shipped one."""
    folder = level.source.folder
    return _stops().get((folder / Path(level.source.name).name, level.title)) if folder else None


@cache
def _stops() -> dict[tuple[Path, str], Stop]:
    return {(stop.file, stop.title): stop for world in worlds() for stop in world.stops}


def _read_world(number: int, file: Path) -> CampaignWorld:
    table = tomllib.loads(file.read_text(encoding="utf-8"))
    stops, on_path = [], 0
    for entry in table["levels"]:
        side = entry.get("side", False)
        on_path += not side
        pack = DATA / "levels" / f"{entry['file']}.toml"
        stops.append(Stop(number, on_path, side, pack, entry["title"]))
    return CampaignWorld(number, table["title"], table["theme"], table["card"], tuple(stops))
