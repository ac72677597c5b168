"""Text, boxes, lines and pictures, gathered through a frame and drawn in one call.

Under software OpenGL a draw call costs as much as hundreds of letters, and a texture for each
label would leak as its text changed. So callers just say each frame what they want to see.
Everything that reaches the screen goes through `Painter.submit`, so that the window can record a
frame first, and leave it undrawn if it is the same as the last.
"""

import math
import struct
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Literal
from weakref import WeakKeyDictionary

import arcade
from arcade.gl import BufferDescription
from PIL import Image

from game.art import font
from game.art.palette import INK, TEXT, WHITE, Colour
from game.ui.drawing.display_list import DisplayList

Align = Literal["left", "center", "right"]
Area = tuple[float, float, float, float]  # Left, bottom, width and height.
Region = tuple[int, int, int, int]  # Left, top, right and bottom, in the texture's pixels.

_SIDE = 2048  # Of the atlas, in pixels.
_VERTEX_SHADER = f"""#version 330
uniform WindowBlock {{ mat4 projection; mat4 view; }} window;
in vec2 place; in vec2 texel; in vec4 colour;
out vec2 uv; flat out vec4 tint;
void main() {{
    gl_Position = window.projection * window.view * vec4(place, 0, 1);
    uv = texel / {_SIDE}.0;
    tint = colour;
}}"""
_FRAGMENT_SHADER = """#version 330
uniform sampler2D atlas;
in vec2 uv; flat in vec4 tint;
out vec4 pixel;
void main() { pixel = texture(atlas, uv) * tint; }"""
_QUAD = struct.Struct("4f4s" * 6)
_BLANK = Image.new("RGBA", (3, 3), WHITE)
_PAST_ANY_SCREEN = 8192
_painters: WeakKeyDictionary[arcade.Window, "Painter"] = WeakKeyDictionary()


class AtlasFullError(Exception):
    """There is no room for another picture until the atlas is cleared."""


