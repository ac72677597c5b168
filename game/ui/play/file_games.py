"""The move lists that a level's file stores, replayed a little in each frame."""

import time
from contextlib import suppress

from game.levels.level import Level
from game.play.stored_games import Steps, StoredGame, best_of, is_shipped, move_lists, replaying
from resources.errors import ModError

_FRAME_BUDGET = 0.004


def work_on(steps: Steps[None], seconds: float) -> bool:
    """Returns whether they are done."""
    deadline = time.perf_counter() + seconds
    return all(time.perf_counter() < deadline for _ in steps)


class FileGames:
    """What a level's move lists turn out to be, and the target that the best of them set."""

    def __init__(self, level: Level) -> None:
        self.level = level
        self.games: list[StoredGame] = []  # Empty until all are replayed.
        self.target: tuple[int, int] | None = None  # The fewest moves, and the fewest pushes.
        self._sets_target = bool(move_lists(level)) and not is_shipped(level)  # That has a par.
        self.is_busy = self._sets_target
        self._steps = self._replay()

    def update(self) -> None:
        if self.is_busy:
            self.work(_FRAME_BUDGET)

    def work(self, seconds: float) -> None:
        self.is_busy = not work_on(self._steps, seconds)

    def _replay(self) -> Steps[None]:
        with suppress(ModError):  # It is shown when the level is played.
            self.games = yield from replaying(self.level)
        if self._sets_target and (best := best_of(self.games)):
            self.target = best[0].moves, best[-1].pushes
