"""Other ways to play a level, for measuring it against."""

import random
from dataclasses import replace

from components import Ghost
from game.autopilot.pilot import HUMAN_DELAY, Autopilot, fly
from game.levels.level import Level
from game.play.recording import record
from game.play.session import Session


def without_ghosts(level):
    ghosts = {
        ord(symbol): " "
        for symbol, stack in level.symbols.items()
        if any(Ghost in kind.components for kind in stack)
    }
    rows = tuple(row.translate(ghosts) for row in level.draft.rows)
    return Level(level.loaded_pack, replace(level.draft, rows=rows), level.number)


def play_heedlessly(level, seed=0):
    """Win the level with its ghosts taken out, then press the same keys with them there."""
    empty = fly(Session(without_ghosts(level), seed))
    assert empty.world.tally.status == "won"
    return record(empty).replay(level)


def play_hesitantly(level, seed):
    """The autopilot, but about every two seconds it lets go for 0.1 to 0.3 s without warning."""
    session, chance = Session(level, seed), random.Random(seed)
    pilot = Autopilot(session, HUMAN_DELAY)
    while session.world.tally.status == "playing" and session.world.tick < 2 * level.rules.par:
        if pilot.is_between_gestures and chance.random() < 1 / 12:
            session.steer(None)
            for _ in range(chance.randint(6, 18)):
                session.tick()
        pilot.steer()
        session.tick()
    return session
