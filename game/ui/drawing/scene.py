"""A board as sprite lists, built a chunk at a time as chunks come into view."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import count, product

import arcade
from PIL import Image, ImageOps
from pyglet.math import Mat4

from components.display import Layer
from game.art.appearance import Appearance
from game.art.layout import TILE
from game.art.pictures import frames_of, picture, problem_with
from game.art.sheet import Sheet
from game.art.terrain import Terrain
from game.art.themes import THEMES
from game.ui.drawing.backdrop import Backdrop
from game.ui.drawing.camera import Camera, Point
from game.ui.drawing.painter import painter
from game.ui.drawing.stretch import evenly
from game.ui.drawing.terrain_renderer import CHUNK, Place, TerrainRenderer

_BUILD_AHEAD = 4  # Cells past the edge of the view.
_MOST_BUILT_AT_ONCE = 30  # Zooming far out fills in over a few frames, rather than stalling one.
_KEEP_WITHIN = _BUILD_AHEAD + CHUNK

ListName = tuple[Layer, int, int]  # They sort into the order of drawing.
ThingsAt = Callable[[int], Iterable[tuple[int, Appearance]]]  # A cell's keys and appearances.


class Textures:
    """One board's animation frames. They have an atlas of their own, so they go when it does."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.atlas = arcade.DefaultTextureAtlas((512, 512))  # Growing it would drop a frame.
        self.problems: list[str] = []
        self._frames: dict[Appearance, tuple[arcade.Texture, ...]] = {}
        self._names = map(str, count(1))

    def frames(self, looks: Appearance) -> tuple[arcade.Texture, ...]:
        if looks not in self._frames:
            problem = problem_with(self.sheet, looks)
            if problem and problem not in self.problems:
                self.problems.append(problem)
            pictures = (picture(self.sheet, looks, frame) for frame in range(frames_of(looks)))
            self._frames[looks] = tuple(self._make(_trimmed(each)) for each in pictures)
        return self._frames[looks]

    def _make(self, image: Image.Image) -> arcade.Texture:
        # Naming it spares arcade from hashing the pixels, and the box from tracing an outline.
        box = arcade.hitbox.algo_bounding_box
        texture = arcade.Texture(image, hash=next(self._names), hit_box_algorithm=box)
        self.atlas.add(texture)  # Now, or a whole board's next frames would all be added at once.
        return texture


class Revision:
    """Counts the changes to a scene, so that two frames can be compared without its sprites."""

    number = 0


class BoardSprite(arcade.BasicSprite):
    """The sprite of one thing on the board. Change it only by these methods, which count it."""

    def __init__(
        self, cell: int, looks: Appearance, frames: tuple[arcade.Texture, ...], revision: Revision
    ) -> None:
        super().__init__(frames[0])
        self.cell = cell
        self.looks = looks
        self.frames = frames
        self.point: Point = (0, 0)
        self._revision = revision

    def move_to(self, point: Point, size: float = 1) -> None:
        self._revision.number += (point, size) != (self.point, self.scale_x)
        self.point = point
        self.position = ((point[0] + 0.5) * TILE, -(point[1] + 0.5) * TILE)
        if size != self.scale_x:
            self.scale = size

    def show_frame(self, frame: int) -> None:
        texture = self.frames[frame % len(self.frames)]
        self._revision.number += texture is not self.texture
        self.texture = texture


