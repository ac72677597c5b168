"""The player's records, bookmarks and unfinished positions, keyed by `identity.level_key`."""

import time
import uuid
from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Any, Literal

import msgspec

from game.formats.text import plain_line
from game.saves.database import Database
from game.saves.runs import LARGEST_SCORE, TABLE_PLACES, Runs
from resources.files import home

Measure = Literal["moves", "pushes", "hinted"]

_ANNOUNCED_AS = {"solved": "first", "par_met": "par"}
_FACTS = """
    SELECT level, measure AS fact, moves AS value FROM solutions WHERE measure = 'moves'
    UNION ALL SELECT level, measure, pushes FROM solutions WHERE measure = 'pushes'
    UNION ALL SELECT level, 'ticks', ticks FROM times
    UNION ALL SELECT level, 'score', score FROM scores
    UNION ALL SELECT level, mark, 1 FROM marks
    UNION ALL SELECT level, 'unfinished', 1 FROM positions
"""


@dataclass(frozen=True)
class Summary:
    """What the browser shows of one level. Each best is None until there is one."""

    moves: int | None = None
    pushes: int | None = None
    ticks: int | None = None
    score: int | None = None
    no_rewind: bool = False
    par_met: bool = False
    unfinished: bool = False
    hinted: bool = False  # Whether it was ever won with hints.

    @property
    def solved(self) -> bool:
        return self.hinted or self.moves is not None or self.ticks is not None

    @property
    def only_with_hints(self) -> bool:
        return self.hinted and self.moves is None and self.ticks is None


@dataclass(frozen=True)
class Solution:
    """A saved win of a turn-based level."""

    text: str
    moves: int
    pushes: int


@dataclass(frozen=True)
class ArcadeScore:
    """A row of the high-score table."""

    name: str
    score: int
    difficulty: int
    day: str


