"""The pictures of triggers, effects and motion."""

from dataclasses import dataclass

import pytest
from PIL import Image

from game import load
from game.art.appearance import entity_appearance, kind_appearance, settled_appearance
from game.art.board import board_picture
from game.art.pictures import kind_picture, picture, problem_with
from game.art.sheet import load_sheet
from game.art.thumbnail import thumbnail
from game.play.session import Session
from tests import boards
from tests.art.test_pictures import kind, pixels
from tests.recipes import LEGEND, level


def played(board, moves=""):
    session = Session(level(board, pace="turns"))
    for letter in moves:
        session.move(letter)
    return session


def looks_of(session, name):
    """The appearances of a kind's entities, in reading order."""
    world = session.world
    found = sorted((cell, e) for e, cell in world.cells.items() if world.kind_of(e).name == name)
    return [settled_appearance(world, entity) for _, entity in found]


@pytest.mark.parametrize(
    ("board", "moves", "name", "tile"),
    [
        ("P /W ", "r", "twin", "twin_right"),
        ("L e/P =", "", "sensor", "sensor_pressed"),
        ("L+e/P =", "", "sensor", "sensor"),
        ("Pl[]", "", "red_wall", "red_wall"),
        ("Pl[]", "", "blue_wall", "blue_wall_open"),
        ("Pl[]", "", "lever", "lever"),
        ("Pl[]", "r", "red_wall", "red_wall_open"),
        ("Pl[]", "r", "blue_wall", "blue_wall"),
        ("Pl[]", "r", "lever", "lever_on"),
        ("P.E", "", "exit", "exit"),
        ("P.E", "r", "exit", "exit_open"),
        ("Px", "", "spikes", "spikes"),
        ("Px", "w", "spikes", "spikes_soon"),
        ("Px", "ww", "raised_spikes", "raised_spikes"),
        ("Px", "www", "raised_spikes", "raised_spikes_soon"),
        ("P#N", "www", "nest", "nest"),
        ("P#N", "wwww", "nest", "nest_soon"),
    ],
)
def test_looks_follow_the_state_of_play(board, moves, name, tile):
    assert [looks.tile for looks in looks_of(played(board, moves), name)] == [tile]


def test_a_recipes_tile_is_not_cluttered():
    kinds = level("P").catalogue.kinds
    signs = {}
    for name in LEGEND.values():
        looks = kind_appearance(kinds[name])
        assert not (looks.marks or looks.channel or looks.faint), name
        signs[name] = [badge for badge in looks.badges if not badge.startswith("eyes_")]
    assert {name: badges for name, badges in signs.items() if badges} == {
        "laser": ["beams_right"],
        "mirror": ["turn_slash"],
        "patrol": ["moves_right"],
        "bend": ["turn_clockwise"],
    }


def test_a_patrol_shows_its_way():
    assert looks_of(played("P#p #", "ww"), "patrol")[0].badges == ("moves_left",)


def test_a_twin_with_no_art_differs_from_the_player_even_when_beaten():
    assert pixels('extends = "player"\nMimics = {}') != pixels('extends = "player"')
    lost = played("P##/W C", "r")
    assert looks_of(lost, "twin") != looks_of(lost, "player")


def test_a_piece_has_no_seams_but_pieces_that_meet_have():
    def is_seamless(session, x, y):
        image = board_picture(session.world, load_sheet())
        return len(image.crop((x * 16 - 2, y * 16 + 8, x * 16 + 2, y * 16 + 9)).getcolors()) == 1

    assert is_seamless(played("Pss "), 2, 0)
    assert not is_seamless(played("Ps s ", "r"), 3, 0)


def test_a_thumbnail_joins_pieces_as_the_game_does():
    board = "sss s/s s s/ss  P"
    shown = thumbnail(level(board), load_sheet(), 80, 48)
    assert shown.tobytes() == board_picture(played(board).world, load_sheet()).tobytes()