class Scene:
    """A board's sprites. Only built chunks have any, so a frame costs what is in view."""

    def __init__(self, terrain: Terrain, camera: Camera, sheet: Sheet, things_at: ThingsAt) -> None:
        self.terrain = terrain
        self.camera = camera
        self.textures = Textures(sheet)
        self.sprites: dict[int, BoardSprite] = {}
        self._things_at = things_at
        self._chunks: dict[Place, set[int]] = {}  # The keys in each built chunk.
        self._terrain_renderer = TerrainRenderer(terrain, sheet)
        theme = THEMES.get(sheet.theme)
        self._backdrop = Backdrop(theme, terrain, camera) if theme else None
        self._lists: dict[ListName, arcade.SpriteList[BoardSprite]] = {}
        self._unsorted: set[arcade.SpriteList[BoardSprite]] = set()
        self._animated: set[BoardSprite] = set()
        self._frame = 0
        self._revision = Revision()
        self._complete_for: tuple[range, range] | None = None
        self._in_view: list[Place] = []
        self._lists_in_view: list[ListName] = []

    def is_built(self, cell: int) -> bool:
        return self._place(cell) in self._chunks

    def show(self, key: int, cell: int, looks: Appearance) -> None:
        """Put a thing in a cell, or change how it looks."""
        sprite, place = self.sprites.get(key), self._place(cell)
        if sprite and (self._place(sprite.cell) != place or sprite.looks.layer != looks.layer):
            self.hide(key)
            sprite = None
        if place not in self._chunks:
            return
        if sprite is None:
            frames = self.textures.frames(looks)
            sprite = self.sprites[key] = BoardSprite(cell, looks, frames, self._revision)
            self._revision.number += 1
            self._chunks[place].add(key)
            self._add_to_list(sprite, place)
        elif sprite.looks != looks:
            sprite.looks, sprite.frames = looks, self.textures.frames(looks)
        sprite.cell = cell
        sprite.move_to(self.camera.point_of(cell))
        if len(sprite.frames) > 1 and (looks.layer != Layer.PLAYER or looks.own):
            self._animated.add(sprite)
            sprite.show_frame(self._frame)
        else:
            self._animated.discard(sprite)
            sprite.show_frame(0)

    def hide(self, key: int) -> None:
        if sprite := self.sprites.pop(key, None):
            self._chunks[self._place(sprite.cell)].remove(key)
            self._animated.discard(sprite)
            sprite.remove_from_sprite_lists()
            self._revision.number += 1

    def reload_cells(self) -> None:
        """Ask again what is in every built cell. A thing that is still there keeps its sprite."""
        shown = {key for place in self._chunks for key in self._fill_chunk(place)}
        for key in self.sprites.keys() - shown:
            self.hide(key)

    def animate(self, frame: int) -> None:
        if frame != self._frame:
            self._frame = frame
            for sprite in self._animated:
                sprite.show_frame(frame)

    def repaint_terrain(self, cells: Iterable[int]) -> None:
        """Walls have changed in these cells, and so may have the joins of their neighbours."""
        places = {
            ((x + dx) // CHUNK, (y + dy) // CHUNK)
            for y, x in (divmod(cell, self.terrain.width) for cell in cells)
            for dx, dy in product((-1, 1), repeat=2)
        }
        for place in places & self._chunks.keys():
            self._terrain_renderer.paint(place)
            self._revision.number += 1

    def build_view(self) -> None:
        """Build what is in view, or else one chunk that soon may be, and drop what is far away."""
        view = self.camera.visible()
        if view == self._complete_for:
            return
        self._revision.number += 1
        for place in self._chunks.keys() - self._places(_KEEP_WITHIN):
            self._drop(place)
        wanted = list(self._places(1))
        missing = [place for place in wanted if place not in self._chunks]
        ahead = [place for place in self._places(_BUILD_AHEAD) if place not in self._chunks]
        for place in missing[:_MOST_BUILT_AT_ONCE] or ahead[:1]:
            self._build(place)
        self._in_view = [place for place in wanted if place in self._chunks]
        self._lists_in_view = sorted({_list_name(*both) for both in product(wanted, Layer)})
        self._complete_for = None if ahead else view

    def draw(self, flash: float = 0, shake: Point = (0, 0)) -> None:
        """Draw the chunks in view, moved by `shake`. `flash`, from 0 to 1, lights the terrain."""
        self.build_view()
        while self._unsorted:
            self._unsorted.pop().sort(key=lambda sprite: sprite.looks.layer)
        camera, revision = self.camera, self._revision.number
        if self._backdrop:
            self._backdrop.draw()
        with evenly(camera), painter().clipped(camera.board_rect()):
            zoom, (left, top) = camera.cell_size / TILE, camera.corner
            corner = left + round(shake[0] * zoom), top + round(shake[1] * zoom)
            painter().submit(self._render, zoom, corner, flash, revision)

    def _render(self, zoom: float, corner: Point, flash: float, _revision: int) -> None:
        window = arcade.get_window()
        outer = window.projection
        # Arcade culls sprites by the projection alone, so the zoom cannot go in the view.
        window.projection = _zoomed(outer, zoom, *corner)
        self._terrain_renderer.draw(self._in_view, flash)
        for name in self._lists_in_view:
            if sprites := self._lists.get(name):
                sprites.draw(pixelated=True)
        window.projection = outer

    def close(self) -> None:
        """Part sprites from their lists, which would otherwise keep each other alive."""
        for sprite in self.sprites.values():
            sprite.sprite_lists.clear()
        for place in self._chunks:
            self._terrain_renderer.drop(place)
        for held in (self.sprites, self._chunks, self._lists, self._unsorted, self._animated):
            held.clear()
        self._complete_for, self._in_view = None, []

    def _place(self, cell: int) -> Place:
        y, x = divmod(cell, self.terrain.width)
        return x // CHUNK, y // CHUNK

    def _places(self, margin: int) -> Iterator[Place]:
        spans = self.camera.visible(margin)
        columns, rows = (range(each.start // CHUNK, -(-each.stop // CHUNK)) for each in spans)
        return product(columns, rows)

    def _add_to_list(self, sprite: BoardSprite, place: Place) -> None:
        layer = sprite.looks.layer
        name = _list_name(place, layer)
        if name not in self._lists:
            self._lists[name] = arcade.SpriteList(atlas=self.textures.atlas)
        sprites = self._lists[name]
        if sprites and sprites[-1].looks.layer > layer:
            self._unsorted.add(sprites)
        sprites.append(sprite)

    def _build(self, place: Place) -> None:
        self._terrain_renderer.paint(place)
        self._chunks[place] = set()
        self._fill_chunk(place)

    def _fill_chunk(self, place: Place) -> list[int]:
        """Show the things in a chunk, and return their keys."""
        keys = []
        left, top = place[0] * CHUNK, place[1] * CHUNK
        width = self.terrain.width
        for y in range(top, min(top + CHUNK, self.terrain.height)):
            for cell in range(y * width + left, y * width + min(left + CHUNK, width)):
                for key, looks in self._things_at(cell):
                    self.show(key, cell, looks)
                    keys.append(key)
        return keys

    def _drop(self, place: Place) -> None:
        for key in list(self._chunks[place]):
            self.hide(key)
        del self._chunks[place]
        self._terrain_renderer.drop(place)
        self._lists = {name: sprites for name, sprites in self._lists.items() if sprites}


def _trimmed(image: Image.Image) -> Image.Image:
    """With less margin but the same centre. Software OpenGL pays for clear pixels too."""
    left, top, right, bottom = image.getbbox() or (0, 0, TILE, TILE)
    return ImageOps.crop(image, min(left, top, TILE - right, TILE - bottom))


def _list_name(place: Place, layer: Layer) -> ListName:
    """Each list costs a draw call, so four chunks share one: a usual board has one to a layer."""
    if layer >= Layer.GHOST:
        return Layer.GHOST, 0, 0
    return Layer.BLOCK if layer >= Layer.BLOCK else Layer.FLOOR, place[0] // 2, place[1] // 2


@lru_cache(maxsize=1)
def _zoomed(projection: Mat4, zoom: float, left: float, top: float) -> Mat4:
    return projection @ Mat4(zoom, 0, 0, 0, 0, zoom, 0, 0, 0, 0, 1, 0, left, top, 0, 1)
