"""Floors read as floors, a portal's ends match, and the high-contrast sheet is whole."""

import pytest
from PIL import Image, ImageChops, ImageStat

from game.art.appearance import Appearance
from game.art.layout import DIRECTIONS, TILES
from game.art.pictures import picture
from game.art.pixel_text import read_pictures
from game.art.sheet import SHIPPED, load_sheet
from tests.art.contrast import contrast, luminance

FLOORS = (
    *("goal", "red_goal", "green_goal", "blue_goal", "tunnel", "no_up", "fruit_spot", "ice"),
    *(f"{tile}_{way}" for tile in ("conveyor", "oneway") for way in DIRECTIONS),
    *("plate", "plate_pressed", "gate_open", "pit", "crumble", "house_door", "bend"),
    *("teleporter_orange", "teleporter_blue", "red_wall_open", "blue_wall_open"),
    *("dirt", "water", "bridge", "spikes", "spikes_soon"),
)
each_sheet = pytest.mark.parametrize("name", ["default", "high-contrast"])


def raised_share(sheet, tile):
    """How much of a tile is solid colour that stands out from the floor, as a block's face does."""
    floor = luminance(sheet.tile("floor_2").getpixel((8, 8)))
    colours = sheet.tile(tile).getcolors()
    return sum(n for n, each in colours if each[3] == 255 and luminance(each) > 2.5 * floor) / 256


@each_sheet
def test_no_floor_is_filled_in_like_a_block(name):
    sheet = load_sheet(name)
    blocks = ("crate", "block", "horizontal", "ice_block", "red_crate", "slab", "two")
    assert min(raised_share(sheet, tile) for tile in blocks) > 0.45
    assert {tile for tile in FLOORS if raised_share(sheet, tile) > 0.4} == set()


@each_sheet
@pytest.mark.parametrize("channel", ["", "blue", "pair2"])
@pytest.mark.parametrize("tile", ["portal", "teleporter"])
def test_two_ends_differ_only_in_their_centres(name, tile, channel):
    first, second = (
        picture(load_sheet(name), Appearance(f"{tile}_{end}", channel=channel)).copy()
        for end in ("orange", "blue")
    )
    for end in (first, second):
        end.paste((0, 0, 0, 0), (6, 6, 10, 10))
    # A tint is fitted to each tile's usual shade, so it may come out a little apart.
    assert max(ImageStat.Stat(ImageChops.difference(first, second)).mean) <= (12 if channel else 0)
    assert first.getchannel("A") == second.getchannel("A")


@each_sheet
def test_another_pair_of_portals_has_another_colour(name):
    usual, blue = (
        picture(load_sheet(name), Appearance("portal_blue", channel=c)) for c in ("", "blue")
    )
    assert usual.getpixel((8, 0))[0] > usual.getpixel((8, 0))[2]
    assert blue.getpixel((8, 0))[0] < blue.getpixel((8, 0))[2]


@each_sheet
def test_a_goals_digit_is_large_and_has_the_middle_to_itself(name):
    middle = picture(load_sheet(name), Appearance("goal", label="8")).crop((4, 4, 12, 12))
    counts = {colour: count for count, colour in middle.getcolors() if colour[3]}
    assert len(counts) == 2 and counts[255, 255, 255, 255] > 24


def test_the_high_contrast_sheet_draws_every_tile_itself():
    assert [name for name, _ in read_pictures(SHIPPED / "high-contrast.txt")] == list(TILES)
    own, default = load_sheet("high-contrast"), load_sheet()
    assert [name for name in TILES if own.tile(name) == default.tile(name)] == []


def test_the_high_contrast_sheet_is_flat_and_bright_on_black():
    with Image.open(SHIPPED / "high-contrast.png") as image:
        colours = [colour for _, colour in image.getcolors() if colour[3]]
    assert len(colours) <= 14 and all(colour[3] == 255 for colour in colours)
    sheet = load_sheet("high-contrast")
    for name in TILES.keys() - {"floor", "floor_2", "wall_fill"}:
        shades = (colour for _, colour in sheet.tile(name).getcolors() if colour[3])
        assert max(contrast(each, (0, 0, 0)) for each in shades) >= 7, name
