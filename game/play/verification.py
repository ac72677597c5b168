"""Whether what a level stores still plays as it should."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from game.levels.level import Level
from game.play.interventions import check_system
from game.play.recording import Recording, saved_game, stored_wins
from game.play.session import Session
from game.play.stored_games import StoredGame, stored_games
from resources.errors import InputError, ModError


def fault_of(level: Level, disabled: Sequence[str] = ()) -> str | None:
    """Why the level's recording does not end as it did, or its stored win does not win."""
    if level.error is not None:
        return level.error
    for name in disabled:
        check_system(level.catalogue, name)
    if saved := saved_game(level):
        session = _replay(saved, level, disabled)
        fault = saved.discrepancy(session)
        # A recording of a crash holds the input that raised, so it fails until that is mended.
        for code in islice(saved.codes(level), session.world.tick, session.world.tick + 1):
            session.play(code)
        return fault
    if level.pace == "turns":
        return fault_among(level, stored_games(level, disabled))
    faults = (_why_no_win(win, level, disabled) for win in stored_wins(level))
    return next(filter(None, faults), None)


def fault_among(level: Level, games: Sequence[StoredGame]) -> str | None:
    """An unfinished saved game is no fault. Nor, in an import, is one failure beside a win."""
    if level.pack.format != "native" and any(game.result == "won" for game in games):
        return None
    return next((game.reason for game in games if game.reason), None)


def _replay(recording: Recording, level: Level, disabled: Sequence[str]) -> Session:
    return replace(recording, disabled=(*recording.disabled, *disabled)).replay(level)


def _why_no_win(win: Recording, level: Level, disabled: Sequence[str]) -> str | None:
    try:
        session = _replay(win, level, disabled)
    except ModError:
        raise
    except InputError as error:
        return str(error)
    world = session.world
    if world.tally.status == "won":
        return win.discrepancy(session)
    return (
        f"the game is {'lost' if world.tally.status == 'lost' else 'not won'} at tick {world.tick}"
    )
