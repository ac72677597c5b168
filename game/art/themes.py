"""The look of each world of the campaign."""

from functools import lru_cache
from typing import NamedTuple

from PIL import Image

from game.art import palette
from game.art.palette import Colour
from game.levels.campaign import stop_of, worlds
from game.levels.level import Level


class Theme(NamedTuple):
    """A world's look. Its tune has the same name."""

    name: str
    accent: Colour  # For titles and paths. It reads on the backdrop and on a menu's panel.

    def backdrop(self, width: int, height: int) -> Image.Image:
        """Dark, opaque scenery of this many art pixels. It is shared: do not change it."""
        return _backdrop(self.name, width, height)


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


@lru_cache(maxsize=16)
def _backdrop(name: str, width: int, height: int) -> Image.Image:
    return Image.new("RGBA", (width, height), palette.NIGHT)
