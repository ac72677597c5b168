"""Watching a bot play."""

from collections.abc import Iterator
from contextlib import contextmanager
from time import perf_counter

from game.art import palette
from game.art.palette import Colour
from game.bot import Bot, BotError
from game.formats.text import plain_line
from game.play.recording import record
from game.play.session import Session
from game.ui.input.actions import Action
from game.ui.input.events import Press
from game.ui.play.controller import Controller, KeyHint, fresh_start
from game.ui.play.realtime import seed_for
from game.ui.play.reloading import Reloader
from game.ui.play.screen import PlayScreen
from game.ui.play.stats import NO_RECORDS, Stat
from game.ui.play.timestep import Timestep
from game.ui.shell.destinations import Playtest, WatchBot
from game.ui.shell.level_file import stamps_of
from game.ui.shell.screen import Navigator
from game.ui.shell.services import Services
from resources.errors import InputError
from resources.rules import TICKS_PER_SECOND

_MOVES_A_SECOND = 5
_SLOWEST, _FASTEST = 0.25, 32.0
_THINKING_IN_A_FRAME = 0.03  # Seconds. A slower bot slows the game, and not the keys.


class BotController(Controller):
    """Asks a bot for each tick. After a rewind it is asked again from there."""

    is_bot = True

    def __init__(self, session: Session, timestep: Timestep, bot: Bot) -> None:
        super().__init__(session, timestep)
        self.bot = bot
        self.problem = ""  # Why the bot last stopped.
        self.failure: BotError | None = None
        session.assisted = True

    @property
    def is_running(self) -> bool:
        return self.playing

    @property
    def message(self) -> str:
        state = "⏸" if self.timestep.paused else "▶"
        speed = f"×{self.timestep.speed:g}"  # noqa: RUF001
        return f"{state} {self.bot.path.name} {speed}" if self.playing else ""

    def key_hints(self) -> list[KeyHint]:
        return [
            (Action.WAIT, "Play" if self.timestep.paused else "Pause"),
            (Action.LEFT, "Back"),
            (Action.RIGHT, "Step"),
            (Action.RESTART, "Restart"),
            (Action.UP, "Faster"),
            (Action.DOWN, "Slower"),
        ]

    def on_press(self, press: Press) -> bool:
        timestep, world = self.timestep, self.session.world
        if press.means(Action.WAIT, Action.PAUSE, Action.CONFIRM):
            timestep.paused ^= not press.repeat
        elif press.means(Action.UP, Action.DOWN):
            speed = timestep.speed * (2 if press.means(Action.UP) else 0.5)
            timestep.speed = min(_FASTEST, max(_SLOWEST, speed))
        elif press.means(Action.LEFT, Action.UNDO):
            timestep.paused = True
            self.seek(world.tick - (1 if world.turns else TICKS_PER_SECOND))
        elif press.means(Action.RIGHT, Action.REDO):
            timestep.paused = True
            self.step()
        elif press.means(Action.RESTART):
            self.take(fresh_start(self.session, self.session.seed))
            self.reload()
        else:
            return False
        return True

    def update(self, seconds: float) -> None:
        rate = _MOVES_A_SECOND if self.session.world.turns else TICKS_PER_SECOND
        until = perf_counter() + _THINKING_IN_A_FRAME
        for _ in range(self.timestep.advance(seconds, rate) if self.playing else 0):
            self.step()
            if self.timestep.paused or perf_counter() > until:
                break

    def step(self) -> None:
        if self.session.unfinished:
            self.session.finish_tick()
        elif self.playing:
            with self._watching():
                self.bot.step(self.session)

    def ask_bot(self) -> str | None:
        if self.playing:
            with self._watching():
                return self.bot.decide(self.session)
        return None

    def take(self, session: Session) -> None:
        session.assisted = True
        super().take(session)

    def reload(self) -> None:
        """Run the bot's file afresh. If that fails, the last good version stays."""
        with self._watching():
            self.bot = Bot(self.bot.path, self.bot.seconds)

    @contextmanager
    def _watching(self) -> Iterator[None]:
        try:
            yield
            self.problem = ""
        except BotError as error:
            self.problem, self.timestep.paused = str(error), True
            self.failure = error if error.__cause__ else None


class BotScreen(PlayScreen):
    """A bot's game, which stores nothing. Saving the bot or the level reloads it at that tick."""

    movement_hint = "", ""

    def __init__(self, nav: Navigator, services: Services, to: WatchBot) -> None:
        self.services, self._file, self._first_bot = services, to.file, to.bot
        level, options = to.file.levels[to.index], services.library.options
        super().__init__(
            nav, services, Session(level, seed_for(level, options.seed), options.disabled)
        )
        self._reloader = Reloader(self.game, to.file, self._carry_over)
        self._stamps = stamps_of([to.bot.path])
        self._shown = ""

    def controller_for(self, session: Session) -> Controller:
        self._controller = BotController(session, self.timestep, self._first_bot)
        return self._controller

    def title(self) -> str:
        return f"Bot: {super().title()}"

    def stats(self) -> list[Stat]:
        return [*super().stats(), NO_RECORDS]

    def message(self) -> tuple[str, Colour]:
        text = self._controller.message
        return (text, palette.INFO) if text else super().message()

    def key_hints(self) -> list[KeyHint]:
        own = self._controller.key_hints()
        others: list[KeyHint] = [(Action.DEBUGGER, "Systems"), (Action.RESCUE, "Take over")]
        return [(Action.BACK, "Leave"), *own[:4], *others, *own[4:]]

    def on_press(self, press: Press) -> bool:
        if press.means(Action.RESCUE):
            self.nav.replace(Playtest(self.session))
            self.services.toast("You have the controls. This game earns no record.")
            return True
        return super().on_press(press)

    def update(self, seconds: float) -> None:
        controller = self._controller
        self._reloader.update(seconds)
        if (stamps := stamps_of(self._stamps)) != self._stamps:
            self._stamps = stamps
            controller.reload()
            if not controller.problem:
                self.services.toast(f"Reloaded {controller.bot.path.name}", palette.GOOD)
        super().update(seconds)
        if controller.problem != self._shown:
            self._shown = controller.problem
            advice = "\nThe game is paused. Saving the bot reloads it."
            self.game.problem = self._shown and plain_line(self._shown) + advice
            self.game.failure = controller.failure

    def turn_level(self, step: int) -> bool:
        index = self.session.level.number - 1
        if (place := self.services.library.neighbour(self._file, index, step)) is None:
            raise InputError(f"This is the {'last' if step > 0 else 'first'} level.")
        self.nav.replace(WatchBot(*place, self._controller.bot))
        return True

    def open_menu(self) -> None:
        self.leave()

    def lost_focus(self) -> None:
        """The bot plays on while its author is in an editor."""

    def _carry_over(self, index: int) -> None:
        level, old = self._file.levels[index], self.session
        is_same_pace = level.pace == old.level.pace
        self.game.take(record(old).replay(level, lenient=True) if is_same_pace else Session(level))
