"""The debugger's control of time, and of the input that a step is given."""

from game.debugger.stepping import Stepper
from game.ui.input.actions import DIRECTIONS, Action
from game.ui.input.events import Press, Release
from game.ui.play.gameplay import Gameplay
from resources.rules import TICKS_PER_SECOND

_SLOWEST, _FASTEST = 1 / 16, 16
_TURNS_IN_A_LEAP = 10
_PAD_KEY = "Debugger"  # To the game, the panel's arrows are one more key.
_ACTIONS = {letter: action for action, letter in DIRECTIONS.items()} | {"w": Action.WAIT}


class TimeControls:
    """Pauses, steps and seeks. After a rewind a step redoes the recorded tick, until new input."""

    def __init__(self, game: Gameplay) -> None:
        self._game = game
        self.chosen: str | None = None  # In turns the move that waits; in real time, the pad's.
        self._steered = False
        self.stepper = Stepper(game.session)
        self.hides_idle = False  # Whether stepping goes past the calls that did nothing.

    @property
    def will_redo(self) -> bool:
        session = self._game.session
        has_future = session.world.tick < session.length
        return self._game.is_replay or (has_future and not (self.chosen or self._steered))

    def toggle_pause(self) -> None:
        self._game.timestep.paused = not self._game.timestep.paused

    def change_speed(self, factor: float) -> None:
        timestep = self._game.timestep
        timestep.speed = min(_FASTEST, max(_SLOWEST, timestep.speed * factor))

    def stop(self) -> None:
        """Keep the game from moving on. Turns stand still by themselves."""
        if self._game.is_watched or not self._game.session.world.turns:
            self._game.timestep.paused = True

    def seek(self, tick: int) -> None:
        self.stop()
        self.let_go()
        self._game.seek(tick)

    def leap(self, leaps: int) -> None:
        world = self._game.session.world
        self.seek(world.tick + leaps * (_TURNS_IN_A_LEAP if world.turns else TICKS_PER_SECOND))

    def step_back(self) -> None:
        self.seek(self._game.session.world.tick - 1)

    def step_tick(self) -> None:
        game, session = self._game, self._game.session
        self.stop()
        if session.unfinished:
            session.finish_tick()
        elif self.will_redo:
            session.advance()
        elif session.world.turns and not game.is_watched:
            self._send(self._take_move())
        else:
            game.step()

    def step_system(self) -> None:
        if self._enter_tick():
            self._game.session.step_system()

    def step_call(self) -> None:
        """To the next call, even inside a move. After the last, the tick ends."""
        if self._enter_tick():
            if later := [number for number in self._calls() if number > self.stepper.cursor]:
                self.go_to(later[0])
            else:
                self._game.session.finish_tick()

    def step_call_back(self) -> None:
        """To the call before, or from between two ticks, to the last call of the first."""
        self.stop()
        start = self._game.session.unfinished
        before = self.stepper.cursor + (start is None)
        if earlier := [number for number in self._calls() if number < before]:
            self.go_to(earlier[-1])
        else:
            self.step_back()

    def go_to(self, call: int) -> None:
        self._game.timestep.paused = True
        self.let_go()
        self.stepper.go_to(call)

    def on_game_key(self, press: Press) -> bool:
        """Paused in turns, a move is kept for the next step. Returns whether it was."""
        if self._game.is_watched:
            return False
        if not self._game.session.world.turns:
            if press.direction or press.letter:
                self.let_go()
                self._steered = True
            return False
        letter = press.direction or ("w" if press.means(Action.WAIT) else press.letter)
        if letter and self._game.timestep.paused:
            self.chosen = letter
            return True
        return False

    def choose(self, letter: str) -> None:
        """A click on the pad. In real time it holds the direction until another, or "w"."""
        if not self._game.session.world.turns and letter not in _ACTIONS:
            self._steered = True
            self._send(letter)
        elif not self._game.session.world.turns:
            self.chosen = None if letter in ("w", self.chosen) else letter
            self._steered = True
            self._hold_pad()
        elif self._game.timestep.paused:
            self.chosen = letter
        else:
            self._send(letter)

    def update(self) -> None:
        """Once unpaused, turns carry on from where stepping left them."""
        if self._game.session.world.turns and not self._game.timestep.paused:
            self._game.session.finish_tick()
            if self.chosen:
                self._send(self._take_move())

    def let_go(self) -> None:
        self.chosen, self._steered = None, False
        self._hold_pad()

    def _enter_tick(self) -> bool:
        """Begin a tick unless one is under way. Returns whether one is now."""
        session = self._game.session
        self._game.timestep.paused = True
        if session.unfinished:
            return True
        if self.will_redo:
            self.stepper.begin(redo=True)
        elif self._game.controller.is_bot:
            if letter := self._game.controller.ask_bot():
                self.stepper.begin(letter)
        elif session.world.turns:
            self.stepper.begin(self._take_move())
        else:
            self._hold_pad()
            self.stepper.begin()
        return session.unfinished is not None

    def _calls(self) -> list[int]:
        entries = log.entries if (log := self.stepper.log) else []
        return [n for n, entry in enumerate(entries) if not (self.hides_idle and entry.is_idle)]

    def _take_move(self) -> str:
        letter, self.chosen = self.chosen or "w", None
        return letter

    def _hold_pad(self) -> None:
        if self.chosen:
            self._send(self.chosen)
        else:
            self._game.controller.handle(Release(_PAD_KEY))

    def _send(self, letter: str) -> None:
        if letter in _ACTIONS:
            self._game.controller.handle(Press(_PAD_KEY, frozenset([_ACTIONS[letter]])))
        else:
            self._game.controller.handle(Press(_PAD_KEY, letter=letter))
