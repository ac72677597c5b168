import pytest

from game.ui.widgets.box import Box
from resources.errors import InputError


@pytest.fixture
def show(ui):
    from game.ui.shell.menu import MenuScreen

    def show(*widgets):
        ui.app.push(MenuScreen(ui.app, ui.services, "Page", widgets))
        ui.draw()
        return ui.screen.form

    return show


def test_boxes_split_without_gaps_and_never_go_negative():
    box = Box(10, 20, 101, 50)
    assert box.split_right(30) == (Box(81, 20, 30, 50), Box(10, 20, 71, 50))
    assert box.split_bottom(80) == (box, Box(10, 20, 101, 0))
    assert [(each.x, each.right) for each in box.columns(3, gap=2)] == [
        (10, 42),
        (44, 76),
        (78, 111),
    ]


@pytest.mark.parametrize(
    ("size", "scale"), [((800, 600), 2), ((1280, 720), 2), ((1920, 1080), 3), ((3840, 2160), 6)]
)
def test_the_scale_is_whole_and_pixels_map_back_to_units(window, size, scale):
    from game.ui.widgets.canvas import Canvas

    canvas, box = Canvas(*size), Box(7, 9, 30, 11)
    assert (canvas.scale, canvas.box_of(canvas.rect(box))) == (scale, box)


def test_the_focus_skips_labels_wraps_and_stays_in_view(ui, show):
    from game.ui.widgets.controls import Button, Label

    chosen = []
    buttons = [Button(f"Row {n}", lambda n=n: chosen.append(n)) for n in range(60)]
    buttons[1].focusable = False
    show(Label("Words"), *buttons)
    ui.press("Down", "Enter", "Up", "Up", "Enter")
    assert chosen == [2, 59]
    assert (ui.shows("Row 59"), ui.shows("Words")) == (True, False)
    ui.window.on_mouse_scroll(640, 360, 0, 100)
    assert ui.shows("Words")


def test_a_slider_follows_a_drag_past_its_end(ui, show):
    from game.ui.widgets.controls import Slider

    values = [50]
    show(slider := Slider("Level", lambda: values[-1], values.append, high=100, step=10))
    rect = ui.services.canvas.rect(slider.box)
    ui.real.drag((rect.right - 150, rect.y), (rect.right + 100, rect.y - 100))
    assert values == [50, 20, 100]


def test_a_text_field_edits_at_its_caret_and_refuses_in_place(ui, show):
    from game.ui.widgets.controls import Button
    from game.ui.widgets.text_field import TextField

    def refuse(text):
        raise InputError(f"{text} will not do")

    show(Button("First", print), field := TextField("Name", "ac", refuse))
    ui.press("S", "Left")
    ui.type("bé\x1b")
    ui.press("Home", "Delete", "Enter")
    assert (field.value, ui.shows("béc will not do")) == ("béc", True)
    ui.type("w" * 300 + "end")
    assert any("end" in text for text in ui.texts())
    assert (field.error, ui.layout_faults()) == ("", [])


def test_a_toast_goes_away(ui, show):
    show()
    ui.services.toast("Hello")
    assert ui.shows("Hello")
    ui.wait(3)
    assert not ui.shows("Hello")
