"""In real time, notice that a goal or pellet has gone out of reach, a little each frame."""

import time
from collections.abc import Iterator
from typing import NamedTuple

from components import Admits, Block, Carries, Player, Sliding
from game.play.analysis import Analysis
from game.play.feed import Changes
from game.play.session import Session
from game.solver.deadlock.estimator import Estimator

_SLICE = 0.0005  # Seconds of work in a frame.
_RESHAPING = frozenset(("became", "absorbed", "respawn"))


class Stranded(NamedTuple):
    """A goal or pellet that can no longer be reached."""

    cell: int
    reason: str
    last_winnable: int  # The tick before the change that showed it.


class ReachWatch:
    """Runs the deadlock test on a live game whenever the board changes shape."""

    def __init__(self, session: Session) -> None:
        self._world = session.world
        self._feed = session.watch()
        self._stranded: Stranded | None = None
        self._safe_tick = 0
        self._sliding = False
        self._check: Iterator[None] | None = self._look()

    def update(self) -> Stranded | None:
        """Call once a frame. The answer is a proof, and stands until history is changed."""
        world, changes = self._world, self._feed.take()
        if changes.jumped:
            self._stranded = None
            self._safe_tick = min(self._safe_tick, world.tick)
        was_sliding, self._sliding = self._sliding, bool(world.each(Block, Sliding))
        has_stopped = was_sliding and not self._sliding
        if self._stranded is None and (changes.jumped or has_stopped or self._reshapes(changes)):
            self._check = self._look()
        if self._check is not None:
            deadline = time.perf_counter() + _SLICE
            for _ in self._check:
                if time.perf_counter() > deadline:
                    break
            else:
                self._check = None
        elif self._stranded is None and not self._sliding:
            # Going back into the middle of a slide would be too late to stop it.
            self._safe_tick = world.tick
        return self._stranded if world.tally.status == "playing" else None

    def _look(self) -> Iterator[None]:
        estimator = Estimator(Analysis(self._world))
        if estimator.is_sound:
            yield from estimator.prepare()
        if estimator.obstacle is not None:
            self._stranded = Stranded(*estimator.obstacle, self._safe_tick)

    def _reshapes(self, changes: Changes) -> bool:
        """Whether anything happened that may not be undone by walking back."""
        world = self._world
        for plan in changes.moves:
            step = plan.steps[0]
            if len(plan.steps) > 1 or step.cause != "walk":
                return True
            if world.has(step.entity, Player) and (
                step.via or world.at(step.origin, Admits) or world.at(step.origin, Carries)
            ):
                return True
        return any(event.name in _RESHAPING for event in changes.events)