class Atlas:
    """A shelf-packed texture atlas. It never grows: when full, its owner clears it."""

    def __init__(self, context: arcade.ArcadeContext, submit: Callable[..., None]) -> None:
        self._submit = submit  # So that what was asked for before a `clear` is drawn before it.
        self.texture = context.texture((_SIDE, _SIDE), filter=(context.NEAREST, context.NEAREST))
        self.clear()

    def clear(self) -> None:
        self.regions: dict[Hashable, Region] = {}
        self._held: list[Image.Image] = []  # A key may be an `id`, which must not be reused.
        self._x = self._y = self._shelf_height = 0

    def add(self, key: Hashable, picture: Image.Image) -> Region:
        width, height = min(picture.width, _SIDE - 2), min(picture.height, _SIDE // 2)
        if self._x + width + 2 > _SIDE:
            self._x, self._y, self._shelf_height = 0, self._y + self._shelf_height, 0
        if self._y + height + 2 > _SIDE:
            raise AtlasFullError
        # A clear margin keeps neighbours from bleeding in.
        padded = picture.convert("RGBA").crop((-1, -1, width + 1, height + 1))
        self._submit(self.texture.write, padded.tobytes(), 0, (self._x, self._y, *padded.size))
        left, top = self._x + 1, self._y + 1
        self._x += padded.width
        self._shelf_height = max(self._shelf_height, padded.height)
        self._held.append(picture)
        self.regions[key] = (left, top, left + width, top + height)
        return self.regions[key]


def painter() -> "Painter":
    """The current window's painter."""
    window = arcade.get_window()
    return _painters.get(window) or _painters.setdefault(window, Painter(window.ctx))


class Painter:
    """A batch renderer. It draws in call order, in the units of the camera active at `flush`."""

    def __init__(self, context: arcade.ArcadeContext) -> None:
        self._context = context
        self._atlas = Atlas(context, self.submit)
        self._program = context.program(
            vertex_shader=_VERTEX_SHADER, fragment_shader=_FRAGMENT_SHADER
        )
        self._buffer = context.buffer(reserve=_QUAD.size, usage="stream")
        self._geometry = context.geometry(
            [BufferDescription(self._buffer, "2f 2f 4f1", ["place", "texel", "colour"])],
            mode=context.TRIANGLES,
        )
        self._pending: list[bytes] = []
        self._flushes = 0
        self._clip: Region | None = None  # Left, bottom, width and height.
        self._recording: DisplayList | None = None
        self._drawings: dict[str, tuple[object, bytes]] = {}
        self._line_of_text = lru_cache(maxsize=1024)(self._lay_out)
        self._boxes = lru_cache(maxsize=2048)(self._filled)

    def text(
        self,
        text: str,
        x: float,
        y: float,
        colour: Colour = TEXT,
        scale: float = 2,
        align: Align = "left",
        shadow: bool = False,
    ) -> float:
        """Draw one line with its bottom at `y`, and return its width."""
        width = font.width(text) * scale
        left = round(x - {"left": 0, "center": width / 2, "right": width}[align])
        if shadow:
            self.text(text, left + scale, y - scale, (*INK[:3], colour[3]), scale)
        self._add(self._line_of_text, text, left, round(y), colour, scale)
        return width

    def rect(self, left: float, bottom: float, width: float, height: float, colour: Colour) -> None:
        self._add(self._boxes, ((left, bottom, width, height),), colour)

    def rects(self, areas: tuple[Area, ...], colour: Colour) -> None:
        """A shape made of a few rectangles. Drawn again, it costs about as much as one of them."""
        self._add(self._boxes, areas, colour)

    def specks(self, places: list[tuple[float, float]], side: float, colour: Colour) -> None:
        """Squares that move every frame, and so would only push other shapes out of the cache."""
        self._add(self._filled, [(x, y, side, side) for x, y in places], colour)

    def frame(self, area: Area, colour: Colour, thickness: float = 1) -> None:
        """A border just inside the rectangle."""
        left, bottom, width, height = area
        side = bottom + thickness, thickness, height - 2 * thickness
        edges = (
            (left, bottom, width, thickness),
            (left, bottom + height - thickness, width, thickness),
            (left, *side),
            (left + width - thickness, *side),
        )
        self.rects(edges, colour)

    def line(
        self, x1: float, y1: float, x2: float, y2: float, colour: Colour, thickness: float = 1
    ) -> None:
        reach = thickness / 2 / (math.hypot(x2 - x1, y2 - y1) or 1)
        dx, dy = (y1 - y2) * reach, (x2 - x1) * reach
        a, b, c, d = (x1 + dx, y1 + dy), (x1 - dx, y1 - dy), (x2 - dx, y2 - dy), (x2 + dx, y2 + dy)
        self._add(self._polygon, (a, b, c, a, c, d), colour)

    def picture(
        self, picture: Image.Image, left: float, bottom: float, scale: float, colour: Colour
    ) -> None:
        """Draw a picture. It is remembered by identity, so reuse it and do not change it."""
        self._add(self._pictured, picture, round(left), round(bottom), scale, colour)

    def repeat(self, name: str, subject: object, draw: Callable[[], None]) -> None:
        """Call `draw`, unless `subject` is as it was last time: then show that drawing again."""
        if name in self._drawings and self._drawings[name][0] == subject:
            self._pending.append(self._drawings[name][1])
            return
        self._drawings.pop(name, None)
        start, flushes = len(self._pending), self._flushes
        draw()
        if flushes == self._flushes:  # Or part of it is already gone.
            self._drawings[name] = subject, b"".join(self._pending[start:])

    @contextmanager
    def clipped(self, rect: arcade.Rect) -> Iterator[None]:
        """Keep whatever is drawn in the block inside `rect`, given in window units."""
        self.flush()
        outer = self._clip
        left, bottom, right, top = rect.left, rect.bottom, rect.right, rect.top
        if outer:
            left, right = max(left, outer[0]), min(right, outer[0] + outer[2])
            bottom, top = max(bottom, outer[1]), min(top, outer[1] + outer[3])
        size = max(0, round(right - left)), max(0, round(top - bottom))
        self._clip = (round(left), round(bottom), *size)
        self.submit(self._set_scissor, self._clip)
        try:
            yield
        finally:
            self.flush()
            self._clip = outer
            self.submit(self._set_scissor, outer)

    @contextmanager
    def recording(self) -> Iterator[DisplayList]:
        """Hold back what is drawn in the block. The caller must draw the list, or an equal one."""
        self.flush()
        outer, self._recording = self._recording, DisplayList()
        try:
            yield self._recording
        finally:
            self.flush()
            self._recording = outer

    def submit(self, draw: Callable[..., object], *arguments: object) -> None:
        """Call a function that draws, or record it. Equal arguments must give equal pixels."""
        if self._recording is None:
            draw(*arguments)
        else:
            self._recording.steps.append((draw, arguments))

    def flush(self) -> None:
        """Submit everything asked for since the last flush."""
        vertices = b"".join(self._pending)
        self._pending.clear()
        self._flushes += 1
        if vertices:
            self.submit(self._render, vertices)

    def _set_scissor(self, area: Region | None) -> None:
        self._context.active_framebuffer.scissor = area

    def _render(self, vertices: bytes) -> None:
        self._buffer.orphan(len(vertices))
        self._buffer.write(vertices)
        self._atlas.texture.use(0)
        with self._context.enabled(self._context.BLEND):
            self._geometry.render(self._program, vertices=len(vertices) // _QUAD.size * 6)

    def _add(self, build: Callable[..., bytes], *arguments: object) -> None:
        try:
            vertices = build(*arguments)
        except AtlasFullError:
            self.flush()
            self._atlas.clear()
            self._line_of_text.cache_clear()
            self._boxes.cache_clear()
            self._drawings.clear()
            vertices = build(*arguments)
        self._pending.append(vertices)

    def _region(self, key: Hashable, picture: Image.Image) -> Region:
        return self._atlas.regions.get(key) or self._atlas.add(key, picture)

    def _lay_out(self, text: str, x: float, y: float, colour: Colour, scale: float) -> bytes:
        regions, top, tint = self._atlas.regions, y + font.LINE_HEIGHT * scale, bytes(colour)
        quads = []
        for character in font.left_to_right(text):
            region = regions.get(character) or self._atlas.add(
                character, font.render(character, WHITE)
            )
            right = x + (region[2] - region[0]) * scale
            if character != " ":
                quads.append(_quad(x, y, right, top, region, tint))
            x = right + scale
            if x > _PAST_ANY_SCREEN:
                break
        return b"".join(quads)

    def _pictured(
        self, picture: Image.Image, left: float, bottom: float, scale: float, colour: Colour
    ) -> bytes:
        u0, v0, u1, v1 = region = self._region(id(picture), picture)
        right, top = left + (u1 - u0) * scale, bottom + (v1 - v0) * scale
        return _quad(left, bottom, right, top, region, bytes(colour))

    def _filled(self, areas: Iterable[Area], colour: Colour) -> bytes:
        u, v = self._solid_texel()
        solid, tint = (u, v, u, v), bytes(colour)
        return b"".join(_quad(x, y, x + w, y + h, solid, tint) for x, y, w, h in areas)

    def _polygon(self, corners: tuple[tuple[float, float], ...], colour: Colour) -> bytes:
        solid = (*self._solid_texel(), bytes(colour))
        return _QUAD.pack(*(value for corner in corners for value in (*corner, *solid)))

    def _solid_texel(self) -> tuple[float, float]:
        u, v, _, _ = self._region(None, _BLANK)
        return u + 1.5, v + 1.5


def _quad(
    left: float, bottom: float, right: float, top: float, texels: tuple[float, ...], tint: bytes
) -> bytes:
    u0, v0, u1, v1 = texels
    return _QUAD.pack(
        left, top, u0, v0, tint,
        left, bottom, u0, v1, tint,
        right, bottom, u1, v1, tint,
        left, top, u0, v0, tint,
        right, bottom, u1, v1, tint,
        right, top, u1, v0, tint,
    )  # fmt: skip
