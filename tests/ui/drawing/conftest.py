import arcade
import pytest

from game.art.palette import BACKGROUND
from game.art.sheet import load_sheet
from game.play.session import Session
from tests.boards import level

FRAME = 1 / 60


class Stage:
    """A session and its view, in the corner of the test window."""

    def __init__(self, window, board, size=(640, 480), reduced_motion=False, **settings):
        from game.ui.drawing.board_view import BoardView

        self.window = window
        self.session = Session(level(board, **settings))
        self.world = self.session.world
        self.view = BoardView(self.session, load_sheet(), reduced_motion)
        self.view.camera.rect = arcade.LBWH(0, 0, *size)
        self.scene.build_view()

    @property
    def scene(self):
        return self.view._sprites.scene

    def frames(self, count=1, ticking=False):
        """Run frames, and return the names of the events seen."""
        names = []
        for _ in range(count):
            if ticking and not self.view.holding:
                self.session.tick()
            names += (event.name for event in self.view.update(FRAME))
            self.scene.build_view()
        return names

    def sprite(self, tile):
        """The sprite whose tile starts so, or None."""
        return next((p for p in self.scene.sprites.values() if p.looks.tile.startswith(tile)), None)

    def picture(self):
        self.window.clear(BACKGROUND)
        self.view.draw()
        return arcade.get_image(*map(int, self.view.camera.board_rect().lbwh), components=3)


@pytest.fixture
def blank_window(window):
    arcade.set_window(window)
    window.switch_to()
    window.default_camera.use()
    window.clear(BACKGROUND)
    return window


@pytest.fixture
def stage(blank_window):
    return lambda board, **options: Stage(blank_window, board, **options)
