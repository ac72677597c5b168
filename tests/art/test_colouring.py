"""A level's own colours."""

from itertools import combinations

import pytest
from PIL import ImageColor, ImageStat

from game import load
from game.art.colouring import coloured
from game.art.pictures import kind_picture
from game.art.sheet import load_sheet
from game.art.thumbnail import thumbnail
from game.levels.load import RUSH_FILE


def luminance(image):
    """WCAG's relative luminance of the median colour."""
    shade = ImageStat.Stat(image.convert("RGB"), image.getchannel("A")).median
    linear = (((part / 255 + 0.055) / 1.055) ** 2.4 for part in shade)
    return sum(map(float.__mul__, linear, (0.2126, 0.7152, 0.0722))) + 0.05


@pytest.mark.parametrize("colour", ["#000000", "#ffffff", "#802010", "#808080"])
def test_any_colour_becomes_the_usual_shade_of_walls_and_floor(colour):
    sheet = coloured(load_sheet(), (colour, colour, "#123456"))
    for name in ("wall_fill", "floor_2"):
        median = ImageStat.Stat(sheet.tile(name).convert("RGB")).median
        assert median == pytest.approx(ImageColor.getrgb(colour), abs=1)
    assert sheet.tile("chaser") is load_sheet().tile("chaser")


def test_each_maze_has_its_own_colours_in_its_thumbnail():
    pictures = [thumbnail(maze, load_sheet(), 21, 15) for maze in load(RUSH_FILE)]
    assert all(a.getpixel((0, 0)) != b.getpixel((0, 0)) for a, b in combinations(pictures, 2))


@pytest.mark.parametrize("name", ["default", "high-contrast"])
def test_ghosts_and_ice_stand_out_from_every_mazes_floor(name):
    for maze in load(RUSH_FILE):
        sheet = coloured(load_sheet(name), maze.rules.colours)
        for kind in maze.scope.kinds.values():
            if kind.name.startswith("rush_") or kind.name.endswith("puck"):
                contrast = luminance(kind_picture(sheet, kind)) / luminance(sheet.tile("floor_2"))
                assert contrast >= 3, (maze.title, kind.name)
