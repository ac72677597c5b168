"""A level's own `colours`, put on a sheet's walls and floor."""

from colorsys import hsv_to_rgb, rgb_to_hsv
from functools import lru_cache

from PIL import Image, ImageColor, ImageStat

from game.art.layout import ROWS
from game.art.sheet import DEFAULT, Sheet

_WALLS = (*ROWS[0], "wall_fill")
_FLOORS = ("floor", "floor_2")
_HUE_KEPT = 0.4  # Of a shade's distance from the usual hue. All of it would turn shadows garish.


def coloured(sheet: Sheet, colours: tuple[str, ...], own: str | None = None) -> Sheet:
    """Only the default sheet or the level's `own` changes. The player may need one they chose."""
    return _coloured(sheet, colours) if colours and sheet.name in (DEFAULT, own) else sheet


@lru_cache(maxsize=32)
def _coloured(sheet: Sheet, colours: tuple[str, ...]) -> Sheet:
    tiles = dict(sheet.tiles)
    for names, colour in zip((_WALLS, _FLOORS), colours, strict=False):
        usual = ImageStat.Stat(tiles[names[-1]].convert("RGB")).median
        wanted = ImageColor.getrgb(colour)[:3]
        for name in names:
            tiles[name] = _shifted(tiles[name], rgb_to_hsv(*usual), rgb_to_hsv(*wanted))
    return Sheet(sheet.name, tiles)


def _shifted(tile: Image.Image, usual: tuple[float, ...], wanted: tuple[float, ...]) -> Image.Image:
    """The tile with its usual shade made the wanted one, and its lights and darks to match."""
    data, shades = tile.tobytes(), {}
    pixels = [data[at : at + 4] for at in range(0, len(data), 4)]
    for pixel in set(pixels):
        hue, saturation, value = rgb_to_hsv(*pixel[:3])
        hue = wanted[0] + ((hue - usual[0] + 0.5) % 1 - 0.5) * _HUE_KEPT
        saturation = min(1, (saturation + 0.01) * wanted[1] / (usual[1] + 0.01))
        value = min(255, (value + 1) * wanted[2] / (usual[2] + 1))
        shades[pixel] = bytes(map(round, hsv_to_rgb(hue % 1, saturation, value))) + pixel[3:]
    return Image.frombytes("RGBA", tile.size, b"".join(map(shades.__getitem__, pixels)))
