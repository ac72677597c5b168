"""The shipped real-time levels."""

import tomllib
from functools import cache
from pathlib import Path

import pytest

from game import load
from game.play.recording import stored_wins
from game.play.session import Session
from resources.files import DATA
from tests.campaign.checks import is_mixed
from tests.campaign.shipped import EXTRAS, FOLDER, pack

ARCADE = load(DATA / "arcade.toml")
ROUTES = tomllib.loads(Path(__file__).with_name("routes.toml").read_text(encoding="utf-8"))
# The extras have checks of their own.
_PACKS = [pack(path) for path in sorted(FOLDER.glob("*.toml")) if path.name not in EXTRAS]
_REAL_TIME = [level for levels in _PACKS for level in levels if level.pace == "realtime"]
FIRST_CHAPTER = _PACKS[0]
MIXED = [level for level in _REAL_TIME if is_mixed(level)]
CHASES = [level for level in MIXED if level.title in ROUTES]
PLANNED = [level for level in MIXED if level.title not in ROUTES]


def each(levels):
    return pytest.mark.parametrize("level", levels, ids=lambda level: level.title)


def titled(title):
    return next(level for level in MIXED if level.title == title)


@cache
def replayed(level):
    """The session at the end of the level's recording, and the name of every event in it."""
    (recording,) = stored_wins(level)
    session, events = Session(level, recording.seed), []
    for code in recording.codes(level):
        session.play(code)
        events += (event.name for event in session.world.events)
    return session, events
