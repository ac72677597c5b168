"""The autopilot's game behind the title menu."""

import random
from collections.abc import Generator

from game.art import palette
from game.autopilot.pilot import Autopilot
from game.levels.load import RUSH_FILE
from game.play.session import Session
from game.ui.drawing.board_view import BoardView
from game.ui.drawing.stretch import is_drawn_in_software
from game.ui.play.realtime import seed_for
from game.ui.play.timestep import Timestep
from game.ui.shell.level_file import LevelFile
from game.ui.shell.services import Services
from game.ui.widgets.canvas import Box, Canvas

_FADE_SECONDS = 0.5


class AttractMode:
    """A demo in which the autopilot plays one of Rush's mazes after another."""

    session: Session

    def __init__(self, services: Services) -> None:
        self._services, self._timestep = services, Timestep()
        self._file = LevelFile(RUSH_FILE)
        self._view: BoardView | None = None
        self._opacity = 0.0
        self._preparation = self._prepare()

    def update(self, seconds: float, is_watched: bool = True) -> None:
        view, settings = self._view, self._services.settings
        if view is None:
            next(self._preparation, None)
            return
        sheet = self._services.preferences.sheet_for(self.session.level)
        view.configure(sheet, settings.reduced_motion)
        if settings.reduced_motion:
            self._opacity = 1
            return
        fade = seconds / _FADE_SECONDS
        self._opacity = max(0, min(1, self._opacity + (fade if is_watched else -fade)))
        if not self._opacity:
            return
        for _ in range(0 if view.holding else self._timestep.advance(seconds)):
            self._autopilot.steer()
            self.session.tick()
        view.update(seconds, self._timestep.fraction)
        self._timestep.stop(view.take_stop())
        if self.session.world.tally.status != "playing" and not view.busy:
            view.close()
            self._view, self._preparation = None, self._prepare()

    def draw(self, canvas: Canvas, box: Box, behind: bool) -> None:
        """The whole maze; or, to go behind the menu, a dim close-up that fills the box."""
        view, rect = self._view, canvas.rect(box)
        if view is None:
            return
        if view.camera.rect != rect:
            view.camera.rect = rect
            view.camera.reset()
            view.camera.zoom_by(canvas.scale // 2 if behind else 0)
        view.camera.is_hurried = is_drawn_in_software()
        view.draw()
        veil = max(0.75 if behind else 0, 1 - self._opacity)
        if veil > 0:
            canvas.fill(box, palette.faded(palette.BACKGROUND, veil))

    def close(self) -> None:
        self._preparation.close()
        if self._view:
            self._view.close()

    def _prepare(self) -> Generator[None, None, None]:
        """A step to a frame, as all of it at once would make the menu stutter."""
        self._file.read(mods=())  # A mod's mistake should show in a game, not behind the menu.
        yield
        maze = random.choice(self._file.levels)
        self.session = Session(maze, seed_for(maze, None))
        yield
        self._autopilot = Autopilot(self.session)
        yield
        sheet = self._services.preferences.sheet_for(maze)
        yield
        view = BoardView(self.session, sheet, self._services.settings.reduced_motion)
        yield
        self._view, self._opacity = view, 0
