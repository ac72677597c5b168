from functools import partial
from types import SimpleNamespace

import arcade
import pytest
from PIL import Image

from game.art import font
from game.art.palette import BACKGROUND, LIME, RED, WHITE
from game.art.sheet import load_sheet
from game.ui.drawing.painter import painter
from game.ui.editor.document_view import DocumentView
from tests.boards import level

pytestmark = pytest.mark.usefixtures("blank_window")


def shown(width, height):
    painter().flush()
    return arcade.get_image(0, 0, width, height, components=3)


def on_background(image):
    return Image.alpha_composite(Image.new("RGBA", image.size, BACKGROUND), image).convert("RGB")


def test_text_in_the_window_is_the_fonts_own_picture():
    expected = on_background(font.render("Größe 12 → Я", LIME, scale=3))
    assert painter().text("Größe 12 → Я", 0, 0, LIME, scale=3) == expected.width
    assert shown(*expected.size).tobytes() == expected.tobytes()


def test_clips_nest():
    with painter().clipped(arcade.LBWH(10, 0, 20, 50)), painter().clipped(arcade.LBWH(0, 5, 99, 5)):
        painter().rect(0, 0, 99, 99, RED)
    assert {colour: count for count, colour in shown(99, 99).getcolors()}[RED[:3]] == 20 * 5


def test_endless_new_text_and_pictures_take_no_more_textures(blank_window):
    painter().text("x", 0, 0)
    made = blank_window.ctx.stats.texture[0]
    for number in range(40):  # More than twice what the atlas holds.
        painter().text(f"line {number}", 0, 600)
        painter().picture(Image.new("RGB", (500, 500), (number, 0, 0)), number, 0, 1, WHITE)
    picture = shown(40, 1)
    assert [picture.getpixel((x, 0))[0] for x in range(40)] == list(range(40))
    assert blank_window.ctx.stats.texture[0] == made


def test_a_drawing_is_made_again_only_when_its_subject_changes(blank_window):
    made = []

    def square(colour):
        made.append(colour)
        painter().rect(0, 0, 4, 4, colour)

    for colour in (RED, RED, LIME, LIME, RED):
        blank_window.clear(BACKGROUND)
        painter().repeat("square", colour, partial(square, colour))
        assert shown(4, 4).getpixel((1, 1))[:3] == colour[:3]
    assert made == [RED, LIME, RED]


@pytest.mark.parametrize("fills_the_atlas", ["during", "between"])
def test_a_repeated_drawing_outlives_a_full_atlas(blank_window, fills_the_atlas):
    def fill_the_atlas(moment):
        for _ in range(40 if moment == fills_the_atlas else 0):
            painter().picture(Image.new("RGB", (500, 500)), 100, 100, 1, WHITE)

    def words():
        painter().text("one", 0, 0)
        fill_the_atlas("during")
        painter().text("two", 50, 0)

    pictures = []
    for _ in range(2):
        blank_window.clear(BACKGROUND)
        painter().repeat("words", fills_the_atlas, words)
        pictures.append(shown(100, 30))
        fill_the_atlas("between")
    assert len(pictures[0].getcolors()) == 2
    assert pictures[0].tobytes() == pictures[1].tobytes()


def test_a_plan_that_is_edited_looks_like_one_made_afresh(blank_window):
    sheet, rect = load_sheet(), arcade.LBWH(0, 0, 640, 48)
    stacks = {" ": (), "+": ("crate",), "#": ("wall",), "@": ("goal",), "?": ("gone",)}
    document = SimpleNamespace(
        page=SimpleNamespace(),
        contents=SimpleNamespace(index=0),
        level_kinds=SimpleNamespace(kinds=level("P").catalogue.kinds, stack=stacks.get),
    )

    def paint(cells):
        symbols = "".join(cells.get(cell, " ") for cell in range(40 * 3))
        document.page.rows = symbols[:40], symbols[40:80], symbols[80:]

    def drawn(view):
        blank_window.clear(BACKGROUND)
        view.follow(sheet, rect)
        view.scene.draw()
        return shown(640, 48).tobytes()

    paint({3: "+", 56: "#"})
    edited = DocumentView(document, sheet)
    before = drawn(edited)
    paint({3: "@", 55: "#", 56: "#", 9: "?"})  # 55 and 56 part two chunks.
    assert before != drawn(edited) == drawn(DocumentView(document, sheet))


def test_overlays_mark_the_right_cells_and_break_a_path_at_a_leap(stage):
    scene = stage("P     ")
    scene.view.overlay.fill(4, RED)
    scene.view.overlay.path([1, 0, 5], LIME)
    picture = shown(640, 480)
    colours = [
        picture.getpixel((int(scene.view.camera.cell_centre(c)[0]) + 5, 240)) for c in (0, 2, 4)
    ]
    assert colours == [LIME[:3], BACKGROUND[:3], RED[:3]]
