"""Each world's walls, floor and backdrop."""

from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest
from PIL import Image, ImageChops, ImageOps, ImageStat

from game import load
from game.art import palette
from game.art.layout import GHOSTS
from game.art.sheet import load_sheet
from game.art.themes import GROUND_TILES, THEMES, dressed, theme_of, themed
from game.art.thumbnail import thumbnail
from game.cli import main
from game.levels.campaign import worlds
from tests import boards
from tests.art.contrast import contrast, luminance

each_theme = pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
PIECES = ("player", "pellet", "power_pellet", "goal", "crate", "ice_block", "scared", *GHOSTS)


def first_level(world):
    stop = world.stops[0]
    return next(level for level in load(stop.file) if level.title == stop.title)


def shades(image):
    """Each opaque pixel's colour, from dark to light."""
    counts = {colour: count for count, colour in image.getcolors(4096) if colour[3] == 255}
    return list(Counter({each: counts[each] for each in sorted(counts, key=luminance)}).elements())


def test_each_world_has_a_theme_of_its_own_and_other_levels_have_none():
    assert [theme_of(first_level(world)) for world in worlds()] == list(THEMES.values())
    assert dressed(load_sheet(), boards.level("P+@")) is load_sheet()


@pytest.mark.parametrize("tile", ["wall_lr", "wall_fill", "floor"])
def test_no_theme_is_a_recolouring_of_another(tile):
    def edges(sheet):
        image = sheet.tile(tile).convert("RGB")
        steps = ImageChops.difference(image, ImageChops.offset(image, 1, 1))
        return ImageOps.grayscale(steps).point(lambda step: 255 * bool(step))

    sheets = [load_sheet(), *(themed(load_sheet(), theme) for theme in THEMES.values())]
    for first, second in combinations(map(edges, sheets), 2):
        assert ImageStat.Stat(ImageChops.difference(first, second)).mean[0] > 255 / 16


@each_theme
def test_pieces_stand_out_from_the_lightest_of_the_floor_and_walls_from_the_floor(theme):
    sheet = themed(load_sheet(), theme)
    floor = sorted(shades(sheet.tile("floor")) + shades(sheet.tile("floor_2")), key=luminance)
    for name in PIECES:
        piece = shades(sheet.tile(name))
        assert contrast(piece[len(piece) * 3 // 4], floor[-1]) >= 2.5, name
        assert contrast(piece[len(piece) * 3 // 4], floor[256]) >= 3, name
    assert contrast(floor[0], floor[-1]) < 1.5
    assert 1.7 < contrast(shades(sheet.tile("wall_fill"))[128], floor[256]) < 4.5


@each_theme
@pytest.mark.parametrize("size", [(1, 1), (100, 60), (700, 400)])
def test_a_backdrop_is_opaque_and_dark_enough_to_write_on(theme, size):
    backdrop = theme.backdrop(*size)
    colours = shades(backdrop)
    assert backdrop.size == size and len(colours) == size[0] * size[1]
    for text in (theme.accent, palette.TEXT_DIM):
        assert contrast(text, colours[len(colours) * 9 // 10]) >= 4.5


def test_a_theme_changes_only_the_ground():
    sheet = dressed(load_sheet(), first_level(worlds()[3]))
    changed = {name for name, tile in sheet.tiles.items() if tile != load_sheet().tiles.get(name)}
    assert changed == set(GROUND_TILES)


def test_a_chosen_sheet_and_a_levels_own_look_win(home):
    (home / "sheets").mkdir(parents=True)
    Image.new("RGB", (256, 16), "red").save(home / "sheets" / "default.png")
    Image.new("RGB", (256, 16), "red").save(home / "sheets" / "mine.png")
    level = first_level(worlds()[0])
    rules = level.rules
    for name in ("high-contrast", "mine", "my default"):
        assert dressed(load_sheet(name), level) is load_sheet(name)
    for change in ({"colours": ("#802010",)}, {"sheet": "default"}):
        level.rules = replace(rules, **change)
        assert not dressed(load_sheet(), level).theme


def test_thumbnails_and_screenshots_wear_the_theme(tmp_path):
    world = worlds()[3]
    level, theme = first_level(world), THEMES[world.theme]
    snow = shades(themed(load_sheet(), theme).tile("wall_lr"))[-1]
    assert snow in shades(thumbnail(level, load_sheet(), 16 * level.width, 16 * level.height))
    out = tmp_path / "shot.png"
    main(["screenshot", str(world.stops[0].file), "--level", str(level.number), "--out", str(out)])
    with Image.open(out) as image:
        assert {snow, theme.sky} <= {each for _, each in image.convert("RGBA").getcolors()}
