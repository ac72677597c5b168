"""Make the stored recordings of real-time levels again."""

from collections.abc import Callable
from pathlib import Path

from game.autopilot.pilot import HUMAN_DELAY, RUSH_DELAY, fly, is_score_attack
from game.formats.toml.pack_text import PackText
from game.levels.level import Level
from game.levels.load import load
from game.play.recording import Recording, record
from game.play.session import Session
from game.saves.atomic import write_atomically
from resources.errors import LevelError

SEEDS = 20


def flawless_win(level: Level) -> Recording | None:
    """The first game, seed by seed, that is won within par and without losing a life.

    In a score attack, lives are there to be spent.
    """
    rules = level.rules
    for seed in range(SEEDS) if rules.seed is None else [rules.seed]:
        session = Session(level, seed)
        may_die = is_score_attack(session)
        tally = fly(session, RUSH_DELAY if may_die else HUMAN_DELAY, rules.par).world.tally
        if tally.status == "won" and (may_die or tally.lives == rules.lives):
            return record(session)
    return None


def remake(path: Path, report: Callable[[Level, Recording | None], None]) -> bool:
    """Rewrite a pack's recordings in place. A level that is not won keeps the one that it has."""
    levels = load(path)
    if levels[0].pack.format != "native" or levels[0].loaded_pack.bundle:
        raise LevelError(f"{path}: only a native pack can store recordings; convert it first")
    if error := next((level.error for level in levels if level.error), None):
        raise LevelError(error)
    wins = {}
    for level in levels:
        if level.pace == "realtime":
            wins[level.number] = flawless_win(level)
            report(level, wins[level.number])
    if any(wins.values()):
        text = PackText(path.read_bytes())
        tables = list(text.tables)
        for number, win in wins.items():
            if win is not None:
                tables[number - 1] = {**tables[number - 1], "recording": win.table()}
        values = text.head, list(enumerate(tables))
        write_atomically(path, text.render(*values) or text.converted(*values))
    return all(wins.values())
