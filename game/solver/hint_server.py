"""The hint client's other end: answers questions about a game, in a process of its own."""

import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from math import inf
from os.path import commonprefix
from typing import Any, Literal

from game.formats.moves import expand_moves
from game.levels.level import Level
from game.play.recording import Recording
from game.play.session import Session
from game.solver.answer import Answer, DeadEnd, Hint, Optimal
from game.solver.budget import Progress, TimeSource
from game.solver.paths import walk_to
from game.solver.plain import as_puzzle
from game.solver.solve import solve, solve_position, winning_line
from game.solver.waypoints import Waypoints, block_cells, waypoints_of
from resources.errors import InputError

HINT_SECONDS = 15.0
# Once there is an answer, it is improved on only until the question is this old.
PROMPT_SECONDS = 0.7
LOOK_BACK_SECONDS = 1.0
# Nobody asks for a dead-end search, so they all draw on one allowance, which refills slowly.
DEAD_END_SECONDS = 4.0
REFILL_RATE = 0.05
GLANCE_SECONDS = 0.2  # With none left. It is enough to see a crate in a corner.

_LEAST_SECONDS = 0.02
_WALK_SECONDS = 0.1
_BACKWARDS = str.maketrans("lurd", "rdlu")


@dataclass(frozen=True)
class Question:
    """A request about the position that a recording ends in, or about the whole level."""

    topic: Literal["hint", "dead_end", "solution"]
    recording: Recording | None = None
    seconds: float = 0
    optimal: Optimal = None


class HintServer:
    """Answers questions about one level, and caches lines so that following a hint is free."""

    def __init__(
        self, level: Level, progress: Progress | None = None, clock: TimeSource = time.monotonic
    ) -> None:
        self._level = level
        self._progress = progress
        self._clock = clock
        self._allowance, self._last_search = DEAD_END_SECONDS, clock()
        self._undecided: tuple[str, int] | None = None  # Moves and pushes where a search gave up.
        self._setting: Recording | None = None
        self._hinted = ""  # These three are moves from the start, in lower case.
        self._winning = ""
        self._losing: str | None = None

    def answer(self, question: Question) -> Hint | DeadEnd | Answer:
        if (recording := question.recording) is None:
            return solve(self._level, question.seconds, question.optimal, progress=self._progress)
        setting = replace(recording, moves="", ticks=0, ending=None)
        if setting != self._setting or recording.changes:
            self._setting, self._hinted, self._winning, self._losing = setting, "", "", None
            self._undecided = None
        session = recording.replay(self._level)
        played = expand_moves(recording.moves, self._level.catalogue.actions)
        if question.topic == "hint":
            return self._hint(session, played)
        world = session.world
        can_be_won = world.rules.win and world.is_on("win_check")
        if can_be_won and self._is_dead_end(session, played):
            return DeadEnd(True, len(played), self._last_winnable(session, played))
        return DeadEnd(False, len(played))

    def _hint(self, session: Session, played: str) -> Hint:
        deadline = self._clock() + PROMPT_SECONDS
        known = (self._hinted, *_stored_solutions(self._level))
        lines = (line[len(played) :] for line in known if line.startswith(played))
        moves = next(filter(None, (winning_line(session.simulation, line) for line in lines)), None)
        if moves is None:
            waypoints = waypoints_of(session, (self._winning, *known))
            moves = _rejoined(session, waypoints)
            if moves is None:
                answer = self._solve(session, HINT_SECONDS, waypoints=waypoints)
                if answer.moves is None:
                    lost = answer.result == "unsolvable"
                    last = self._last_winnable(session, played, deadline) if lost else None
                    return Hint(answer.result, "", len(played), last)
                moves = answer.moves
            # A hint from a shortest solution is far easier to make sense of.
            if (spare := deadline - self._clock()) > 0:
                moves = self._solve(session, spare, "moves").moves or moves
        self._hinted = self._winning = played + moves.lower()
        walk = len(moves) - len(moves.lstrip("lurdw"))
        return Hint("solved", moves[: walk + 1], len(played))

    def _is_dead_end(self, session: Session, played: str) -> bool:
        pushes = session.world.tally.pushes
        if self._undecided and as_puzzle(session.world):
            # In plain Sokoban a walk can be walked back, so only a push gives a new question.
            moves, pushes_then = self._undecided
            if played.startswith(moves) and pushes == pushes_then:
                return False
        start = self._clock()
        refill = (start - self._last_search) * REFILL_RATE
        seconds = min(self._allowance + refill, DEAD_END_SECONDS)
        try:
            is_lost = self._is_lost(session, played, max(seconds, GLANCE_SECONDS))
        finally:  # A search that the next step cuts short is paid for too.
            self._last_search = self._clock()
            self._allowance = max(seconds - (self._last_search - start), 0)
        is_decided = is_lost or (self._winning and self._winning.startswith(played))
        self._undecided = None if is_decided else (played, pushes)
        return is_lost

    def _is_lost(self, session: Session, played: str, seconds: float) -> bool:
        if self._winning and self._winning.startswith(played):
            return False
        if self._losing is not None and played.startswith(self._losing):
            return True
        session.seek(len(played))
        if self._winning:  # After a stroll, the way back to the known win is usually open.
            shared = len(commonprefix([played, self._winning]))  # noqa: RUF071 (not paths)
            way_back = played[shared:][::-1].translate(_BACKWARDS)
            if moves := winning_line(session.simulation, way_back + self._winning[shared:]):
                self._winning = played + moves.lower()
                return False
        answer = self._solve(session, seconds)
        if answer.moves is not None:
            self._winning = played + answer.moves.lower()
        elif answer.result == "unsolvable":
            self._losing = played
        return answer.result == "unsolvable"

    def _last_winnable(self, session: Session, played: str, deadline: float = inf) -> int | None:
        """The latest tick that is not provably lost. The slip is usually recent, so start there."""
        hopeful, lost, stride = -1, len(played), 1
        while lost - hopeful > 1:
            tick = max(lost - stride, (hopeful + lost) // 2)
            seconds = min(max((deadline - self._clock()) / 2, _LEAST_SECONDS), LOOK_BACK_SECONDS)
            if self._is_lost(session, played[:tick], seconds):
                lost, stride = tick, 2 * stride
            else:
                hopeful = tick
        return None if hopeful < 0 else hopeful

    def _solve(
        self,
        session: Session,
        seconds: float,
        optimal: Optimal = None,
        waypoints: Waypoints | None = None,
    ) -> Answer:
        return solve_position(
            session,
            seconds,
            optimal,
            progress=self._progress,
            clock=self._clock,
            waypoints=waypoints,
        )


def _rejoined(session: Session, waypoints: Waypoints) -> str | None:
    """A win that walks to where a known one leaves the blocks as they are, and goes on with it."""
    if (known := waypoints.get(block_cells(session.world))) is None:
        return None
    walk = walk_to(session, known.cell, _WALK_SECONDS) or ""
    return winning_line(session.simulation, walk + known.moves[known.made :])


def _stored_solutions(level: Level) -> Iterator[str]:
    for moves in level.draft.solutions:
        with suppress(InputError):
            yield expand_moves(moves, level.catalogue.actions)


_server_for = lru_cache(1)(HintServer)


def serve(level: Level, progress: Progress, *question: Any) -> Hint | DeadEnd | Answer:
    """What a `HintClient` calls, with the fields of a `Question`."""
    return _server_for(level, progress).answer(Question(*question))
