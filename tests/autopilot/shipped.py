"""The shipped real-time levels."""

from functools import cache

import pytest

from game import load
from game.play.recording import stored_wins
from game.play.session import Session
from resources.files import DATA

ARCADE = load(DATA / "arcade.toml")
FIRST_CHAPTER, *_LATER = map(load, sorted((DATA / "levels").glob("*.toml")))
# A chapter that requires mods is an extra, with checks of its own.
_CAMPAIGN = [level for chapter in _LATER for level in chapter if not level.pack.requires]
MIXED = [level for level in _CAMPAIGN if level.pace == "realtime"]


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
