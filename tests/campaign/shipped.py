"""The campaign's levels in order, and the extras."""

from functools import cache

import pytest

from game import load
from game.levels.campaign import worlds
from resources.files import DATA

FOLDER = DATA / "levels"
EXTRAS = ("90-lesson.toml", "95-mods.toml", "96-recipes.toml")


@cache
def pack(path):
    return load(path)


def level_at(stop):
    (level,) = (level for level in pack(stop.file) if level.title == stop.title)
    return level


STOPS = [stop for world in worlds() for stop in world.stops]
CAMPAIGN = [level_at(stop) for stop in STOPS]
PATH = [level_at(stop) for stop in STOPS if not stop.side]


def each(levels):
    return pytest.mark.parametrize("level", levels, ids=lambda level: level.title)
