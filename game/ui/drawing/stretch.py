"""A board at a size between two whole zooms, with pixels that all look alike.

Drawn directly at one and a half times, every other pixel of a tile would be twice as wide as its
neighbour. So the board is drawn into a texture at a whole zoom, and that is stretched. Only a
screen pixel that lies across two of the texture's is blended, by how much of each it covers.
"""

import struct
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

import arcade
from arcade.gl import BufferDescription
from pyglet.math import Mat4

from game.art.layout import TILE
from game.ui.drawing.camera import Camera
from game.ui.drawing.painter import Area, painter

_VERTEX_SHADER = """#version 330
uniform WindowBlock { mat4 projection; mat4 view; } window;
uniform vec4 area;
uniform vec2 size;
in vec2 corner;
out vec2 texel;
void main() {
    texel = corner * size;
    gl_Position = window.projection * window.view * vec4(area.xy + corner * area.zw, 0, 1);
}"""
_FRAGMENT_SHADER = """#version 330
uniform sampler2D board;
uniform vec2 size;
uniform float zoom;
in vec2 texel;
out vec4 pixel;
void main() {
    vec2 seam = floor(texel + 0.5);
    pixel = texture(board, (seam + clamp((texel - seam) * zoom, -0.5, 0.5)) / size);
    if (pixel.a < 0.5) discard;  // The backdrop shows where the board has nothing.
    pixel.a = 1;
}"""
_SOFTWARE = ("llvmpipe", "softpipe", "software", "basic render")


def is_drawn_in_software() -> bool:
    """Then the second pass costs half a frame, which a running game cannot spare."""
    renderer = arcade.get_window().ctx.info.RENDERER.lower()
    return any(name in renderer for name in _SOFTWARE)


@contextmanager
def evenly(camera: Camera) -> Iterator[None]:
    """What the block draws through `camera` gets even pixels. At a whole zoom this does nothing."""
    if camera.is_hurried or not camera.is_stretched:
        yield
        return
    cell, board = camera.cell_size, camera.board_rect()
    small = TILE if cell < 2 * TILE else 2 * TILE
    zoom, width, height = cell / small, camera.width * small, camera.height * small
    stretcher = _stretcher(arcade.get_window(), width, height)
    painter().flush()
    painter().submit(stretcher.begin)
    try:
        with camera.posed(small, (0, height), arcade.LBWH(0, 0, width, height)):
            yield
    finally:
        painter().flush()
        painter().submit(stretcher.end, board.lbwh, zoom)


class _Stretcher:
    """A texture to draw into, and the shader that puts it on screen."""

    def __init__(self, window: arcade.Window, width: int, height: int) -> None:
        self._window, context = window, window.ctx
        edge = context.CLAMP_TO_EDGE
        self._texture = context.texture((width, height), wrap_x=edge, wrap_y=edge)
        self._target = context.framebuffer(color_attachments=[self._texture])
        self._projection = Mat4.orthogonal_projection(0, width, 0, height, -100, 100)
        self._program = context.program(
            vertex_shader=_VERTEX_SHADER, fragment_shader=_FRAGMENT_SHADER
        )
        self._program["size"] = width, height
        corners = context.buffer(data=struct.pack("8f", 0, 0, 0, 1, 1, 0, 1, 1))
        self._square = context.geometry(
            [BufferDescription(corners, "2f", ["corner"])], mode=context.TRIANGLE_STRIP
        )

    def begin(self) -> None:
        self._outer = self._window.ctx.active_framebuffer, self._window.projection
        self._target.use()
        self._target.clear(color=(0, 0, 0, 0))
        self._window.projection = self._projection

    def end(self, area: Area, zoom: float) -> None:
        screen, self._window.projection = self._outer
        screen.use()
        self._program["area"], self._program["zoom"] = area, zoom
        self._texture.use(0)
        with self._window.ctx.enabled_only():
            self._square.render(self._program)


_stretcher = lru_cache(maxsize=2)(_Stretcher)
