"""The window test that runs on any system: it needs no tool to press the keys."""

import pytest

from tests.ui.samples import ROOM, level, pack


@pytest.mark.smoke
def test_a_level_is_won_in_the_window_with_a_hint(ui):
    from pyglet.window import key

    def tap(symbol):
        ui.window.dispatch_event("on_key_press", symbol, 0)
        ui.window.dispatch_event("on_key_release", symbol, 0)
        ui.pump()
        ui.wait()

    screen = ui.play(pack(level(ROOM)))
    start = ui.screenshot()
    tap(key.H)
    ui.wait_until(lambda: screen._hints.hint == "rR")
    for _ in range(3):
        tap(key.RIGHT)
    ui.wait(2)
    assert screen.session.world.tally.status == "won"
    assert ui.screenshot() != start
