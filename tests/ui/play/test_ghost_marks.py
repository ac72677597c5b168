"""The ghosts' previews on screen."""

from PIL import ImageChops

from tests import boards

BOARD = "###########/#P.......Y#/#.#######.#/#........C#/###########"


def marks(ui):
    """The part of the picture that the setting changes."""
    ui.wait(1)
    shown = ui.screenshot()
    ui.services.preferences.change(ghost_previews=False)
    hidden = ui.screenshot()
    ui.services.preferences.change(ghost_previews=True)
    return ImageChops.difference(shown, hidden).convert("L").point(bool)


def test_they_follow_moves_and_undo_and_a_setting_hides_them(ui):
    screen = ui.play(boards.level_text(BOARD, pace="turns"))
    first = marks(ui)
    ui.press("Right")
    second = marks(ui)
    ui.press("Z")
    assert first.getbbox() == marks(ui).getbbox() != second.getbbox()
    assert not screen.session.assisted


def test_real_time_has_none(ui):
    ui.play(boards.level_text(BOARD, pace="realtime"))
    assert marks(ui).getbbox() is None
