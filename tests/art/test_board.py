import pytest

from game.art.board import board_picture
from game.art.layout import wall_name
from game.art.sheet import load_sheet
from game.art.thumbnail import thumbnail
from game.levels.level import Level
from game.play.session import Session
from tests.boards import level
from tests.mazes import lattice


def drawn(board):
    session = Session(level(board))
    return board_picture(session.world, load_sheet())


def cell(image, x, y):
    return image.crop((x * 16, y * 16, x * 16 + 16, y * 16 + 16))


@pytest.mark.parametrize("joins", range(16))
def test_a_wall_joins_the_walls_beside_it(joins):
    left, up, right, down = ("#" if joins >> bit & 1 else "." for bit in range(4))
    expected = load_sheet().tile("floor").copy()
    expected.alpha_composite(load_sheet().tile(wall_name(joins)))
    assert cell(drawn(f"P{up}./{left}#{right}/.{down}."), 1, 1).tobytes() == expected.tobytes()


def test_a_thick_wall_has_no_holes():
    middle = cell(drawn("###P/### /### "), 1, 1)
    assert middle.tobytes() == load_sheet().tile("wall_fill").tobytes()


def test_empty_floor_outside_the_walls_is_void_but_a_tunnel_is_not():
    image = drawn(" ### /## ##/  P  /#####")
    assert cell(image, 0, 0).getbbox() is None
    assert cell(image, 0, 2).getchannel("A").getextrema() == (255, 255)


def test_a_thumbnail_is_the_opening_position_and_builds_no_world(monkeypatch):
    board = " ####/#P+@#/#3GH#/#####"
    expected = drawn(board)
    monkeypatch.delattr(Level, "build_world")
    assert thumbnail(level(board), load_sheet(), 90, 70).tobytes() == expected.tobytes()


@pytest.mark.parametrize("box", [(1, 1), (20, 12), (96, 64), (200, 200), (999, 999)])
@pytest.mark.parametrize("board", ["P+@", lattice(28, 31, "CAFY"), "no player"], ids=len)
def test_a_thumbnail_fits_its_box_and_is_not_blank(board, box):
    image = thumbnail(level(board), load_sheet(), *box)
    assert image.width <= box[0] and image.height <= box[1]
    assert image.getbbox()
