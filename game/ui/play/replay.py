"""The screen that plays a solution or a recording back."""

from typing import TYPE_CHECKING

from game.art import palette
from game.art.palette import Colour
from game.levels.level import Level
from game.play.recording import Recording
from game.play.session import Session
from game.ui.input.actions import Action
from game.ui.input.events import Press
from game.ui.play.controller import Controller, KeyHint
from game.ui.play.playback import PlaybackController
from game.ui.play.playtest import PlaytestScreen
from game.ui.play.reloading import Reloader
from game.ui.play.screen import PlayScreen
from game.ui.shell.level_file import LevelFile

if TYPE_CHECKING:
    from game.ui.shell.app import App


class ReplayScreen(PlayScreen):
    def __init__(self, app: "App", file: LevelFile, level: Level, recording: Recording) -> None:
        session = recording.replay(level)
        if discrepancy := recording.discrepancy(session):
            app.toast(f"This replay differs: {discrepancy}", palette.WARNING)
        session.seek(0)
        super().__init__(app, session)
        self._file, self._recording = file, recording
        self._reloader = Reloader(self, file, self._carry_over)

    def controller_for(self, session: Session) -> Controller:
        return PlaybackController(session, self.timestep)

    def title(self) -> str:
        return f"Replay: {super().title()}"

    def message(self) -> tuple[str, Colour]:
        return self.controller.message, palette.INFO

    def movement_hint(self) -> tuple[str, str]:
        return "", ""

    def key_hints(self) -> list[KeyHint]:
        playback = self.controller.key_hints()
        return [
            (Action.BACK, "Leave"),
            *playback[:3],
            (Action.RESCUE, "Take over"),
            *playback[3:],
            (Action.DEBUGGER, "Systems"),
        ]

    def can_unpause(self) -> bool:
        return True

    def on_press(self, press: Press) -> bool:
        if press.means(Action.RESCUE):
            self.app.replace(PlaytestScreen(self.app, self.session))
            self.app.toast("You have the controls. This game earns no record.")
            return True
        return super().on_press(press)

    def update(self, seconds: float) -> None:
        self._reloader.update(seconds)
        super().update(seconds)

    def open_menu(self) -> None:
        self.leave()

    def lost_focus(self) -> None:
        self.timestep.paused = self.timestep.paused or self.panel is None

    def _carry_over(self, index: int) -> None:
        """Show the same moment of the same inputs on the level as it is now."""
        session = self._recording.replay(self._file.levels[index], lenient=True)
        session.seek(self.session.world.tick)
        with self.guard():
            self.controller.take(session)
