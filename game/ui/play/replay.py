"""The screen that plays a solution or a recording back."""

from game.art import palette
from game.art.palette import Colour
from game.play.session import Session
from game.ui.input.actions import Action
from game.ui.input.events import Press
from game.ui.play.controller import Controller, KeyHint
from game.ui.play.playback import PlaybackController
from game.ui.play.reloading import Reloader
from game.ui.play.screen import PlayScreen
from game.ui.shell.destinations import Playtest, Replay
from game.ui.shell.screen import Navigator
from game.ui.shell.services import Services
from resources.rules import TICKS_PER_SECOND

_LONGEST_CHECKED_FIRST = 30 * TICKS_PER_SECOND


class ReplayScreen(PlayScreen):
    """Plays a recording, from any point of which the player can take over."""

    movement_hint = "", ""

    def __init__(self, nav: Navigator, services: Services, to: Replay) -> None:
        self.services, self._file, self._recording = services, to.file, to.recording
        # To play a long game through first would keep the player waiting for seconds.
        is_long = to.level.pace == "realtime" and to.recording.ticks > _LONGEST_CHECKED_FIRST
        self._is_unchecked = is_long and not to.recording.changes
        if self._is_unchecked:
            session = to.recording.cued(to.level)
        else:
            self._check(session := to.recording.replay(to.level))
            session.seek(0)
        super().__init__(nav, services, session)
        self._reloader = Reloader(self.game, to.file, self._carry_over)

    def controller_for(self, session: Session) -> Controller:
        return PlaybackController(session, self.timestep)

    def title(self) -> str:
        return f"Replay: {super().title()}"

    def message(self) -> tuple[str, Colour]:
        return self.game.controller.message, palette.INFO

    def key_hints(self) -> list[KeyHint]:
        playback = self.game.controller.key_hints()
        playback.insert(3, (Action.RESCUE, "Take over"))
        return [(Action.BACK, "Leave"), *playback, (Action.DEBUGGER, "Systems")]

    def on_press(self, press: Press) -> bool:
        if press.means(Action.RESCUE):
            self.nav.replace(Playtest(self.session))
            self.services.toast("You have the controls. This game earns no record.")
            return True
        return super().on_press(press)

    def update(self, seconds: float) -> None:
        self._reloader.update(seconds)
        super().update(seconds)
        if self._is_unchecked and self.session.world.tick == self.session.length:
            self._check(self.session)

    def turn_level(self, step: int) -> bool:
        return self.hand_level_back(step)

    def open_menu(self) -> None:
        self.leave()

    def lost_focus(self) -> None:
        self.timestep.paused |= self.panel is None

    def _check(self, session: Session) -> None:
        self._is_unchecked = False
        if discrepancy := self._recording.discrepancy(session):
            self.services.warn(f"This replay differs: {discrepancy}")

    def _carry_over(self, index: int) -> None:
        """Show the same moment of the same inputs on the level as it is now."""
        session = self._recording.replay(self._file.levels[index], lenient=True)
        session.seek(self.session.world.tick)
        self.game.take(session)
