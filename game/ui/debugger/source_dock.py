"""Where the source pane goes: under the board, at a scale of its own."""

import arcade

from game.ui.debugger.frame_cache import FrameCache
from game.ui.debugger.source_pane import SourcePane
from game.ui.drawing.display_list import DisplayList
from game.ui.drawing.painter import painter
from game.ui.input.events import Pointer
from game.ui.play.gameplay import Gameplay
from game.ui.widgets.canvas import Box, Canvas

_SHARE = 0.44  # Of the window's height.
_WHOLE_LINES = 480  # With less room than this, lines of 100 characters need smaller text.


class SourceDock:
    """Takes the pane's room from the game, and passes it the mouse and its turn to draw."""

    def __init__(self, game: Gameplay) -> None:
        self.pane = SourcePane(game)
        self._canvas, self._box = game.services.canvas, Box()
        self._laid_out_for: object = None
        self._cache, self._picture = FrameCache(), DisplayList()
        self._is_grabbed = False

    def take_from(self, canvas: Canvas, room: Box) -> Box:
        """Returns what is left of the room."""
        if not self.pane.is_open:
            return room
        own, rest = room.split_bottom(int(room.height * _SHARE))
        if (wanted := (canvas, own, self.pane.is_large)) != self._laid_out_for:
            self._laid_out_for = wanted
            scale = canvas.scale if own.width >= _WHOLE_LINES else canvas.dense().scale
            width, height = arcade.get_window().get_framebuffer_size()
            self._canvas = Canvas(width, height, scale + self.pane.is_large)
            self._box = self._canvas.box_of(canvas.rect(own))
        return rest

    def on_pointer(self, pointer: Pointer) -> bool:
        pointer = self._canvas.locate(pointer)
        is_over = self.pane.is_open and self._box.contains(pointer.x, pointer.y)
        if pointer.kind == "down":
            self._is_grabbed = is_over
        if is_ours := self._is_grabbed if pointer.kind in ("drag", "up") else is_over:
            self.pane.handle(pointer)
        return is_ours

    def draw(self, focused: bool, is_due: bool) -> None:
        """Like the panel, it is drawn afresh only when that `is_due`."""
        if not (self.pane.is_open and self._box.width):
            self.pane.box = Box()
            return
        if is_due or self.pane.box != self._box:
            with painter().recording() as self._picture:
                self.pane.draw(self._canvas, self._box, focused)
        painter().submit(self._cache.show, self._canvas.rect(self._box), self._picture)

    def close(self) -> None:
        self._cache.close()