def test_a_beam_bends_over_a_mirror_and_ends_in_what_stops_it():
    upright, straight, bent, end = (
        looks_of(played("  e/P  /L m"), "beam")[index] for index in (1, 2, 3, 0)
    )
    boxes = [picture(load_sheet(), each).getbbox() for each in (straight, bent, upright, end)]
    assert boxes == [(0, 6, 16, 10), (0, 0, 10, 10), (6, 0, 10, 16), (6, 8, 10, 16)]
    assert end.layer < kind_appearance(kind('extends = "crate"')).layer < bent.layer


def test_each_component_shows_on_a_thing_with_no_art():
    turns = ("clockwise", "anticlockwise", "back", "slash", "backslash", "flip_x", "flip_y")
    ways = ("left", "up", "right", "down")
    bodies = [
        "",
        *(f'Deflects = {{ turn = "{turn}" }}' for turn in turns),
        *(f'{name} = {{ direction = "{way}" }}' for name in ("Moves", "Beams") for way in ways),
        *(f"{name} = {{}}" for name in ("Spawns", "Changes", "Gives", "Counts", "Sends", "Ends")),
        *("Yields = {}", "Pushes = {}", 'Ends = { result = "won" }'),
        *("Timer = { turns = 2 }", "Timer = { turns = 2, passed = 1 }"),
        *("Sends = {}\nCounts = {}", "Sends = {}\nCounts = {}\nGives = {}"),
        "Sends = {}\nCounts = {}\nGives = {}\nEnds = {}",
    ]
    assert len({pixels(f"Solid = {{}}\n{body}") for body in bodies}) == len(bodies)


def test_a_badge_is_letters_or_a_tile_and_leaves_the_picture_to_be_seen():
    badges = ["", "A", "TNT", "é", "?", "%%%", "key", "boots", "badge_pull"]
    kinds = [kind(f'extends = "crate"\nLook = {{ badge = "{badge}" }}') for badge in badges]
    images = [kind_picture(load_sheet(), each) for each in kinds]
    assert len({image.tobytes() for image in images}) == len(badges)
    assert len({image.crop((0, 14, 16, 16)).tobytes() for image in images}) == 1
    slip = kind_appearance(kind('Look = { badge = "bots" }'))
    assert problem_with(load_sheet(), slip) == "unknown tile 'bots'; the nearest is 'boots'"


@pytest.mark.parametrize(("frames", "problem"), [(2, None), (3, "no picture 3")])
def test_frames_run_on_from_the_index(tmp_path, frames, problem):
    art = Image.new("RGB", (48, 16), "red")
    art.paste("blue", (32, 0, 48, 16))
    art.save(tmp_path / "art.png")
    look = f'[kind.x]\nLook = {{ sheet = "art.png", index = 1, frames = {frames} }}'
    (tmp_path / "pack.toml").write_text(boards.level_text("P", look))
    looks = kind_appearance(load(tmp_path / "pack.toml")[0].catalogue.kinds["x"])
    if problem:
        assert problem in problem_with(load_sheet(), looks)
    else:
        reds = [picture(load_sheet(), looks, frame).getpixel((0, 0))[0] for frame in range(3)]
        assert reds == [255, 0, 255]


@pytest.mark.parametrize("name", ["Moves", "Timer", "Joined", "Ray", "Ends", "Deflects", "Beams"])
def test_a_mods_component_that_only_shares_a_name_changes_no_picture(name):
    namesake = dataclass(frozen=True)(type(name, (), {"__annotations__": {"n": int}, "n": 0}))
    kinds = f'[kind.x]\nextends = "crate"\nsymbol = "Z"\n{name} = {{}}'
    mine = boards.level("PZZ", [lambda registry: registry.component(namesake)], kinds=kinds)
    plain = boards.level("P++")
    assert entity_appearance(Session(mine).world, 2) == entity_appearance(Session(plain).world, 2)
    assert len({thumbnail(each, load_sheet(), 48, 16).tobytes() for each in (mine, plain)}) == 1
