"""Renews the manual's picture of the themes: `python -m tests.tools.themes`."""

from pathlib import Path

from PIL import Image

from game import load
from game.art.sheet import load_sheet
from game.art.themes import THEMES
from game.art.thumbnail import thumbnail
from game.levels.campaign import worlds

PICTURE = Path(__file__).parents[2] / "docs" / "images" / "themes.png"
_WIDTH, _HEIGHT = 288, 192

if __name__ == "__main__":
    image = Image.new("RGBA", (3 * _WIDTH, 2 * _HEIGHT))
    for place, world in enumerate(worlds()):
        levels = (
            each for stop in world.path for each in load(stop.file) if each.title == stop.title
        )
        level = next(each for each in levels if 9 <= each.width <= 15 and 7 <= each.height <= 11)
        board = thumbnail(level, load_sheet(), 16 * level.width, 16 * level.height)
        left, top = place % 3 * _WIDTH, place // 3 * _HEIGHT
        image.paste(THEMES[world.theme].backdrop(_WIDTH, _HEIGHT), (left, top))
        image.alpha_composite(
            board, (left + (_WIDTH - board.width) // 2, top + (_HEIGHT - board.height) // 2)
        )
    image.convert("RGB").save(PICTURE, optimize=True)
