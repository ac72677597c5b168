"""The player's controls in a real-time level, and the pauses that the engine does not have."""

import math
import random
from bisect import bisect_left

from components.values import BY_LETTER
from game.levels.level import Level
from game.play.session import Session
from game.ui.input.actions import Action
from game.ui.input.events import Press, Release
from game.ui.play.controller import Controller, KeyHint, fresh_start
from game.ui.play.timestep import Timestep
from resources.rules import TICKS_PER_SECOND

READY_SECONDS = 2.0
REWIND = 3 * TICKS_PER_SECOND


def seed_for(level: Level, chosen: int | None) -> int | None:
    """A real-time level that sets no seed gets a fresh one, so its ghosts cannot be learnt."""
    if chosen is None and level.pace == "realtime" and level.rules.seed is None:
        return random.randrange(2**31)
    return chosen


class RealTimeController(Controller):
    """Steers by the held keys, and runs ticks as they fall due."""

    def __init__(
        self, session: Session, timestep: Timestep, seed: int | None = None, arcade: bool = False
    ) -> None:
        super().__init__(session, timestep)
        self._seed, self._arcade = seed, arcade
        self._held: dict[str, str] = {}  # Each key that is down, and its move. The newest wins.
        self._fresh_press = False
        self._wait = 0.0  # Seconds until play starts by itself.
        self._get_ready()

    @property
    def is_running(self) -> bool:
        return self.playing and self._wait < math.inf

    @property
    def banner(self) -> str:
        return "Ready!" if 0 < self._wait < math.inf and self.playing else ""

    @property
    def prompt(self) -> str:
        if self._wait < math.inf or not self.playing:
            return ""
        return "Move to carry on." if self.session.world.tick else "Move to start."

    def key_hints(self) -> list[KeyHint]:
        return [] if self._arcade else [(Action.UNDO, "Rewind"), (Action.RESTART, "Restart")]

    def on_press(self, press: Press) -> bool:
        if press.direction:
            if not press.repeat:
                self._steer(press.key, press.direction)
        elif press.letter:
            if self.playing and not press.repeat:
                self.session.action, self._fresh_press = press.letter, True
                self.stop_waiting()
        elif press.means(Action.CONFIRM):
            self.stop_waiting()
        elif self._arcade:
            return False
        elif press.means(Action.UNDO):
            self.rewind()
        elif press.means(Action.REDO):
            self.seek(self.session.world.tick + REWIND)
        elif press.means(Action.RESTART):
            self.restart()
        else:
            return False
        return True

    def on_release(self, release: Release) -> bool:
        self._held.pop(release.key, None)
        self._sync()
        return False

    def update(self, seconds: float) -> None:
        if self._wait:
            self._wait = max(0.0, self._wait - min(seconds, 0.1))
            return
        # A key must show in the very next frame, even if that falls between two ticks.
        for _ in range(self.timestep.advance(seconds, at_once=self._fresh_press)):
            self.step()
            if self._wait or not self.playing or self.timestep.paused:  # By a breakpoint.
                break
        self._fresh_press = False

    def step(self) -> None:
        self._sync()
        if self.session.tick() and any(e.name == "respawn" for e in self.session.world.events):
            self._get_ready()

    def hold(self) -> None:
        self._wait = math.inf

    def interrupt(self) -> None:
        self._held.clear()
        self._wait = max(self._wait, READY_SECONDS / 2)

    def stop_waiting(self) -> None:
        self._wait = 0.0

    def take(self, session: Session) -> None:
        self.session = session
        self._get_ready()
        if session.world.tick:
            self.hold()

    def restart(self) -> None:
        seed = seed_for(self.session.level, self._seed)
        self.take(fresh_start(self.session, self.session.seed if seed is None else seed))

    def rewind(self) -> None:
        """Back to before the last push, or three seconds if that is less."""
        session = self.session
        now, pushes = session.world.tick, session.world.tally.pushes
        if not now:
            return

        def pushes_at(tick: int) -> int:
            session.seek(tick)
            return session.world.tally.pushes

        earliest = max(0, now - REWIND)
        before_the_push = bisect_left(range(now), pushes, lo=earliest, key=pushes_at) - 1
        self.seek(max(earliest, before_the_push))
        self.sounds.append("undo")

    def _steer(self, key: str, letter: str) -> None:
        self._sync()
        self._held.pop(key, None)
        self._held[key] = letter
        self.session.steer(BY_LETTER[letter])
        self._fresh_press = True
        self.stop_waiting()

    def _sync(self) -> None:
        newest = next(reversed(self._held.values()), "")
        self.session.steer(BY_LETTER.get(newest), press=False)

    def _get_ready(self) -> None:
        """A plain maze starts by itself. One with something to study or read waits for a key."""
        rules = self.session.world.rules
        to_study = not rules.coast or (rules.hint and not self.session.world.tick)
        self._wait = math.inf if to_study and not self._arcade else READY_SECONDS
        self.sounds.append("ready")
