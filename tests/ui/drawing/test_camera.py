import arcade
import pytest

from game.ui.drawing.camera import Camera

pytestmark = pytest.mark.usefixtures("blank_window")


def camera_in(columns, rows, *rect):
    camera = Camera(columns, rows)
    camera.rect = arcade.LBWH(*rect)
    return camera


@pytest.mark.parametrize(
    ("width", "height", "size"), [(800, 500, 16), (1921, 1001, 32), (3840, 2160, 64)]
)
def test_a_maze_fits_whole_at_the_largest_crisp_size(width, height, size):
    camera = camera_in(28, 31, 0, 0, width, height)
    assert camera.cell_size == size
    assert len(list(camera.visible_cells())) == 28 * 31
    assert all(value == int(value) for value in camera.corner)


def test_cells_and_window_points_convert_both_ways():
    camera = camera_in(9, 5, 200, 40, 500, 400)
    for cell in range(45):
        rect = camera.cell_rect(cell)
        assert camera.cell_at(rect.left + 1, rect.top - 1) == cell
        assert camera.cell_at(rect.right - 1, rect.bottom + 1) == cell
    assert camera.cell_centre(0)[1] > camera.cell_centre(9)[1]
    assert camera.cell_at(201, 41) is None


def test_it_follows_but_stays_where_it_is_panned_until_the_player_moves():
    camera = camera_in(200, 200, 0, 0, 800, 600)
    camera.follow((100, 100), 1 / 60)
    assert camera.cell_at(400, 300) == 100 * 200 + 100
    camera.pan(10 * camera.cell_size, 0)
    camera.follow((100, 100), 5)
    assert camera.cell_at(400, 300) == 100 * 200 + 90
    camera.follow((101, 100), 5)
    assert camera.cell_at(400, 300) == 100 * 200 + 101


def test_zooming_keeps_the_cell_under_the_pointer_and_has_limits():
    camera = camera_in(512, 512, 0, 0, 1920, 1080)
    cell, size = camera.cell_at(300, 200), camera.cell_size
    camera.zoom_by(2, around=(300, 200))
    assert (camera.cell_at(300, 200), camera.cell_size) == (cell, size + 32)
    camera.zoom_by(-99)
    assert camera.cell_size == 8
    camera.reset()
    assert camera.cell_size == size


def test_the_board_cannot_be_dragged_out_of_sight():
    camera = camera_in(200, 200, 0, 0, 800, 600)
    camera.pan(1e6, -1e6)
    assert 0 in camera.visible_cells()
