"""The top tens of the levels that are played for score, and the best run of each."""

import uuid
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

import msgspec

from game.formats.text import plain_line
from game.saves.database import Database

TABLE_PLACES = 10
LARGEST_SCORE = 2**63 - 1  # All that SQLite's integers hold.


@dataclass(frozen=True)
class Run:
    """A row of a top ten."""

    name: str
    score: int
    ticks: int
    day: str


@dataclass(frozen=True)
class BestRun:
    """The run with the highest score: that score as time went by, and its recording."""

    score: int
    curve: Sequence[int]
    recording: str


class Runs:
    """The runs on each board. A board is a level's key, with a date added for a daily run."""

    def __init__(self, store: Database) -> None:
        self._store = store

    def top_ten(self, board: str) -> list[Run]:
        """Highest first; of equal scores, the earlier."""
        rows = self._store.query(
            """SELECT name, score, ticks, day FROM runs WHERE board = ?
            ORDER BY score DESC, rowid LIMIT ?""",
            *(board, TABLE_PLACES),
        )
        return [Run(*row) for row in rows]

    def best(self, board: str) -> BestRun | None:
        sql = "SELECT score, curve, recording FROM best_runs WHERE board = ?"
        for score, curve, recording in self._store.query(sql, board):
            try:
                return BestRun(score, msgspec.json.decode(curve, type=list[int]), recording)
            except msgspec.MsgspecError:  # Damage that SQLite cannot notice costs only the chart.
                return BestRun(score, [], recording)
        return None

    def record(
        self, board: str, name: str, ticks: int, curve: Sequence[int], recording: str
    ) -> int | None:
        """Enter a run, whose score ends its curve, if it earns a place. Give that place, from 1."""
        curve = [max(-LARGEST_SCORE, min(score, LARGEST_SCORE)) for score in curve]
        score = curve[-1]
        place = 1 + sum(run.score >= score for run in self.top_ten(board))
        if score <= 0 or place > TABLE_PLACES:
            return None
        self._store.write(
            "INSERT OR IGNORE INTO runs VALUES (?, ?, ?, ?, ?, ?)",
            *(uuid.uuid4().hex, board, plain_line(name), score, ticks, date.today().isoformat()),
        )
        self._store.write(
            """INSERT INTO best_runs VALUES (?, ?, ?, ?) ON CONFLICT (board) DO UPDATE
            SET score = excluded.score, curve = excluded.curve, recording = excluded.recording
            WHERE excluded.score > score""",
            *(board, score, msgspec.json.encode(curve).decode(), recording),
        )
        return place
