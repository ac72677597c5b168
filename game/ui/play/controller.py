"""Whatever drives a game: the player in either pace, or a recording. None needs a window."""

from bisect import bisect_left

from game.play.session import Session
from game.ui.input.actions import Action
from game.ui.input.events import Handler, Press
from game.ui.input.mod_keys import ModKey
from game.ui.play.timestep import Timestep

KeyHint = tuple[Action | ModKey, str]


class Controller(Handler):
    """Turns input and time into a session's ticks. It may replace `session`, as on a restart."""

    is_bot = False

    def __init__(self, session: Session, timestep: Timestep) -> None:
        self.session, self.timestep = session, timestep
        self.sounds: list[str] = []  # For the screen to play and clear.

    @property
    def playing(self) -> bool:
        return self.session.world.tally.status == "playing"

    @property
    def busy(self) -> bool:
        """Whether moves that were asked for are still to be played."""
        return False

    @property
    def is_running(self) -> bool:
        """Whether ticks fall due without any input, unless the timestep is paused."""
        return self.busy

    @property
    def banner(self) -> str:
        """A word to show across the board."""
        return ""

    @property
    def prompt(self) -> str:
        """What to do, while the game stands still until a key is pressed."""
        return ""

    @property
    def message(self) -> str:
        """A line to show beside the board."""
        return ""

    def key_hints(self) -> list[KeyHint]:
        raise NotImplementedError

    def update(self, seconds: float) -> None:
        raise NotImplementedError

    def step(self) -> None:
        """Run one tick now, whatever the timestep says."""
        raise NotImplementedError

    def ask_bot(self) -> str | None:
        """Have a bot choose the next tick's input. Gives its move, or None if there is none."""
        return None

    def finish_walk(self) -> None:
        """Play at once the moves that were asked for and are still to come."""

    def hold(self) -> None:
        """Forget what was about to happen, and wait for the player."""

    def interrupt(self) -> None:
        """Something has come between the player and the game, so no key is down any more."""

    def stop_waiting(self) -> None:
        """Carry on without waiting for the player."""

    def seek(self, tick: int) -> None:
        self.session.seek(tick)
        self.hold()

    def leap(self, press: Press) -> bool:
        """In turns, go through the history a push at a time, or to an end, if the key means so."""
        session, world = self.session, self.session.world
        step = press.axis(Action.UNDO_PUSH, Action.REDO_PUSH)
        if not (world.turns and (step or press.means(Action.UNDO_ALL, Action.REDO_ALL))):
            return False
        self.hold()
        before, pushes = world.tick, world.tally.pushes

        def pushes_at(tick: int) -> int:
            session.seek(tick)
            return world.tally.pushes

        ticks = range(session.length + 1)
        if step > 0:
            self.seek(bisect_left(ticks, pushes + 1, before, key=pushes_at))
        elif step < 0:
            self.seek(bisect_left(ticks, pushes, 0, before, key=pushes_at) - 1)
        else:
            self.seek(session.length if press.means(Action.REDO_ALL) else 0)
        if world.tick != before:
            self.sounds.append("undo")
        return True

    def take(self, session: Session) -> None:
        """Carry on with another session of the same pace."""
        self.session = session
        self.hold()


def fresh_start(session: Session, seed: int) -> Session:
    """The same level from the beginning. Systems that are off stay off."""
    world = session.world
    off = [name for name in world.catalogue.systems if not world.is_on(name)]
    return Session(session.level, seed, off, session.first_score)
