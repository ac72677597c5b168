"""Draws a world's backdrop behind its board.

Under software OpenGL a picture the size of the window would take half a frame. So the sky is the
colour that the window is cleared to, and only those squares of scenery are drawn, unblended, that
are neither bare sky nor behind the board.
"""

import math
import re
import struct
from collections.abc import Iterator

import arcade
from arcade.gl import BufferDescription
from PIL import Image
from pyglet import gl

from game.art.palette import Colour
from game.art.terrain import Terrain
from game.art.themes import HANGING, Theme
from game.ui.drawing.camera import Camera
from game.ui.drawing.painter import painter

_SQUARE = 16  # Art pixels.
_ROWS_IN_VIEW = 300  # Of art pixels, roughly, whatever the window's height.
_CORNERS = ((0, 0), (0, 1), (1, 1), (0, 0), (1, 1), (1, 0))
_VERTEX = struct.Struct("4f")
_VERTEX_SHADER = """#version 330
uniform WindowBlock { mat4 projection; mat4 view; } window;
in vec2 place; in vec2 texel;
out vec2 uv;
void main() {
    uv = texel;
    gl_Position = window.projection * window.view * vec4(place, 0, 1);
}"""
_FRAGMENT_SHADER = """#version 330
uniform sampler2D scenery;
in vec2 uv;
out vec4 pixel;
void main() { pixel = texture(scenery, uv); }"""


def clear_window(colour: Colour) -> None:
    """Arcade also clears the unused depth buffer, which in software costs as much as a backdrop."""
    arcade.get_window().ctx.active_framebuffer.scissor = None
    gl.glClearColor(*(part / 255 for part in colour))
    gl.glClear(gl.GL_COLOR_BUFFER_BIT)


class Backdrop:
    """A theme's sky over the whole window, and its scenery at the top and foot of the view."""

    def __init__(self, theme: Theme, terrain: Terrain, camera: Camera) -> None:
        self._sky, self._terrain, self._camera = theme.sky, terrain, camera
        scenery = theme.scenery
        self._width, self._height = scenery.size
        bare = Image.new("RGBA", (_SQUARE, _SQUARE), theme.sky).tobytes()
        self._squares = {
            (x, y)
            for y in range(0, self._height, _SQUARE)
            for x in range(0, self._width, _SQUARE)
            if scenery.crop((x, y, x + _SQUARE, y + _SQUARE)).tobytes() != bare
        }
        self._context = context = arcade.get_window().ctx
        self._texture = context.texture(
            scenery.size,
            data=scenery.tobytes(),
            filter=(context.NEAREST, context.NEAREST),
        )
        self._program = context.program(
            vertex_shader=_VERTEX_SHADER, fragment_shader=_FRAGMENT_SHADER
        )
        self._buffer = context.buffer(reserve=_VERTEX.size)
        self._geometry = context.geometry(
            [BufferDescription(self._buffer, "2f 2f", ["place", "texel"])], mode=context.TRIANGLES
        )
        self._laid_out_for: object = None
        self._vertices = self._written = b""

    def draw(self) -> None:
        """This clears the window, so it comes first."""
        camera, size = self._camera, arcade.get_window().get_size()
        if (view := (size, camera.rect, camera.corner, camera.cell_size)) != self._laid_out_for:
            self._laid_out_for, self._vertices = view, b"".join(self._lay_out(*size))
        painter().submit(self._render, self._vertices)

    def _lay_out(self, width: int, height: int) -> Iterator[bytes]:
        scale, rect = max(1, round(height / _ROWS_IN_VIEW)), self._camera.rect
        side, columns = _SQUARE * scale, self._width // _SQUARE
        for y in range(0, self._height, _SQUARE):
            top = round(rect.top if y < HANGING else rect.bottom + self._height * scale) - y * scale
            shown = (
                (column % columns * _SQUARE, y) in self._squares
                and not self._is_hidden(column * side, top, side)
                for column in range(math.ceil(width / side))
            )
            for run in re.finditer(b"\1+", bytes(shown)):  # Triangles cost too.
                for end, down in _CORNERS:
                    column = run.span()[end]
                    texel = column / columns, (y + down * _SQUARE) / self._height
                    yield _VERTEX.pack(column * side, top - down * side, *texel)

    def _is_hidden(self, left: float, top: float, side: float) -> bool:
        camera = self._camera
        if left < camera.rect.left or left + side > camera.rect.right:
            return False
        corners = (*camera.board_point(left, top), *camera.board_point(left + side, top - side))
        return self._terrain.is_opaque(*(math.floor(each + 0.5) for each in corners))

    def _render(self, vertices: bytes) -> None:
        clear_window(self._sky)
        if not vertices:
            return
        if vertices is not self._written:
            self._buffer.orphan(len(vertices))
            self._buffer.write(vertices)
            self._written = vertices
        self._texture.use(0)
        with self._context.enabled_only():
            self._geometry.render(self._program, vertices=len(vertices) // _VERTEX.size)