class Progress:
    """The saved progress. No method waits for the disk or raises: failures become notices."""

    def __init__(self, path: Path | None = None) -> None:
        self._store = Database(path or home() / "progress.sqlite3")
        self.runs = Runs(self._store)

    def take_notices(self) -> list[str]:
        """Sentences to show the player, each once."""
        return self._store.notices.take()

    def refresh(self) -> None:
        """Pick up what another running copy has saved."""
        self._store.refresh()

    def close(self) -> None:
        """Finish saving."""
        self._store.close()

    def summary(self, key: str) -> Summary:
        facts = self._store.query(f"SELECT fact, value FROM ({_FACTS}) WHERE level = ?", key)
        return _summary(dict(facts))

    def summaries(self) -> dict[str, Summary]:
        """Every level that has anything saved."""
        levels: defaultdict[str, dict[str, Any]] = defaultdict(dict)
        for key, fact, value in self._store.query(_FACTS):
            levels[key][fact] = value
        return {key: _summary(facts) for key, facts in levels.items()}

    def record_solution(
        self, key: str, solution: str, pushes: int, par_met: bool = False
    ) -> set[str]:
        """Note a win in turns. Give which of "first", "moves", "pushes" and "par" are new."""
        before = self.summary(key)
        for measure, tie_break in (("moves", "pushes"), ("pushes", "moves")):
            self._store.write(
                f"""INSERT INTO solutions VALUES (?, ?, ?, ?, ?) ON CONFLICT (level, measure)
                DO UPDATE SET moves = excluded.moves, pushes = excluded.pushes, text = excluded.text
                WHERE (excluded.{measure}, excluded.{tie_break}) < ({measure}, {tie_break})""",
                *(key, measure, len(solution), pushes, solution),
            )
        self._mark(key, par_met=par_met)
        return _improvements(before, self.summary(key))

    def record_time(
        self,
        key: str,
        ticks: int,
        recording: str = "",
        no_rewind: bool = False,
        par_met: bool = False,
    ) -> set[str]:
        """Note a win in real time. Give which of "first", "ticks", "no_rewind", "par" are new."""
        before = self.summary(key)
        self._store.write(
            """INSERT INTO times VALUES (?, ?, ?) ON CONFLICT (level)
            DO UPDATE SET ticks = excluded.ticks, recording = excluded.recording
            WHERE excluded.ticks < ticks""",
            *(key, ticks, recording),
        )
        self._mark(key, no_rewind=no_rewind, par_met=par_met)
        return _improvements(before, self.summary(key))

    def record_hinted(self, key: str, solution: str = "", pushes: int = 0) -> None:
        """Note a win with hints. It sets no best, but its moves are kept if it was in turns."""
        if solution:
            self._store.write(
                """INSERT INTO solutions VALUES (?, 'hinted', ?, ?, ?) ON CONFLICT (level, measure)
                DO UPDATE SET moves = excluded.moves, pushes = excluded.pushes, text = excluded.text
                WHERE excluded.moves < moves""",
                *(key, len(solution), pushes, solution),
            )
        self._mark(key, hinted=True)

    def record_score(self, key: str, score: int) -> bool:
        """Note the score of a game, won or lost. Say whether it is the level's highest."""
        if score <= (self.summary(key).score or 0):
            return False
        self._store.write(
            """INSERT INTO scores VALUES (?, ?) ON CONFLICT (level)
            DO UPDATE SET score = max(score, excluded.score)""",
            *(key, min(score, LARGEST_SCORE)),
        )
        return True

    def best(self, key: str, measure: Measure) -> Solution | None:
        rows = self._store.query(
            "SELECT text, moves, pushes FROM solutions WHERE level = ? AND measure = ?",
            *(key, measure),
        )
        return Solution(*rows[0]) if rows else None

    def fastest_recording(self, key: str) -> str | None:
        return self._recording("times", key)

    def position(self, key: str) -> str | None:
        """The recording of the level's unfinished game."""
        return self._recording("positions", key)

    def save_position(self, key: str, recording: str) -> None:
        self._store.write("REPLACE INTO positions VALUES (?, ?)", key, recording, slot=key)

    def clear_position(self, key: str) -> None:
        self._store.write("DELETE FROM positions WHERE level = ?", key, slot=key)

    def bookmarks(self, key: str) -> dict[str, str]:
        """The level's bookmarked recordings by name, oldest first."""
        sql = "SELECT name, recording FROM bookmarks WHERE level = ? ORDER BY rowid"
        return dict(self._store.query(sql, key))

    def save_bookmark(self, key: str, name: str, recording: str) -> None:
        slot = (key, plain_line(name))
        self._store.write("REPLACE INTO bookmarks VALUES (?, ?, ?)", *slot, recording, slot=slot)

    def delete_bookmark(self, key: str, name: str) -> None:
        slot = (key, plain_line(name))
        self._store.write("DELETE FROM bookmarks WHERE level = ? AND name = ?", *slot, slot=slot)

    def visits(self) -> list[tuple[str, bool]]:
        """The campaign's stops that were played, latest first, and whether that ended in a win."""
        rows = self._store.query("SELECT stop, won FROM visits ORDER BY number DESC")
        return [(stop, bool(won)) for stop, won in rows]

    def record_visit(self, stop: str, won: bool) -> None:
        # The clock orders the visits of two copies, and the count those within one second.
        ((latest,),) = self._store.query("SELECT coalesce(max(number), 0) FROM visits")
        number = max(int(time.time()), min(latest + 1, LARGEST_SCORE))
        sql = "REPLACE INTO visits VALUES (?, ?, ?)"
        self._store.write(sql, stop, won, number, slot=("visit", stop))

    def top_ten(self, easy: bool = False) -> list[ArcadeScore]:
        """Highest first; of equal scores, the earlier."""
        rows = self._store.query(
            """SELECT name, score, difficulty, day FROM arcade WHERE easy = ?
            ORDER BY score DESC, rowid LIMIT ?""",
            *(easy, TABLE_PLACES),
        )
        return [ArcadeScore(*row) for row in rows]

    def arcade_place(self, score: int, easy: bool = False) -> int | None:
        """The place, from 1, that this score would take in the table."""
        place = 1 + sum(entry.score >= score for entry in self.top_ten(easy))
        return place if score > 0 and place <= TABLE_PLACES else None

    def record_arcade(
        self, name: str, score: int, difficulty: int, easy: bool = False
    ) -> int | None:
        """Enter a finished arcade game if it earns a place, and give that place."""
        place = self.arcade_place(score, easy)
        if place:
            self._store.write(
                "INSERT OR IGNORE INTO arcade VALUES (?, ?, ?, ?, ?, ?)",
                *(uuid.uuid4().hex, easy, plain_line(name), min(score, LARGEST_SCORE)),
                *(difficulty, date.today().isoformat()),
            )
        return place

    def _mark(self, key: str, **marks: bool) -> None:
        for mark, earned in marks.items():
            if earned:
                self._store.write("INSERT OR IGNORE INTO marks VALUES (?, ?)", key, mark)

    def _recording(self, table: str, key: str) -> str | None:
        rows = self._store.query(f"SELECT recording FROM {table} WHERE level = ?", key)
        return (rows[0][0] or None) if rows else None


def _summary(facts: dict[str, Any]) -> Summary:
    return msgspec.convert(facts, Summary, strict=False)  # SQLite gives a mark as 1, not True.


def _improvements(before: Summary, after: Summary) -> set[str]:
    facts = ("solved", "moves", "pushes", "ticks", "no_rewind", "par_met")
    changed = (fact for fact in facts if getattr(before, fact) != getattr(after, fact))
    return {_ANNOUNCED_AS.get(fact, fact) for fact in changed}
