"""One board's textures. They have an atlas of their own, so they all go when the board does."""

import arcade
from PIL import Image, ImageOps

from game.art.appearance import Appearance
from game.art.layout import TILE
from game.art.pictures import picture, problem_with
from game.art.sheet import Sheet, frame_count


class Textures:
    """A cache of animation frames by appearance."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.atlas = arcade.DefaultTextureAtlas((256, 256))
        self.problems: list[str] = []
        self._frames: dict[Appearance, tuple[arcade.Texture, ...]] = {}
        self._made = 0

    def frames(self, looks: Appearance) -> tuple[arcade.Texture, ...]:
        if looks not in self._frames:
            problem = problem_with(self.sheet, looks)
            if problem and problem not in self.problems:
                self.problems.append(problem)
            count = 1 if looks.own else frame_count(looks.tile)
            pictures = (picture(self.sheet, looks, frame) for frame in range(count))
            self._frames[looks] = tuple(self._make(_trimmed(each)) for each in pictures)
        return self._frames[looks]

    def _make(self, image: Image.Image) -> arcade.Texture:
        self._made += 1
        # Naming it spares arcade from hashing the pixels, and the box from tracing an outline.
        box = arcade.hitbox.algo_bounding_box
        return arcade.Texture(image, hash=str(self._made), hit_box_algorithm=box)


def _trimmed(image: Image.Image) -> Image.Image:
    """With less margin but the same centre. Software OpenGL pays for clear pixels too."""
    left, top, right, bottom = image.getbbox() or (0, 0, TILE, TILE)
    return ImageOps.crop(image, min(left, top, TILE - right, TILE - bottom))
