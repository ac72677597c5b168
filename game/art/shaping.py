"""Reshapes any tile to fit its neighbours: as one part of a piece, or one cell of a beam."""

from collections.abc import Collection
from itertools import product

from PIL import Image

from components.values import OFFSET, OPPOSITE, Direction
from game.art.layout import TILE

# A block's rim, by the step to the side that it is on. The front, at the bottom, is deeper.
_RIM_ACROSS = {-1: range(2), 1: range(TILE - 2, TILE)}
_RIM_DOWN = {-1: range(2), 1: range(TILE - 4, TILE)}
_FROM_RIGHT = {
    "left": Image.Transpose.FLIP_LEFT_RIGHT,
    "up": Image.Transpose.ROTATE_90,
    "down": Image.Transpose.ROTATE_270,
}


def joined(tile: Image.Image, joins: Collection[tuple[int, int]]) -> Image.Image:
    """The tile with its face drawn out over its rim, on each side that `joins` another part."""
    wide = tile.copy()
    for dx, rim in _RIM_ACROSS.items():
        face = rim.stop if dx < 0 else rim.start - 1
        for x in rim if (dx, 0) in joins else ():
            wide.paste(tile.crop((face, 0, face + 1, TILE)), (x, 0))
    image = wide.copy()
    for dy, rim in _RIM_DOWN.items():
        face = rim.stop if dy < 0 else rim.start - 1
        for y in rim if (0, dy) in joins else ():
            image.paste(wide.crop((0, face, TILE, face + 1)), (0, y))
    for (dx, across), (dy, down) in product(_RIM_ACROSS.items(), _RIM_DOWN.items()):
        if (dx, 0) in joins and (0, dy) in joins and (dx, dy) not in joins:  # An inside corner.
            corner = (across.start, down.start, across.stop, down.stop)
            image.paste(wide.crop(corner), corner)
    return image


def along(tile: Image.Image, enters: Direction, leaves: Direction | None) -> Image.Image:
    """A tile that points right, laid along a beam. It bends, or else ends, in the middle."""
    image = Image.new("RGBA", tile.size)
    for way, side in ((enters, OPPOSITE[enters]), (leaves, leaves)):
        if way and side:
            turned = tile.transpose(_FROM_RIGHT[way]) if way in _FROM_RIGHT else tile
            dx, dy = (step * TILE // 2 for step in OFFSET[side])
            half = (max(dx, 0), max(dy, 0), TILE + min(dx, 0), TILE + min(dy, 0))
            image.alpha_composite(turned.crop(half), half[:2])
    return image
