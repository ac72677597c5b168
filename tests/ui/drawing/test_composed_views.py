"""Beams, pieces, timers and switches in the window, where no change to an entity may tell."""

import random

import arcade
import pytest
from PIL import Image

from components.values import DIRECTIONS
from game.art.appearance import entity_appearance
from game.art.sheet import load_sheet
from game.ui.editor.document_view import DocumentView
from tests.editor.desk import document_of, put
from tests.recipes import LEGEND, RECIPES
from tests.ui.drawing.test_board_view import assert_shows_the_world

BOARD = "########/# e  = #/#  m W #/#L mP l#/# ss x[#/#  w p]#/########"


def undo(scene):
    scene.session.seek(max(0, scene.world.tick - 1))


@pytest.fixture
def recipes(stage):
    return lambda board, **options: stage(board, mods=[*RECIPES], legend=LEGEND, **options)


@pytest.mark.parametrize("seed", range(4))
def test_the_picture_keeps_up_with_random_play_and_undo(recipes, seed):
    scene, draw = recipes(BOARD, pace="turns"), random.Random(seed)
    for _ in range(40):
        if draw.random() < 0.25 or scene.world.tally.status != "playing":
            undo(scene)
        else:
            scene.session.move(draw.choice("lurdw"))
        scene.frames(25)
        if scene.world.tally.status == "playing":
            assert_shows_the_world(scene)


def test_a_beam_changes_all_at_once_and_never_glides(recipes):
    def beam():
        sprites = scene.scene.sprites.values()
        return frozenset((each.point, each.looks.ray) for each in sprites if each.looks.ray)

    scene = recipes("   e /     /LPm  /     ", pace="turns")
    seen = {beam()}
    for change, sensor in (
        (lambda: scene.session.move("r"), "sensor_pressed"),
        (lambda: undo(scene), "sensor"),
    ):
        change()
        for _ in range(12):
            scene.frames()
            seen.add(beam())
        assert scene.sprite("sensor").looks.tile == sensor
    assert len(seen) == 2


def test_what_is_left_of_a_piece_gets_its_rim_back(recipes):
    scene = recipes("Pssw ", pace="turns")
    scene.session.move("r")
    scene.frames(15)
    assert not scene.sprite("slab").looks.joins
    undo(scene)
    scene.frames(15)
    assert_shows_the_world(scene)


def test_in_real_time_spikes_warn_for_half_a_second(recipes):
    scene, tiles = recipes("P#x", pace="realtime"), []
    for _ in range(59):
        scene.frames(ticking=True)
        tiles.append(scene.sprite("spikes").looks.tile)
    assert tiles == ["spikes"] * 29 + ["spikes_soon"] * 30


def test_both_twins_chomp(recipes):
    scene = recipes("P  /W  ", pace="turns")
    scene.session.move("r")
    scene.frames(2)
    for sprite in map(scene.sprite, ("player", "twin")):
        assert sprite.texture is not sprite.frames[0]


@pytest.mark.parametrize(("reduced_motion", "count"), [(False, 3), (True, 1)])
def test_a_mods_frames_play_unless_motion_is_reduced(stage, tmp_path, reduced_motion, count):
    Image.effect_noise((48, 16), 64).save(tmp_path / "art.png")
    look = 'Look = { sheet = "art.png", frames = 3 }'
    (tmp_path / "torch.toml").write_text(f'format = 1\n[kind.torch]\nsymbol = "Z"\n{look}')
    scene = stage("PZ", mods=[str(tmp_path / "torch.toml")], reduced_motion=reduced_motion)
    seen = set()
    for _ in range(40):
        scene.frames()
        seen.add(scene.sprite("tunnel").texture)
    assert len(seen) == count


def test_the_editor_joins_a_piece_as_it_is_painted_and_parts_it_again(blank_window, tmp_path):
    def joins_after(name):
        put(document, (2, 0), name)
        view.follow(load_sheet(), view.camera.rect)
        slabs = (each for each in view.scene.sprites.values() if each.looks.tile == "slab")
        return {slab.cell: set(slab.looks.joins) for slab in slabs}

    document = document_of(tmp_path, "Ps s", mods=["slabs"], legend={"s": "slab"})
    view = DocumentView(document, load_sheet())
    view.camera.rect = arcade.LBWH(0, 0, 640, 480)
    view.scene.build_view()
    assert joins_after("slab") == {1: {(1, 0)}, 2: {(-1, 0), (1, 0)}, 3: {(-1, 0)}}
    assert joins_after("crate") == {1: set(), 3: set()}


@pytest.mark.parametrize("seed", range(3))
def test_the_picture_keeps_up_in_real_time_as_ids_are_reused(recipes, seed):
    board = "#########/# e  = b#/#  m W :#/#L mP l #/# ss x[ #/#j w p]N#/#########"
    scene, draw = recipes(board, pace="realtime", lives=9), random.Random(seed)
    for _ in range(25):
        scene.session.steer(draw.choice(DIRECTIONS))
        scene.frames(draw.randint(10, 40), ticking=True)
    world = scene.world
    scene.frames(100)
    scene.view._show_cues(float("inf"))
    assert world.now > 100
    shown = {key: (each.cell, each.looks) for key, each in scene.scene.sprites.items()}
    assert shown == {key: (at, entity_appearance(world, key)) for key, at in world.cells.items()}
