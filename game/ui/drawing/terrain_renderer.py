"""Draws a board's floor and walls, a chunk to a texture.

Terrain covers most of the window. Software OpenGL fills it about twice as fast without a sprite's
blending, and pays dearly for each small sprite.
"""

import struct

import arcade
from arcade.gl import BufferDescription, Texture2D
from PIL import Image

from game.art.layout import TILE
from game.art.palette import BACKGROUND
from game.art.sheet import Sheet
from game.art.terrain import Terrain

CHUNK = 16  # Cells along a side. Building one must fit in a frame.
Place = tuple[int, int]  # A chunk's column and row.

_SIDE = CHUNK * TILE
_VERTEX_SHADER = f"""#version 330
uniform WindowBlock {{ mat4 projection; mat4 view; }} window;
uniform vec2 place;
in vec2 corner;
out vec2 uv;
void main() {{
    uv = corner;
    vec2 point = (place + corner) * vec2({_SIDE}, -{_SIDE});
    gl_Position = window.projection * window.view * vec4(point, 0, 1);
}}"""
_FRAGMENT_SHADER = f"""#version 330
#define HAS_BACKDROP 0
uniform sampler2D chunk;
uniform float brightness;
in vec2 uv;
out vec4 pixel;
void main() {{
    vec4 ground = texture(chunk, uv);
#if HAS_BACKDROP
    if (ground.a == 0) discard;
#endif
    pixel = vec4(mix(vec3{BACKGROUND[:3]} / 255.0, ground.rgb * brightness, ground.a), 1);
}}"""


class TerrainRenderer:
    """A texture for each built chunk, and the shader that draws them."""

    def __init__(self, terrain: Terrain, sheet: Sheet) -> None:
        self._terrain = terrain
        self._sheet = sheet
        self._textures: dict[Place, Texture2D] = {}
        self._context = context = arcade.get_window().ctx
        self._program = context.program(
            vertex_shader=_VERTEX_SHADER,
            fragment_shader=_FRAGMENT_SHADER,
            defines={"HAS_BACKDROP": "1" if sheet.theme else "0"},
        )
        corners = context.buffer(data=struct.pack("8f", 0, 0, 0, 1, 1, 0, 1, 1))
        self._square = context.geometry(
            [BufferDescription(corners, "2f", ["corner"])], mode=context.TRIANGLE_STRIP
        )

    def paint(self, place: Place) -> None:
        context, image = self._context, Image.new("RGBA", (_SIDE, _SIDE))
        self._terrain.paint(self._sheet, image, place[0] * CHUNK, place[1] * CHUNK)
        if place not in self._textures:
            self._textures[place] = context.texture(
                image.size,
                filter=(context.NEAREST, context.NEAREST),
                wrap_x=context.CLAMP_TO_EDGE,
                wrap_y=context.CLAMP_TO_EDGE,
            )
        self._textures[place].write(image.tobytes())

    def drop(self, place: Place) -> None:
        del self._textures[place]

    def draw(self, places: list[Place], flash: float) -> None:
        self._program["brightness"] = 1 + 2 * flash
        with self._context.enabled_only():
            for place in places:
                self._program["place"] = place
                self._textures[place].use(0)
                self._square.render(self._program)
