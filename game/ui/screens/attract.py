"""The autopilot's game behind the title menu."""

import random
from typing import TYPE_CHECKING

from game.art import palette
from game.autopilot.pilot import Autopilot
from game.session import Session
from game.ui.drawing.board_view import BoardView
from game.ui.library import ARCADE_FILE
from game.ui.screens.play.clock import Clock
from game.ui.screens.play.realtime import seed_for
from game.ui.shelf import Shelf
from game.ui.widgets.canvas import Box, Canvas

if TYPE_CHECKING:
    from game.ui.app import App


class Attract:
    def __init__(self, app: "App") -> None:
        self._app, self._clock = app, Clock()
        shelf = Shelf(ARCADE_FILE)
        shelf.read(mods=())  # A mod's mistake should show in a game, not behind the menu.
        self._mazes = shelf.levels
        self._start()

    def update(self, seconds: float) -> None:
        view, settings = self._view, self._app.settings
        view.sheet, view.reduced_motion = self._app.sheet, settings.reduced_motion
        if settings.reduced_motion:
            return
        for _ in range(0 if view.holding else self._clock.advance(seconds)):
            self._autopilot.steer()
            self.session.tick()
        view.update(seconds, self._clock.fraction)
        if self.session.world.tally.status != "playing" and not view.busy:
            view.close()
            self._start()

    def draw(self, canvas: Canvas, box: Box, behind: bool) -> None:
        """The whole maze; or, to go behind the menu, a dim close-up that fills the box."""
        view, rect = self._view, canvas.rect(box)
        if view.rect != rect:
            view.rect = rect
            view.camera.reset()
            view.camera.zoom_by(canvas.scale // 2 if behind else 0)
        view.draw()
        if behind:
            canvas.fill(box, palette.faded(palette.BACKGROUND, 0.75))

    def close(self) -> None:
        self._view.close()

    def _start(self) -> None:
        maze = random.choice(self._mazes)
        self.session = Session(maze, seed_for(maze, None))
        self._autopilot = Autopilot(self.session)
        self._view = BoardView(self.session, self._app.sheet, self._app.settings.reduced_motion)
