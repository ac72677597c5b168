"""Watching a solution or a recording."""

from game.ui.input.actions import Action
from game.ui.input.events import Press
from game.ui.play.controller import Controller, KeyHint
from resources.rules import TICKS_PER_SECOND

_MOVES_A_SECOND = 5
_SLOWEST, _FASTEST = 0.25, 32.0


class PlaybackController(Controller):
    """Plays a session's recorded ticks, with keys to pause, step and change speed."""

    @property
    def finished(self) -> bool:
        return self.session.world.tick >= self.session.length

    @property
    def message(self) -> str:
        state = "■ End" if self.finished else "⏸ Paused" if self.timestep.paused else "▶ Playing"
        place = f"{self.session.world.tick} / {self.session.length}"
        return f"{state}   {place}   speed ×{self.timestep.speed:g}"  # noqa: RUF001

    @property
    def is_running(self) -> bool:
        return not self.finished

    def key_hints(self) -> list[KeyHint]:
        return [
            (Action.WAIT, "Play" if self.timestep.paused or self.finished else "Pause"),
            (Action.UP, "Faster"),
            (Action.DOWN, "Slower"),
            (Action.LEFT, "Back"),
            (Action.RIGHT, "Step"),
            (Action.RESTART, "Start"),
        ]

    def on_press(self, press: Press) -> bool:
        timestep, world = self.timestep, self.session.world
        stride = 1 if world.turns else TICKS_PER_SECOND
        if press.means(Action.WAIT, Action.PAUSE, Action.CONFIRM):
            if not press.repeat:
                timestep.paused = not timestep.paused and not self.finished
                self.seek(0 if self.finished else world.tick)
        elif press.means(Action.UP, Action.DOWN):
            speed = timestep.speed * (2 if press.means(Action.UP) else 0.5)
            timestep.speed = min(_FASTEST, max(_SLOWEST, speed))
        elif self.leap(press):
            timestep.paused = True
        elif press.means(Action.LEFT, Action.UNDO):
            timestep.paused = True
            self.seek(world.tick - stride)
        elif press.means(Action.RIGHT, Action.REDO):
            timestep.paused = True
            self.seek(world.tick + stride - 1)
            self.step()
        elif press.means(Action.RESTART):
            self.seek(0)
        else:
            return False
        return True

    def update(self, seconds: float) -> None:
        rate = _MOVES_A_SECOND if self.session.world.turns else TICKS_PER_SECOND
        for _ in range(0 if self.finished else self.timestep.advance(seconds, rate)):
            if not self.timestep.paused:  # By a breakpoint.
                self.step()

    def step(self) -> None:
        self.session.advance()
