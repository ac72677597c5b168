"""A world's backdrop and tune, in the window."""

from unittest import mock

import pytest

from game import load
from game.art.terrain import Terrain
from game.art.themes import THEMES
from game.levels.campaign import worlds


def play(ui, stop):
    ui.open(stop.file, [level.title for level in load(stop.file)].index(stop.title) + 1)
    ui.wait()


@pytest.mark.parametrize("world", worlds()[2:4], ids=lambda world: world.theme)
def test_scenery_is_seen_and_leaving_out_what_is_hidden_changes_no_pixel(ui, world):
    play(ui, world.stops[0])
    image, theme = ui.screenshot(), THEMES[world.theme]
    seen = {colour for _, colour in image.getcolors(10_000)}
    assert {colour[:3] for count, colour in theme.scenery.getcolors() if count > 1000} <= seen
    with mock.patch.object(Terrain, "is_opaque", return_value=False):
        play(ui, world.stops[0])
        assert ui.screenshot() == image
    ui.press("T")
    assert theme.sky[:3] not in {colour for _, colour in ui.screenshot().getcolors(10_000)}


def test_a_worlds_tune_is_asked_for_through_menus_and_from_level_to_level(ui):
    world = worlds()[1]
    with mock.patch.object(ui.services.sound, "follow") as follow:
        play(ui, world.stops[0])
        ui.press("Escape", "Escape")
        play(ui, world.stops[1])
    assert {call.args[1] for call in follow.call_args_list} == {world.theme}
