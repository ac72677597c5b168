"""A copy of part of the window, which is much cheaper to show again than to draw again.

The copy is laid out as a window is, top row first and blue first, and is made with no scissor.
A software renderer then copies memory, where it would otherwise shade every pixel.
"""

from typing import Any

import arcade
from pyglet import gl

from game.ui.drawing.display_list import DisplayList


class FrameCache:
    """An off-screen framebuffer that holds a copy of a rectangle of the window."""

    def __init__(self) -> None:
        self._context = arcade.get_window().ctx
        self._copy: Any = None  # A framebuffer. Its GL name is not in Arcade's declared type.
        self._area: arcade.Rect | None = None  # In the window's pixels.
        self._picture: DisplayList | None = None

    def show(self, area: arcade.Rect, picture: DisplayList) -> None:
        """Draw a picture that covers `area`, from the copy if that holds it."""
        if (area, picture) == (self._area, self._picture):
            self._blit(area, to_window=True)
        else:
            picture.draw()
            self._take(area)
            self._picture = picture

    def _take(self, area: arcade.Rect) -> None:
        if area != self._area:
            size = int(area.width), int(area.height)
            texture = self._context.texture(size)
            texture.use(0)
            gl.glTexImage2D(
                gl.GL_TEXTURE_2D, 0, gl.GL_RGBA, *size, 0, gl.GL_BGRA, gl.GL_UNSIGNED_BYTE, None
            )
            self._copy = self._context.framebuffer(color_attachments=[texture])
        self._area = area
        self._blit(area, to_window=False)

    def close(self) -> None:
        """Arcade frees what nothing refers to."""
        self._copy = self._area = self._picture = None

    def _blit(self, area: arcade.Rect, to_window: bool) -> None:
        """Arcade's own `copy_framebuffer` takes only whole framebuffers of one size."""
        window: Any = self._context.screen
        left, bottom, width, height = map(int, area.lbwh)
        ends = [
            (window.glo, (left, bottom, left + width, bottom + height)),
            (self._copy.glo, (0, height, width, 0)),
        ]
        (source, corners), (target, new_corners) = ends[::-1] if to_window else ends
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, source)
        gl.glBindFramebuffer(gl.GL_DRAW_FRAMEBUFFER, target)
        gl.glDisable(gl.GL_SCISSOR_TEST)
        gl.glBlitFramebuffer(*corners, *new_corners, gl.GL_COLOR_BUFFER_BIT, gl.GL_NEAREST)
        gl.glEnable(gl.GL_SCISSOR_TEST)
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, window.glo)
