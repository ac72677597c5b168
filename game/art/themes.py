"""The look of each world of the campaign: its walls, floor and backdrop."""

from functools import cache, lru_cache
from typing import NamedTuple

from PIL import Image

from game.art import palette
from game.art.colouring import coloured
from game.art.layout import ROWS, TILE, frame_name
from game.art.palette import Colour
from game.art.sheet import DEFAULT, Sheet
from game.levels.campaign import stop_of, worlds
from game.levels.level import Level
from resources.files import DATA

FOLDER = DATA / "themes"
# A theme's picture has these tiles in columns, each above the one for every other cell, and then
# its scenery.
GROUND = (*ROWS[0], "wall_fill", "floor")
GROUND_TILES = {
    frame_name(name, row): (column * TILE, row * TILE)
    for column, name in enumerate(GROUND)
    for row in range(2)
}
SCENERY = (0, 2 * TILE, 16 * TILE, 10 * TILE)
HANGING = 2 * TILE  # So many rows of the scenery go at the top of a backdrop, and the rest below.


class Theme(NamedTuple):
    """A world's look. Its tune has the same name."""

    name: str
    accent: Colour  # For titles and paths. It reads on the backdrop and on a menu's panel.

    @property
    def scenery(self) -> Image.Image:
        """What a backdrop repeats from side to side."""
        return _picture(self.name).crop(SCENERY)

    @property
    def sky(self) -> Colour:
        """The backdrop's colour where it has no scenery, as in the scenery's last row."""
        at = 0, SCENERY[3] - 1
        red, green, blue, alpha = _picture(self.name).crop((*at, 1, SCENERY[3])).tobytes()
        return red, green, blue, alpha

    def backdrop(self, width: int, height: int) -> Image.Image:
        """Dark, opaque scenery of this many art pixels. It is shared: do not change it."""
        return _backdrop(self, width, height)


THEMES = {
    theme.name: theme
    for theme in (
        Theme("pantry", palette.SAND),
        Theme("railyard", palette.PINK),
        Theme("quarry", palette.ORANGE),
        Theme("glacier", palette.SKY),
        Theme("keep", palette.LILAC),
        Theme("works", palette.AQUA),
    )
}


def theme_of(level: Level) -> Theme | None:
    """None for a level outside the campaign."""
    stop = stop_of(level)
    return THEMES[worlds()[stop.world - 1].theme] if stop else None


def dressed(sheet: Sheet, level: Level, own: str | None = None) -> Sheet:
    """A sheet as this level shows it. A theme gives way to any other choice of sheet or colours."""
    rules = level.rules
    if sheet.name == DEFAULT and not (rules.sheet or rules.colours) and (theme := theme_of(level)):
        return themed(sheet, theme)
    return coloured(sheet, rules.colours, own)


@lru_cache(maxsize=2 * len(THEMES))
def themed(sheet: Sheet, theme: Theme) -> Sheet:
    picture = _picture(theme.name)
    ground = {
        name: picture.crop((x, y, x + TILE, y + TILE)) for name, (x, y) in GROUND_TILES.items()
    }
    return Sheet(sheet.name, sheet.tiles | ground, theme.name)


@cache
def _picture(name: str) -> Image.Image:
    with Image.open(FOLDER / f"{name}.png", formats=["PNG"]) as image:
        picture: Image.Image = image.convert("RGBA")
    return picture


@lru_cache(maxsize=16)
def _backdrop(theme: Theme, width: int, height: int) -> Image.Image:
    image, scenery = Image.new("RGBA", (width, height), theme.sky), theme.scenery
    hanging = scenery.crop((0, 0, scenery.width, HANGING))
    standing = scenery.crop((0, HANGING, *scenery.size))
    for x in range(0, width, scenery.width):
        image.paste(hanging, (x, 0))
        image.paste(standing, (x, height - standing.height))
    return image
