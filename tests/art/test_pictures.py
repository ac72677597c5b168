from itertools import combinations

import pytest
from PIL import Image, ImageStat

from game import load
from game.art.appearance import entity_appearance, kind_appearance, settled_appearance
from game.art.layout import GHOSTS
from game.art.pictures import kind_picture, picture, problem_with
from game.art.sheet import load_sheet
from game.play.session import Session
from tests.boards import level, level_text
from tests.recipes import RECIPES

SHEETS = pytest.mark.parametrize("name", ["default", "high-contrast"])


def kind(body):
    return level("P", kinds=f"[kind.x]\n{body}").catalogue.kinds["x"]


def pixels(body):
    return kind_picture(load_sheet(), kind(body)).tobytes()


def looks_after(board, moves, name, **settings):
    session = Session(level(board, pace="turns", **settings))
    for letter in moves:
        session.move(letter)
    world = session.world
    (entity,) = (each for each in world.cells if world.kind_of(each).name == name)
    assert entity_appearance(world, entity).layer == settled_appearance(world, entity).layer
    return settled_appearance(world, entity)


def outline(image):
    """The picture with no colour: which pixels are brighter than its average."""
    grey = Image.alpha_composite(Image.new("RGBA", image.size, "black"), image).convert("L")
    average = ImageStat.Stat(grey).mean[0]
    return [shade > average for shade in grey.tobytes()]


@SHEETS
def test_every_shipped_kind_is_told_apart_by_shape_alone(name):
    mods = ["sticky", "magnet", "bomb", *RECIPES]
    sheet, kinds = load_sheet(name), level("P", mods=mods).catalogue.kinds
    kinds = {title: each for title, each in kinds.items() if title != "speed"}  # Only ever lent.
    assert not [each for each in kinds.values() if problem_with(sheet, kind_appearance(each))]
    shapes = {title: outline(kind_picture(sheet, each)) for title, each in kinds.items()}
    for (first, a), (second, b) in combinations(shapes.items(), 2):
        assert sum(map(bool.__ne__, a, b)) >= 8, (first, second)


@SHEETS
def test_ghosts_have_different_silhouettes(name):
    shapes = {load_sheet(name).tile(ghost).getchannel("A").tobytes() for ghost in GHOSTS}
    assert len(shapes) == len(GHOSTS)


def test_each_component_shows_on_a_block_with_no_art():
    ways = ["left", "up", "right", "down"]
    subsets = [list(some) for count in (1, 2, 3, 4) for some in combinations(ways, count)]
    bodies = [f"Pushable = {{ directions = {some} }}" for some in subsets]
    extras = ["Pullable = {}", "Glides = {}", "Crushes = {}", "Becomes = {}", "Absorbs = {}"]
    extras += [f"Mass = {{ weight = {weight} }}" for weight in (0, 2, 3, 10, 9999)]
    extras += [f"Countdown = {{ moves = {moves} }}" for moves in (*range(12), 9999)]
    bodies += [f"Pushable = {{}}\n{extra}" for extra in extras]
    assert len(set(map(pixels, bodies))) == len(bodies)


@pytest.mark.parametrize("parent", ["portal_orange", "plate", "gate"])
def test_another_channel_gets_a_label(parent):
    part = parent.split("_")[0].title()
    bodies = [f'extends = "{parent}"\n{part} = {{ channel = "{c}" }}' for c in ("a", "b", "2", "é")]
    assert len({*map(pixels, bodies), pixels(f'extends = "{parent}"')}) == 5


def test_a_tint_becomes_the_tiles_main_colour():
    image = kind_picture(load_sheet(), kind('Solid = {}\nLook = { tint = "#20c040" }'))
    assert max(image.getcolors())[1] == (0x20, 0xC0, 0x40, 255)


def test_an_unknown_tile_is_a_question_mark_and_says_why():
    sheet, looks = load_sheet(), kind_appearance(kind("Solid = {}"))._replace(tile="crat")
    assert problem_with(sheet, looks) == "unknown tile 'crat'; the nearest is 'crate'"
    assert picture(sheet, looks).tobytes() == sheet.tile("unknown").tobytes()


@pytest.mark.parametrize(
    ("look", "problem"),
    [
        ('sheet = "art.png", index = 3', None),
        ('sheet = "art.png", index = 4', "no picture 4; it has 0 to 3"),
        ('sheet = "arts.png"', "the nearest is 'art.png'"),
    ],
)
def test_a_picture_comes_from_a_sheet_beside_the_mod(tmp_path, look, problem):
    art = Image.new("RGB", (32, 32))
    art.paste("red", (16, 16, 32, 32))
    art.save(tmp_path / "art.png")
    (tmp_path / "pack.toml").write_text(level_text("P", f"[kind.x]\nLook = {{ {look} }}"))
    looks = kind_appearance(load(tmp_path / "pack.toml")[0].catalogue.kinds["x"])
    if problem:
        assert problem in problem_with(load_sheet(), looks)
    else:
        assert picture(load_sheet(), looks).getcolors() == [(256, (255, 0, 0, 255))]


@pytest.mark.parametrize(
    ("board", "moves", "name", "tile"),
    [
        ("P / ", "d", "player", "player_down"),
        ("P+@", "", "goal", "goal"),
        ("P+@", "r", "goal", "covered"),
        ("P+r", "r", "red_goal", "red_goal"),
        ("PS=", "", "gate", "gate"),
        ("PS=", "r", "gate", "gate_open"),
        ("PS=", "r", "plate", "plate_pressed"),
        ("P+S=", "r", "plate", "pressed"),
        ("Po#G", "r", "ghost", "scared"),
        ("PG", "r", "player", "death_3"),
    ],
)
def test_looks_follow_the_state_of_play(board, moves, name, tile):
    assert looks_after(board, moves, name).tile == tile


def test_a_ghost_looks_where_it_goes_and_is_only_eyes_once_eaten():
    assert looks_after("P#G/##./##.", "w", "ghost").badges == ("eyes_down",)
    assert looks_after("PoG#", "rr", "ghost").tile.startswith("gone_")
