"""Saves one level's progress as it happens: the position, bookmarks and records."""

from dataclasses import dataclass
from typing import NamedTuple

import msgspec

from game.formats.moves import expand_moves
from game.levels.level import Level
from game.play.recording import Recording, record
from game.play.scoring import is_for_score
from game.play.session import Session
from game.saves.progress import Measure, Progress
from game.ui.play.stats import is_within_par
from resources.errors import InputError
from resources.rules import TICKS_PER_SECOND

_REAL_TIME_INTERVAL = TICKS_PER_SECOND
_NAMES: dict[Measure, str] = {
    "moves": "Your fewest moves",
    "pushes": "Your fewest pushes",
    "hinted": "Your win with hints",
}


class OwnWin(NamedTuple):
    """One of the player's bests, as a menu lists it."""

    name: str
    recording: Recording
    counts: str
    is_hinted: bool


@dataclass(frozen=True)
class _Saved:
    """A saved game, stored as JSON. The store knows its level by the key."""

    recording: Recording
    rewound: bool = False
    assisted: bool = False  # Slow motion leaves no trace in the recording.
    hinted: bool = False


class ProgressSaver:
    """Reads and writes one level's entry in the progress store."""

    def __init__(self, progress: Progress, level: Level, key: str) -> None:
        self._progress, self._level, self._key = progress, level, key
        self.summary = progress.summary(key)
        # A run against the clock is played in one sitting.
        self._resumes = level.pace == "turns" or not is_for_score(level)
        self._saved: tuple[int, int, bytes, bool] | None = None

    @property
    def best_length(self) -> int | None:
        """The fewest moves or the least time, whichever the level's pace counts."""
        return self.summary.moves if self._level.pace == "turns" else self.summary.ticks

    def unfinished(self) -> Session | None:
        """The game as the player left it, unless today's rules or mods end it differently."""
        text = self._progress.position(self._key) if self._resumes else None
        try:
            session = self.restore(text) if text else None
        except InputError:
            return None
        return session if session and session.world.tally.status == "playing" else None

    def restore(self, text: str) -> Session:
        saved = _decoded(text)
        session = saved.recording.replay(self._level)
        session.rewound, session.hinted = saved.rewound, saved.hinted
        session.assisted |= saved.assisted
        return session

    def begin(self, session: Session) -> None:
        """Note the position that play starts from. Merely looking at a level stores nothing."""
        self._saved = _state(session)

    def follow(self, session: Session, now: bool = False) -> None:
        """Store the position if it has changed: each move, or each second of real time."""
        world, state = session.world, _state(session)
        too_soon = self._saved and 0 < world.tick - self._saved[1] < _REAL_TIME_INTERVAL
        if state == self._saved or session.unfinished or (too_soon and not (now or world.turns)):
            return
        self._saved = state
        if session.assisted or world.tally.status != "playing" or not self._resumes:
            return
        if world.tick:
            self._progress.save_position(self._key, encoded_game(session))
        else:
            self._progress.clear_position(self._key)

    def finish(self, session: Session) -> set[str]:
        """Store a game that has ended. Returns the names of the records that it set."""
        if not earns_records(session):
            return set()
        progress, key, world = self._progress, self._key, session.world
        records = {"score"} if progress.record_score(key, world.tally.score) else set()
        par_met = is_within_par(world)
        if world.tally.status == "won" and session.hinted:
            text = record(session).moves if world.turns else ""
            moves = expand_moves(text, world.catalogue.actions)
            progress.record_hinted(key, moves, world.tally.pushes)
        elif world.tally.status == "won" and world.turns:
            moves = expand_moves(record(session).moves, world.catalogue.actions)
            records |= progress.record_solution(key, moves, world.tally.pushes, par_met)
        elif world.tally.status == "won":
            run = encoded_game(session)
            records |= progress.record_time(key, world.tick, run, not session.rewound, par_met)
        if world.tally.status == "won" or not world.turns:
            progress.clear_position(key)
        self.summary = progress.summary(key)
        return records

    def refresh(self) -> None:
        self.summary = self._progress.summary(self._key)

    def own_wins(self) -> list[OwnWin]:
        wins = []
        bests = {by: self._progress.best(self._key, by) for by in _NAMES}
        for by, best in bests.items():
            if best and (by != "pushes" or best != bests["moves"]):
                counts = f"{best.moves} moves, {best.pushes} pushes"
                wins.append(OwnWin(_NAMES[by], Recording(moves=best.text), counts, by == "hinted"))
        if fastest := self._progress.fastest_recording(self._key):
            wins.append(OwnWin("Your fastest run", decoded_game(fastest), "", False))
        return wins

    def bookmarks(self) -> dict[str, str]:
        return self._progress.bookmarks(self._key)

    def add_bookmark(self, session: Session, place: str) -> str:
        """Returns the bookmark's name: `place`, with a number if that is taken."""
        text, taken = encoded_game(session), self.bookmarks()
        name, number = place, 1
        while taken.get(name, text) != text:
            number += 1
            name = f"{place} ({number})"
        self._progress.save_bookmark(self._key, name, text)
        return name

    def delete_bookmark(self, name: str) -> None:
        self._progress.delete_bookmark(self._key, name)


def earns_records(session: Session) -> bool:
    """Undo is part of a puzzle, but a rewind would make light of a top ten in real time."""
    is_rewound_run = session.rewound and not session.world.turns and is_for_score(session.level)
    return not (session.assisted or is_rewound_run)


def _state(session: Session) -> tuple[int, int, bytes, bool]:
    """Enough to tell one frame's position from the next."""
    tick = session.world.tick
    return id(session), tick, bytes(session.history.inputs[max(0, tick - 8) : tick]), session.hinted


def encoded_game(session: Session) -> str:
    saved = {"recording": record(session).table(), "rewound": session.rewound}
    if session.assisted:
        saved["assisted"] = True
    if session.hinted:
        saved["hinted"] = True
    return msgspec.json.encode(saved).decode()


def decoded_game(text: str) -> Recording:
    return _decoded(text).recording


def _decoded(text: str) -> _Saved:
    try:
        return msgspec.json.decode(text, type=_Saved)
    except msgspec.MsgspecError as error:
        raise InputError(f"The saved game cannot be read: {error}") from None
