"""Make the stored recordings of real-time levels again."""

from collections.abc import Callable
from math import inf
from pathlib import Path
from time import process_time

from game.autopilot.pilot import HUMAN_DELAY, LONGEST_GAME, RUSH_DELAY, fly, is_score_attack
from game.formats.toml.pack_text import PackText
from game.levels.level import Level
from game.levels.load import load
from game.play.recording import Recording, record, stored_wins
from game.play.session import Session
from game.saves.atomic import write_atomically
from resources.errors import LevelError

SEEDS = 20
PATIENCE = 60  # CPU seconds spent on a level whose recording still wins.


def flawless_win(level: Level) -> Recording | None:
    """The first game, seed by seed, that is won within par and without losing a life.

    In a score attack, lives are there to be spent.
    """
    rules = level.rules
    deadline = process_time() + PATIENCE if keeps_a_win(level) else inf
    for seed in range(SEEDS) if rules.seed is None else [rules.seed]:
        session = Session(level, seed)
        delay = RUSH_DELAY if is_score_attack(session) else HUMAN_DELAY
        if _is_flawless(fly(session, delay, rules.par, deadline)):
            return record(session)
    return None


def keeps_a_win(level: Level) -> bool:
    """Whether its stored recording is still as good as a new one has to be."""
    rules = level.rules
    try:
        return any(
            _is_flawless(session := stored.replay(level))
            and session.world.tick <= (rules.par or LONGEST_GAME)
            and stored.discrepancy(session) is None
            for stored in stored_wins(level)
        )
    except LevelError:
        return False


def _is_flawless(session: Session) -> bool:
    tally, may_die = session.world.tally, is_score_attack(session)
    return tally.status == "won" and (may_die or tally.lives == session.level.rules.lives)


def remake(
    path: Path,
    report: Callable[[Level, Recording | None], None],
    play: Callable[[Level], Recording | None] = flawless_win,
) -> bool:
    """Rewrite a pack's recordings in place. A level that is not won keeps the one that it has.

    Returns whether every real-time level now has a recording that wins.
    """
    levels = load(path)
    if levels[0].pack.format != "native" or levels[0].loaded_pack.bundle:
        raise LevelError(f"{path}: only a native pack can store recordings; convert it first")
    if error := next((level.error for level in levels if level.error), None):
        raise LevelError(error)
    wins, is_sound = {}, True
    for level in levels:
        if level.pace == "realtime":
            try:
                win = play(level)
            except LevelError:  # Too many arrangements.
                if not keeps_a_win(level):
                    raise
                win = None
            wins[level.number] = win
            is_sound &= win is not None or keeps_a_win(level)
            report(level, win)
    if any(wins.values()):
        text = PackText(path.read_bytes())
        tables = list(text.tables)
        for number, win in wins.items():
            if win is not None:
                tables[number - 1] = {**tables[number - 1], "recording": win.table()}
        values = text.head, list(enumerate(tables))
        write_atomically(path, text.render(*values) or text.converted(*values))
    return is_sound
