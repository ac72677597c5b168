"""Nothing is clipped or overlaps, on any screen, at any size, whatever a level is called."""

import pytest

from game.levels.campaign import worlds
from game.ui.shell.destinations import Ending
from tests.ui.samples import DOOMED, ROOM, keys, level, pack

LONG = "An unreasonably long title that goes on " * 5
FOREIGN = "Очень длинное название 倉庫番のとても長い名前 مستودع Ελληνικά " * 2
WORDY = {"hint": f'"{LONG}"', "par": 123456, "author": f'"{FOREIGN}"'}
TALL = "/".join(["#" * 28, "#P+@" + "." * 23 + "#", *["#" + "." * 26 + "#"] * 28, "#" * 28])
LEVELS = pack(
    level(ROOM, LONG, solution='"rrr"', **WORDY),
    level(TALL, FOREIGN, lives=999, **WORDY),
    level("#?#", FOREIGN),
)


def tour(ui):
    """Visit each screen, stopping at each."""
    ui.services.progress.record_arcade(FOREIGN, 999_999_999, 21)
    yield
    pages = (
        ("Classic", "Player"),
        ("Classic", "Start"),
        ("Rush", "Daily run"),
        ("Campaign", worlds()[-1].title, "Par", "World"),
        ("Mods",),
        ("Help",),
        ("Levels", "Add your own"),
    )
    for path in (*pages, ("Settings", "Controls", "Undo", "Add a key")):
        for text in path:
            ui.click_text(text)
            yield
        ui.go_home()
    ui.app.push(Ending())
    for _ in range(2):
        yield
        ui.press("X")
    ui.window.on_file_drop(0, 0, [str(ui.write(LEVELS, f"{FOREIGN[:60]}.toml"))])
    for key in ("End", "Left", "Enter", "PageUp", "B", "Escape"):
        yield
        ui.press(key)
    for text in ("Bookmarks", "Copy", "Help", "Watch a solution"):
        yield
        ui.click_text(text)
        yield
        ui.press("Escape")
    ui.click_text("Watch a solution")
    ui.click_text("The level's solution")
    yield
    ui.press("Escape", "Escape", *keys("rrr"))
    ui.wait(2)
    yield
    ui.play(DOOMED)
    ui.press("Right")
    ui.wait(10)
    yield


@pytest.mark.parametrize(
    "size", [(800, 600), (1023, 767), (900, 1600), (1850, 1000), (1920, 1080), (3840, 2160)]
)
def test_no_text_is_clipped_or_overlaps(ui, size, monkeypatch):
    ui.resize(*size)
    # Only places matter here, and filling a 4K window in software is slow.
    monkeypatch.setattr(ui.window.ctx.screen, "scissor", (0, 0, 1, 1))
    visited = set()
    for _ in tour(ui):
        visited.add(type(ui.screen).__name__)
        assert ui.layout_faults() == [], ui.texts()
    assert len(visited) >= 16


@pytest.mark.parametrize(
    ("size", "cell"),
    [
        ((800, 600), 16),
        ((1366, 768), 24),
        ((1600, 900), 29),
        ((1920, 1080), 32),
        ((3840, 2160), 64),
    ],
)
def test_an_arcade_maze_is_shown_whole_and_as_large_as_the_window_allows(ui, size, cell):
    ui.resize(*size)
    view = ui.play(pack(level(TALL))).game.view
    ui.draw()
    assert (view.camera.cell_size, len(list(view.camera.visible_cells()))) == (cell, 28 * 31)


@pytest.mark.parametrize(
    ("screen", "cell"), [((1366, 768), 22), ((1920, 1080), 32), ((3840, 2160), 64)]
)
def test_the_default_window_shows_a_maze_as_large_as_the_screen_allows(ui, screen, cell):
    from game.ui.shell.window import fitted

    width, height = fitted(None, *screen)
    assert width <= screen[0] and height <= screen[1] - 80
    ui.resize(width, height)
    view = ui.play(pack(level(TALL))).game.view
    ui.draw()
    assert view.camera.cell_size == cell
    ui.press("F1")
    ui.draw()
    assert view.camera.cell_size >= cell // 16 * 16


def test_a_level_that_waits_to_be_studied_says_so_without_hiding_the_board(ui):
    view = ui.play(pack(level("#######/#P + @#/#....G#/#######", hint='"Look first"'))).game.view
    ui.wait(3)
    assert ui.find("Move to start.")[1] > view.camera.board_rect().top
    assert ui.shows("Look first")


def test_the_layout_check_finds_faults(ui, monkeypatch):
    from game.ui.widgets.box import Box

    def draw(canvas):
        for text, x in (("One", 0), ("Two", 5), ("Edge", canvas.box.width - 5)):
            canvas.text(text, Box(x, 0, 99, 12))

    monkeypatch.setattr(ui.screen, "draw", draw)
    assert ui.layout_faults() == ["'Edge' is cut off", "'One' overlaps 'Two'"]
