"""The board is large and even, nothing hides what it is about, and a key has one meaning."""

import pytest

from game.art.themes import THEMES
from game.levels.load import RUSH_FILE
from game.ui.shell import destinations as to
from tests.campaigns import own_campaign
from tests.ui.samples import ROOM, keys, level, pack

THREE = pack(*(level(ROOM, title, solution='"rrr"') for title in ("One", "Two", "Three")))
MAZE = "/".join(["#" * 28, "#P" + "." * 25 + "#", *["#" + "." * 26 + "#"] * 28, "#" * 28])


def test_strength_is_shown_only_when_there_is_one(ui):
    ui.play(pack(level(ROOM, strength=7), level(ROOM)))
    assert {"Strength", "7"} <= set(ui.texts())
    ui.press("PageDown")
    assert not ui.shows("Strength")


@pytest.mark.parametrize("size", [(800, 600), (1366, 768), (900, 1600)])
@pytest.mark.parametrize(("x", "y"), [(1, 1), (3, 3), (4, 5)])
def test_caught_does_not_cover_the_catch(ui, size, x, y):
    rows = [list(row) for row in ["#######", *["#     #"] * 5, "#######"]]
    rows[y][x : x + 2], rows[1][5] = "PG", "."
    ui.resize(*size)
    play = ui.play(pack(level("/".join(map("".join, rows)), pace='"turns"')))
    ui.press("Right")
    ui.wait(4)
    assert "Caught!" in ui.texts() and ui.screen is not play
    for column in (x, x + 1):
        cell = play.game.view.camera.cell_rect(7 * y + column)
        assert not ui.screen._panel.overlaps(ui.services.canvas.box_of(cell))


def test_a_message_moves_off_the_player(ui):
    play = ui.play(pack(level("#######/#+  @ #/#     #/#     #/#  P  #/#######")))
    ui.services.toast("Look out")
    ui.draw()
    assert ui.find("Look out")[1] > play.game.view.camera.cell_rect(3 * 7).top


def test_the_prompt_keeps_off_a_maze_that_fills_the_height(ui):
    ui.resize(1366, 746)
    play = ui.play(pack(level(MAZE, hint='"Look first"')))
    assert ui.shows("Move to start. Look first")
    assert ui.find("Move to start.")[0] > play.game.view.camera.board_rect().right


@pytest.mark.parametrize(
    "way",
    [
        [],
        ["Escape"],
        ["Escape", "Bookmarks"],
        ["Escape", "Watch a solution"],
        ["Escape", "Watch a solution", "The level's solution"],
        keys("rrr"),
    ],
)
@pytest.mark.parametrize(("key", "title"), [("PageDown", "Three"), ("Pad LB", "One")])
def test_page_down_is_the_next_level_from_anywhere_in_a_level(ui, way, key, title):
    ui.open(ui.write(THREE), 2)
    for step in way:
        (ui.press if step in ("Escape", "Right") else ui.click_text)(step)
    ui.wait(1.5)
    ui.press(key)
    assert (ui.screen.session.level.title, len(ui.app.screens)) == (title, 2)


def test_page_down_is_the_next_level_after_a_loss_and_the_last_keeps_its_menu(ui):
    lost = level("#####/#PG.#/#####", pace='"turns"')
    play = ui.play(pack(lost, lost))
    for _ in range(2):
        ui.press("Right")
        ui.wait(4)
        ui.press("PageDown")
    assert play.level.index == 1
    assert ui.shows("This is the last level.") and ui.screen is not play


@pytest.mark.parametrize("before", [[], ["Tab"]])
def test_page_down_is_the_next_level_in_the_browser(ui, before):
    ui.app.push(to.Browse(ui.services.library.open(ui.write(THREE))))
    ui.draw()
    ui.press(*before, "PageDown", "Enter")
    assert ui.screen.session.level.title == "Two"


def test_page_down_is_the_next_maze_in_rush(ui):
    ui.app.push(to.RushLobby())
    ui.draw()
    first = ui.screen.form.index
    ui.press("PageDown")
    assert ui.screen.form.index == first + 1


@pytest.mark.parametrize("before", [[], ["L"], ["F5"]])
def test_page_down_is_the_next_level_in_the_editor(ui, before):
    ui.app.push(to.Edit(ui.write(THREE)))
    editor = ui.screen
    ui.press(*before)
    ui.draw()
    assert (ui.screen is editor) == (not before)
    ui.press("PageDown")
    assert editor.work.document.contents.index == 1


def pellet(ui, play):
    """The pixels of a cell with a pellet, in grey."""
    rect = play.game.view.camera.cell_rect(5 * 28 + 5)
    top = ui.window.height - rect.top
    return ui.screenshot().convert("L").crop((rect.left, top, rect.right, top + rect.height))


def test_a_stretched_tile_is_the_whole_one_scaled_by_area(ui):
    ui.resize(800, 600)
    play = ui.play(pack(level(MAZE)))
    play.game.controller.hold()
    ui.draw()
    # Three times as large and then halved, each screen pixel gets its exact share.
    wanted = pellet(ui, play).resize((48, 48), 0).reduce(2)
    ui.resize(1366, 768)
    ui.draw()
    drawn = pellet(ui, play)
    assert drawn.size == wanted.size
    assert max(abs(a - b) for a, b in zip(drawn.tobytes(), wanted.tobytes(), strict=True)) <= 2


def test_software_opengl_skips_the_stretching_only_while_the_game_runs(ui):
    ui.resize(1366, 768)
    play = ui.play(pack(level(MAZE)))
    play.game.controller.hold()
    ui.draw()
    even = pellet(ui, play)
    play._is_slow = True
    play.game.controller.stop_waiting()
    assert pellet(ui, play).size == even.size and pellet(ui, play) != even
    play.game.controller.hold()
    assert pellet(ui, play) == even


@pytest.mark.parametrize("size", [(800, 600), (1366, 768), (1920, 1080)])
@pytest.mark.parametrize("shape", [(7, 6), (9, 7), (13, 5), (19, 12), (21, 21), (28, 31), None])
def test_a_board_takes_most_of_the_width_or_the_height(ui, size, shape):
    ui.resize(*size)
    if shape:
        rows = ["P.".ljust(shape[0], "#"), *["#" * shape[0]] * (shape[1] - 1)]
        ui.play(pack(level("/".join(rows))))
    else:
        ui.open(RUSH_FILE)
    ui.draw()
    board = ui.screen.game.view.camera.board_rect()
    assert max(board.width / size[0], board.height / size[1]) >= 0.77


def test_a_world_keeps_its_backdrop_around_a_stretched_board(ui, tmp_path):
    ui.resize(1366, 768)
    with own_campaign(tmp_path / "data", {"pantry": "A"}) as stops:
        stops["A"].file.write_text(pack(level(MAZE, "A")))
        ui.open(stops["A"].file)
        picture = ui.screenshot()
    assert ui.screen.game.view.camera.is_stretched
    assert picture.getpixel((5, 300)) == THEMES["pantry"].sky[:3]
