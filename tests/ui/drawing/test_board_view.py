import gc
import random
import weakref
from itertools import pairwise

import pytest
from PIL import Image, ImageChops

from components.values import DIRECTIONS
from game.art.appearance import settled_appearance
from game.art.board import board_picture
from game.art.palette import BACKGROUND
from game.art.sheet import load_sheet
from tests.mazes import lattice

ROOM = " ######/##P+ @#/#3H=SO#/#######"


def assert_shows_the_world(scene):
    shown = {
        key: (
            sprite.point,
            sprite.looks._replace(tile=sprite.looks.tile.replace("flash", "scared")),
        )
        for key, sprite in scene.scene.sprites.items()
    }
    world = scene.world
    assert shown == {
        entity: (world.grid.xy(cell), settled_appearance(world, entity))
        for entity, cell in world.cells.items()
    }


@pytest.mark.parametrize("name", ["default", "high-contrast"])
def test_the_window_shows_the_screenshot_enlarged_pixel_for_pixel(stage, name):
    scene = stage(ROOM)
    scene.view.configure(load_sheet(name), reduced_motion=False)
    board = board_picture(scene.world, load_sheet(name))
    expected = Image.alpha_composite(Image.new("RGBA", board.size, BACKGROUND), board)
    expected = expected.convert("RGB").resize((7 * 64, 4 * 64), Image.Resampling.NEAREST)
    assert ImageChops.difference(scene.picture(), expected).getbbox() is None


