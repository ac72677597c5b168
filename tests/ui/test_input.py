"""Bindings, repeats and gamepads."""

import pytest

from game.ui.input.actions import Action, Bindings
from game.ui.input.events import Press, Release
from game.ui.input.held_keys import HeldKeys
from tests.ui.samples import CORRIDOR, PUZZLE


def test_a_rebound_key_leaves_its_old_action_and_survives_storage():
    bindings = Bindings({})
    assert bindings.bind(Action.UP, "Z") == [Action.UNDO]
    again = Bindings(bindings.changes())
    assert again.actions("Z") == {Action.UP}
    assert again.label(Action.UNDO) == "Bksp"
    assert set(bindings.changes()) == {"up", "undo", "undo_push"}
    assert again.actions("Shift+Z") == bindings.actions("Shift+Z")


def test_no_settings_file_can_take_away_the_keys_that_menus_need():
    bindings = Bindings({"up": [], "confirm": ["Escape"], "no such action": ["X"]})
    meanings = [bindings.actions(key) for key in ("Up", "Enter", "Escape")]
    assert meanings == [{Action.UP}, {Action.CONFIRM}, {Action.BACK}]


def test_shift_is_ignored_but_ctrl_is_not():
    bindings = Bindings({})
    assert (bindings.actions("Shift+W"), bindings.actions("Ctrl+W")) == ({Action.UP}, set())


@pytest.mark.parametrize("rate", [30, 60, 144])
def test_a_held_move_repeats_at_the_same_pace_at_any_frame_rate(rate):
    sent = []
    held = HeldKeys(sent.append)
    held.press(1, Press("Up", frozenset([Action.UP])))
    for _ in range(rate):
        held.update(1 / rate)
    held.release_all()
    held.update(1)
    assert [event.repeat for event in sent[:-1]] == [False] + [True] * 10
    assert sent[-1] == Release("Up", frozenset([Action.UP]))


@pytest.mark.parametrize(("action", "seconds"), [(Action.RESTART, [0.1] * 20), (Action.UP, [3])])
def test_neither_a_command_nor_a_slow_frame_brings_a_repeat(action, seconds):
    sent = []
    held = HeldKeys(sent.append)
    held.press(1, Press("X", frozenset([action])))
    for frame in seconds:
        held.update(frame)
    assert len(sent) == 1


def test_key_names(display):
    from pyglet.window import key

    from game.ui.input.key_names import key_name

    assert key_name(key.Z, key.MOD_CTRL | key.MOD_CAPSLOCK) == "Ctrl+Z"
    assert key_name(key.Z, key.MOD_COMMAND) == "Ctrl+Z"
    assert key_name(key.user_key(25)) == "Key 25"
    names = map(key_name, (key.F11, key.EQUAL, key.NUM_ENTER, key.BACKSPACE, key.PAGEUP))
    assert list(names) == ["F11", "=", "Enter", "Backspace", "PageUp"]


@pytest.fixture
def pad(ui, monkeypatch):
    """A pad that is plugged in after the start, through pyglet's own event machinery."""
    import pyglet

    class Manager(pyglet.event.EventDispatcher):
        event_types = ("on_connect", "on_disconnect")

        def get_controllers(self):
            return []

    class Pad(pyglet.event.EventDispatcher):
        event_types = pyglet.input.Controller.event_types
        name = "Test pad"

        def open(self):
            pass

        def tap(self, *buttons):
            for button in buttons:
                self.dispatch_event("on_button_press", self, button)
                self.dispatch_event("on_button_release", self, button)

        def dpad(self, x, y):
            for vector in (pyglet.math.Vec2(x, y), pyglet.math.Vec2()):
                self.dispatch_event("on_dpad_motion", self, vector)

        def stick(self, x, y):
            self.dispatch_event("on_stick_motion", self, "leftstick", pyglet.math.Vec2(x, y))

        def unplug(self):
            manager.dispatch_event("on_disconnect", self)

    manager, pad = Manager(), Pad()
    monkeypatch.setattr(pyglet.input, "ControllerManager", lambda: manager)
    ui.app.gamepads.start()
    manager.dispatch_event("on_connect", pad)
    return pad


def test_a_gamepad_goes_through_the_menus_and_plays(ui, pad):
    assert ui.shows("Gamepad connected: Test pad")
    pad.dpad(0, -1)
    pad.tap("a")
    assert ui.screen.title == "Campaign"
    pad.tap("b")
    play = ui.play(PUZZLE)
    pad.dpad(0, 1)
    pad.tap("x")
    assert play.session.world.tick == 0
    assert {"X", "Undo"} <= set(ui.texts())
    for _ in range(3):
        pad.dpad(1, 0)
    assert play.session.world.tally.status == "won"


def test_a_wobbling_stick_is_one_move(ui, pad):
    play = ui.play(PUZZLE)
    for x, y in ((0.2, 0), (0.65, 0.1), (0.55, 0.2), (0.7, 0.6), (0.9, 0.3), (0, 0)):
        pad.stick(x, y)
    assert play.session.world.tick == 1


def test_unplugging_lets_go_of_the_stick(ui, pad):
    play = ui.play(CORRIDOR)
    pad.stick(-1, 0)
    assert play.session.held == "left"
    pad.unplug()
    assert play.session.held is None


def test_a_machine_without_input_devices_is_no_error(ui, monkeypatch):
    def fail():
        raise FileNotFoundError("/dev/input")

    monkeypatch.setattr("pyglet.input.ControllerManager", fail)
    ui.app.gamepads.start()
    assert ui.shows("Campaign")
