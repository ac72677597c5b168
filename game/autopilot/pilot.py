"""The autopilot: it follows a session and presses its keys, as the runner or planner decides."""

from collections import deque
from math import inf
from time import process_time

from components import Becomes, Block, Carries, Gate, Refills
from game.autopilot.gestures import Key, Keys, Puppet
from game.autopilot.planner import Planner
from game.autopilot.runner import Runner
from game.autopilot.striker import Striker
from game.play.history import CONTROLS
from game.play.session import Session
from systems.engine.simulation import Simulation

HUMAN_DELAY = 12  # 200 ms.
RUSH_DELAY = 15  # 250 ms.
GUESSING_SEED = 1 << 63
LONGEST_GAME = 18_000  # Five minutes.


class Autopilot:
    """A computer player. Call `steer` before each of the session's ticks. It follows no undo."""

    def __init__(self, session: Session, delay: int = 0) -> None:
        self._player = (Striker if is_score_attack(session) else Imaginer)(session, delay)
        self.steer = self._player.steer

    @property
    def is_between_gestures(self) -> bool:
        return isinstance(self._player, Striker) or self._player.is_between_gestures


def is_score_attack(session: Session) -> bool:
    """A board that fills again has no win to plan for."""
    return bool(session.world.count(Refills))


class Imaginer:
    """Never reads the session's world. It keeps a copy, `delay` ticks behind, and imagines the
    present from that and from the keys that it has pressed since."""

    def __init__(self, session: Session, delay: int = 0) -> None:
        self.session = session
        self.delay = delay
        world = session.level.build_world(session.seed)
        self._copy = Simulation(world, session.disabled, session.first_score)
        self._puppet = Puppet(self._copy)
        is_plain_maze = not any(map(world.count, (Block, Gate, Carries, Becomes)))
        self._strategy = (
            Runner(self._puppet) if is_plain_maze else Planner(self._puppet, session.level)
        )
        self._keys: deque[Key] = deque([None] * delay)

    @property
    def is_between_gestures(self) -> bool:
        return not self._keys

    def steer(self) -> None:
        if self.is_between_gestures:
            self._keys.extend(self._decide() or [None])
        self.session.steer(self._keys.popleft())

    def _decide(self) -> Keys | None:
        copy, world, inputs = self._copy, self._copy.world, self.session.history.inputs
        seen = max(0, len(inputs) - self.delay)
        with world:
            world.seed = self.session.seed
            self._replay(inputs[world.tick : seen])
            world.journal.cut()
            mark = copy.mark()
            # With another seed, a ghost's next random turn is a guess, as it is for a person.
            world.seed = GUESSING_SEED
            self._replay(inputs[seen:])
            keys = self._choose()
            copy.rewind(mark)
        return keys

    def _replay(self, codes: bytearray) -> None:
        for code in codes:
            self._copy.step(*CONTROLS[code])

    def _choose(self) -> Keys | None:
        puppet = self._puppet
        if puppet.world.tally.status != "playing":
            return None
        if not puppet.is_ready():
            return [self.session.held]
        return puppet.perform(self._strategy.choose())


def fly(
    session: Session, delay: int = HUMAN_DELAY, ticks: int | None = None, deadline: float = inf
) -> Session:
    """Let the autopilot play until the game ends, for this many ticks, or up to a process time."""
    pilot = Autopilot(session, delay)
    while session.world.tally.status == "playing" and session.world.tick < (ticks or LONGEST_GAME):
        if process_time() > deadline:
            break
        pilot.steer()
        session.tick()
    return session