def test_a_piece_whose_centre_is_off_the_window_still_shows(stage):
    scene = stage("+++++P+++++", size=(640, 480))
    scene.view.camera.zoom_by(12)
    scene.view.camera.pan(-100 - scene.view.camera.cell_centre(4)[0], 0)
    picture = scene.picture()
    assert picture.getpixel((1, picture.height // 2))[0] > 150  # Wood, not floor.


def test_a_move_shows_in_the_next_frame_and_then_glides_home(stage):
    scene = stage(ROOM)
    scene.session.move("r")
    assert "push" in scene.frames()
    assert 2 < scene.sprite("player").point[0] < 2.5
    assert scene.view.busy
    scene.frames(10)
    assert not scene.view.busy
    assert_shows_the_world(scene)


def test_a_goal_glows_when_the_block_gets_there_and_then_the_level_flashes(stage):
    scene = stage("P+__@#")
    scene.session.move("r")
    assert "goal_covered" not in scene.frames(6)
    assert scene.sprite("covered") is None
    assert scene.frames(12)[-2:] == ["goal_covered", "won"]
    assert scene.sprite("covered") and scene.view.busy
    flashing = scene.picture().getpixel((5 * 64 + 32, 32))
    scene.frames(90)
    assert not scene.view.busy
    assert sum(flashing) > sum(scene.picture().getpixel((5 * 64 + 32, 32))) + 100


def test_a_refused_push_bumps_and_springs_back(stage):
    scene = stage("P+#")
    scene.session.move("r")
    assert scene.frames(4) == ["bump"]
    assert 0.1 < scene.sprite("player").point[0] < 0.3
    scene.frames(20)
    assert_shows_the_world(scene)


def test_leaning_on_a_stuck_block_bumps_once(stage):
    scene = stage("P+#", pace="realtime")
    scene.session.steer("right")
    assert scene.frames(60, ticking=True).count("bump") == 1


def test_reduced_motion_has_no_glide_and_no_sparks(stage):
    scene = stage("P+@", reduced_motion=True)
    scene.session.move("r")
    assert "won" in scene.frames()
    assert not scene.view.busy
    first = scene.picture()
    scene.frames(7)
    assert scene.picture().tobytes() == first.tobytes()
    assert_shows_the_world(scene)


def test_running_is_even_and_a_pellet_goes_when_it_is_reached(stage):
    scene = stage("P  .    #.")
    scene.session.steer("right")
    places = []
    for _ in range(50):
        if "pellet" in scene.frames(ticking=True):
            assert 2.5 < scene.sprite("player").point[0] < 2.8
        places.append(scene.sprite("player").point[0])
        assert len(scene.scene.sprites) == (3 if places[-1] < 2.6 else 2)
    assert places[0] > 0
    assert all(b - a == pytest.approx(1 / 8, abs=0.01) for a, b in pairwise(places))


@pytest.mark.parametrize("board", ["  #######P", " PO#####B "])
def test_wrapping_and_portals_never_cross_the_board(stage, board):
    scene = stage(board, wrap=True)
    scene.session.move("r")
    for _ in range(15):
        scene.frames()
        assert not 2.01 < scene.sprite("player").point[0] < 7.99
    assert_shows_the_world(scene)


def test_the_death_plays_where_it_happened_although_the_world_has_moved_on(stage):
    scene = stage("P      G#.")
    scene.session.steer("right")
    while not scene.view.holding:
        scene.frames(ticking=True)
    scene.session.steer(None)
    tiles = set()
    while sprite := scene.sprite("death"):
        assert sprite.point[0] > 3
        tiles.add(sprite.looks.tile)
        scene.frames()
    assert len(tiles) == 8 and not scene.view.holding
    assert_shows_the_world(scene)


def test_scared_ghosts_flash_only_near_the_end(stage):
    scene = stage("Po#G#.")
    scene.session.steer("right")
    scene.frames(5, ticking=True)
    flashes = []
    for _ in range(300):
        scene.frames(ticking=True)
        flashes.append(bool(scene.sprite("flash")))
    assert not any(flashes[:150])
    assert sum(now and not before for before, now in pairwise(flashes)) == 5
    assert scene.sprite("ghost")


def test_an_eaten_ghosts_score_floats_up_and_fades(stage):
    scene = stage("#####/Po  G/####.")
    scene.session.steer("right")
    while "ghost_eaten" not in scene.frames(ticking=True):
        pass
    assert [mark.text for mark in scene.view._effects._marks if mark.text] == ["200"]
    scene.frames(90)
    assert not scene.view._effects._marks


@pytest.mark.parametrize("pace", ["turns", "realtime"])
@pytest.mark.parametrize("seed", range(12))
def test_the_sprites_end_up_true_after_any_play_and_undo(stage, pace, seed):
    draw = random.Random(seed)
    cells = [*draw.choices(" " * 22 + "..oo++@@2UII__<^OBS=KDX%RrG#", k=62), "P"]
    draw.shuffle(cells)
    board = "/".join("".join(cells[row : row + 9]) for row in range(0, 63, 9))
    scene = stage(board, pace=pace, wrap=True, lives=5, win=[])
    session = scene.session
    for _ in range(12):
        for _ in range(6):
            if draw.random() < 0.15 or scene.world.tally.status != "playing":
                session.seek(scene.world.tick - draw.choice([1, 1, 2, 30]))
            elif pace == "turns":
                session.move(draw.choice("lurdw"))
            else:
                session.steer(draw.choice(DIRECTIONS))
            scene.frames(draw.choice([0, 1, 3, 25]), ticking=pace == "realtime")
        scene.view.update(0)
        for _ in range(3):
            scene.view._sprites.motion.now += 1e6  # A paused real-time game stops between cells.
            scene.view.update(2)
        assert_shows_the_world(scene)
        scene.view._sprites.motion.restart()


def test_a_large_board_has_sprites_only_near_the_view(stage):
    scene = stage(lattice(129, 129, "CAFY"))
    for cell in (129 * 64 + 64, 129 * 129 - 1, 0):
        scene.view.camera.look_at(cell)
        scene.frames(3)
        in_view = {
            e for at in scene.view.camera.visible_cells() for e in scene.world.grid.occupants[at]
        }
        assert in_view <= scene.scene.sprites.keys()
        assert len(scene.scene.sprites) < len(scene.world.cells) / 3


def test_zooming_far_out_fills_in_over_a_few_frames(stage):
    scene = stage("P" + "/".join(["#" * 150] * 110)[1:-1] + "@")
    scene.view.camera.zoom_by(-9)
    scene.frames()
    assert scene.sprite("player") and not scene.sprite("goal")
    scene.frames(2)
    assert scene.sprite("goal")


def test_an_unknown_tile_is_reported_once(stage):
    scene = stage("Pxx", kinds='[kind.x]\nsymbol = "x"\nLook = { tile = "crat" }')
    assert scene.view.problems == ["unknown tile 'crat'; the nearest is 'crate'"]


def test_closed_views_leave_nothing_behind(stage, blank_window):
    def open_and_close():
        scene = stage(ROOM)
        scene.picture()
        scene.view.configure(load_sheet("high-contrast"), reduced_motion=False)
        scene.picture()
        left = [weakref.ref(thing) for thing in (scene.world, scene.sprite("crate"))]
        scene.view.close()
        return left

    def live_objects():
        for _ in range(2):
            gc.collect()
            blank_window.ctx.gc()
        stats = blank_window.ctx.stats
        counts = (stats.texture, stats.buffer, stats.program, stats.framebuffer, stats.vertex_array)
        return [made - freed for made, freed in counts]

    open_and_close()
    before = live_objects()
    left = [reference for _ in range(4) for reference in open_and_close()]
    assert live_objects() == before
    assert not any(reference() for reference in left)
