"""One texture of fixed size that holds the small pictures being drawn."""

from collections.abc import Hashable

from arcade import ArcadeContext
from PIL import Image

SIZE = 2048
Region = tuple[int, int, int, int]  # Left, top, right and bottom, in the texture's pixels.


class AtlasFullError(Exception):
    """There is no room for another picture until the atlas is cleared."""


class Atlas:
    """A shelf-packed texture atlas. It never grows: when full, its owner clears it."""

    def __init__(self, context: ArcadeContext) -> None:
        self.texture = context.texture((SIZE, SIZE), filter=(context.NEAREST, context.NEAREST))
        self.clear()

    def clear(self) -> None:
        self.regions: dict[Hashable, Region] = {}
        self._held: list[Image.Image] = []  # A key may be an `id`, which must not be reused.
        self._x = self._y = self._shelf_height = 0

    def add(self, key: Hashable, picture: Image.Image) -> Region:
        width, height = min(picture.width, SIZE - 2), min(picture.height, SIZE // 2)
        if self._x + width + 2 > SIZE:
            self._x, self._y, self._shelf_height = 0, self._y + self._shelf_height, 0
        if self._y + height + 2 > SIZE:
            raise AtlasFullError
        # A clear margin keeps neighbours from bleeding in.
        padded = picture.convert("RGBA").crop((-1, -1, width + 1, height + 1))
        self.texture.write(padded.tobytes(), viewport=(self._x, self._y, *padded.size))
        left, top = self._x + 1, self._y + 1
        self._x += padded.width
        self._shelf_height = max(self._shelf_height, padded.height)
        self._held.append(picture)
        self.regions[key] = (left, top, left + width, top + height)
        return self.regions[key]
