"""What each window system sends. macOS is replayed from pyglet's Cocoa source, on any platform."""

import shutil
import subprocess
import sys
from types import SimpleNamespace
from unittest import mock

import pytest

from game.ui.input.actions import Action, Bindings, keyboard
from game.ui.shell import destinations
from tests.ui.samples import CORRIDOR, PUZZLE


class Cocoa:
    """Stands in for an NSWindow on a Retina screen, and sends what `pyglet_view.py` would."""

    def __init__(self, window):
        from pyglet.window import key

        self.window, self.key, self.style = window, key, 0
        self.event = mock.Mock()
        self.event.keyCode.return_value = 0x32  # Not a letter's place.

    def press(self, name, modifiers=0, text=""):
        if text:
            self.window.on_text(text)
        self.window.on_key_press(name and getattr(self.key, name), modifiers)

    def tap(self, name, text=""):
        self.press(name, text=text)
        self.window.on_key_release(name and getattr(self.key, name), 0)

    def command(self, *names):
        """AppKit sends no key-up while Command is down."""
        for name in ("LCOMMAND", *names):
            self.press(name, self.key.MOD_COMMAND)
        self.window.on_key_release(self.key.LCOMMAND, 0)

    def currentEvent(self):
        return self.event

    def backingScaleFactor(self):
        return 2.0

    def styleMask(self):
        return self.style

    def setCollectionBehavior_(self, behaviour):
        pass

    def toggleFullScreen_(self, sender):
        self.style ^= 1 << 14


@pytest.fixture
def mac(ui, monkeypatch):
    from game.ui.shell.platforms import MacOS

    cocoa = Cocoa(ui.window)
    platform = MacOS(SimpleNamespace(_nswindow=cocoa, display=ui.window.display))
    monkeypatch.setattr(ui.window, "platform", platform)
    monkeypatch.setattr(keyboard, "spellings", platform.spellings)
    return cocoa


def test_each_command_z_undoes_one_move(ui, mac):
    play = ui.play(PUZZLE)
    ui.press("Up", "Right", "Right", "Right", "Right")
    mac.command("Z")
    ui.wait(2)
    assert play.session.world.tick == 4
    mac.command("Z", "Z")
    assert play.session.world.tick == 2


def test_a_key_let_go_while_command_is_down_does_not_stick(ui, mac):
    play = ui.play(CORRIDOR)
    mac.press("LEFT")
    mac.command()
    assert play.session.held is None


def test_a_key_with_no_symbol_is_only_its_text(ui, mac):
    ui.app.push(destinations.Lobby())
    ui.click_text("Player")
    ui.press("Ctrl+U")
    for letter in "éя":
        mac.tap(None, letter)
    ui.window.on_text("я")  # A repeat.
    ui.window.update(0.01)
    ui.press("Enter")
    assert ui.services.settings.arcade_name == "éяя"


def test_cyrillic_steers_by_place_on_a_mac(ui, mac):
    play = ui.play(PUZZLE)
    mac.event.keyCode.return_value = 0x0D
    mac.tap(None, "ц")
    ui.wait(1)
    assert play.session.world.tick == 1


def test_text_that_comes_before_its_key_is_not_lost_to_a_new_screen(ui, mac):
    ui.app.push(destinations.Edit())
    mac.tap("SLASH", "/")
    for letter in "ice":
        mac.tap(letter.upper(), letter)
    assert ui.screen._search.value == "ice"


def test_command_and_a_digit_is_a_function_key_and_the_key_bar_says_so(ui, mac):
    play = ui.play(PUZZLE)
    assert "Cmd+1" in ui.texts()
    mac.command("_1")
    assert play.panel
    assert "Cmd+5" in ui.texts()
    assert not ui.layout_faults()
    ui.services.bindings.bind(Action.UP, "Ctrl+1")
    mac.command("_1")
    assert (bool(play.panel), play.session.world.tick) == (True, 1)


def test_command_and_an_arrow_resizes_in_the_editor(ui, mac):
    ui.app.push(destinations.Edit())
    width = ui.screen.work.document.page.width
    mac.command("RIGHT", "RIGHT")
    ui.wait(1)
    assert ui.screen.work.document.page.width == width + 2
    mac.tap("L", "l")
    assert "Cmd+↑↓" in ui.texts()


@pytest.mark.parametrize(("is_trackpad", "amount"), [(True, -1.0), (False, -0.1)])
def test_a_mac_scrolls_the_right_way_and_drags_in_pixels(ui, mac, is_trackpad, amount):
    play, pointers = ui.play(PUZZLE), []
    play.on_pointer = pointers.append
    mac.event.hasPreciseScrollingDeltas.return_value = is_trackpad
    ui.window.on_mouse_scroll(600, 300, 0, amount)  # pyglet has negated a scroll up.
    ui.window.on_mouse_drag(600, 300, 5, -3, 1, 0)
    assert (pointers[0].notches, pointers[1].delta) == (1, (10, -6))


def test_full_screen_on_a_mac_is_native_and_follows_the_green_button(ui, mac):
    ui.press("Alt+Enter")
    assert (mac.style, ui.window.fullscreen) == (1 << 14, False)
    mac.toggleFullScreen_(None)
    ui.wait(1)
    assert (mac.style, ui.services.settings.fullscreen) == (0, False)


def test_a_retina_window_is_measured_in_pixels_and_keeps_its_size(display):
    from game.ui.shell.window import fitted

    size = fitted(None, 1440, 900, scale=2)
    assert size == (2768, 1496)
    assert fitted(size, 1440, 900, scale=2) == size


@pytest.mark.parametrize("is_m1", [False, True])
def test_command_q_asks_the_game_instead_of_ending_the_process(ui, mac, monkeypatch, is_m1):
    cocoa, quits = mock.Mock(CocoaAlternateEventLoop=object if is_m1 else int), []
    monkeypatch.setitem(sys.modules, "pyglet.app.cocoa", cocoa)
    with mock.patch("pyglet.app.run") as run:
        ui.window.platform.run(lambda: quits.append(True))
    (method,) = cocoa._AppDelegate_Implementation._AppDelegate.method.return_value.call_args.args
    assert (method.__name__, method(None, None)) == ("applicationShouldTerminate_", 0)
    assert quits == [True]
    assert (run.call_args.args[0] is not None) == is_m1


def test_dragging_the_window_on_windows_flips_no_undrawn_buffer(ui, monkeypatch):
    monkeypatch.setattr(ui.window, "flip", pytest.fail)
    assert ui.window.draw(0.01) is None  # As `EventLoop._blocking_timer` calls it.


def test_frames_come_at_the_rate_of_the_fastest_screen(display):
    from game.ui.shell.platforms import Platform

    window = mock.Mock()
    modes = None, SimpleNamespace(rate=0), SimpleNamespace(rate=144)
    window.display.get_screens.return_value = [mock.Mock(get_mode=lambda m=m: m) for m in modes]
    assert Platform(window).refresh_rate() == 144


@pytest.mark.parametrize("in_editor", [False, True])
def test_a_trackpad_adds_up_to_one_step_of_zoom(ui, in_editor):
    camera = ui.play(PUZZLE).game.view.camera
    if in_editor:
        ui.app.push(destinations.Edit())
        ui.draw()
        camera = ui.screen.work.board.camera
    ui.draw()
    ui.window.on_mouse_scroll(*camera.rect.center, 0, -1)
    size = camera.cell_size
    for _ in range(12):
        ui.window.on_mouse_scroll(*camera.rect.center, 0, 0.1)
    assert camera.cell_size == size + 16


@pytest.fixture
def layout(ui, monkeypatch):
    """Switches the test's own X server to a keyboard layout, and presses keys by their codes."""
    if not (shutil.which("setxkbmap") and shutil.which("Xvfb")):
        pytest.skip("Needs Xvfb and setxkbmap")

    def switch(name):
        ui.real.press("Shift")  # The server takes on the test keyboard's layout at its first key.
        subprocess.run(["setxkbmap", name], check=True)
        ui.pump()
        monkeypatch.setattr(keyboard, "is_azerty", ui.window.platform.is_azerty())
        ui.relaunch()
        return ui.play(PUZZLE).session.world

    yield switch
    switch("us")


W, A, D, Z, CTRL = "25", "38", "40", "52", "37"  # Places, as X11 numbers them.


def test_a_russian_layout_plays_by_place_and_keeps_stored_keys(ui, layout):
    world = layout("ru")
    ui.real._send("key", W, D, D, Z, f"{CTRL}+{Z}")
    assert world.tick == 1
    ui.services.bindings.bind(Action.MUTE, f"Key {D}")
    ui.real._send("key", D)
    assert (world.tick, ui.services.settings.mute) == (1, True)


def test_a_french_layout_moves_with_zqsd(ui, layout):
    world = layout("fr")
    ui.real._send("key", W, D, A)
    assert (world.tick, ui.services.bindings.label(Action.UNDO)) == (3, "W")
    ui.real._send("key", Z, f"{CTRL}+{W}")
    assert world.tick == 1


def test_an_accented_key_released_with_shift_down_does_not_stick(ui, layout):
    layout("fr")
    ui.real._send("keydown", "11", "keydown", "50", "keyup", "11", "keyup", "50")
    assert not ui.app.keys.is_repeating


@pytest.mark.parametrize("stored", [{"hint": ["Q"]}, {"up": ["Z"], "undo": ["U"]}, {"left": ["J"]}])
def test_stored_keys_mean_on_azerty_what_they_did(stored, monkeypatch):
    before = Bindings(stored)
    monkeypatch.setattr(keyboard, "is_azerty", True)
    for after in (Bindings(stored), Bindings(Bindings(stored).changes())):
        assert list(map(after.actions, "WASDZQ")) == list(map(before.actions, "WASDZQ"))


@pytest.mark.parametrize("action", [Action.UP, Action.HINT])
@pytest.mark.parametrize("key", "IZQWA")
def test_a_key_bound_on_azerty_moves_no_other(action, key, monkeypatch):
    monkeypatch.setattr(keyboard, "is_azerty", True)
    bindings = Bindings({})
    bindings.bind(action, key)
    again = Bindings(bindings.changes())
    assert all(set(again.keys(each)) == set(bindings.keys(each)) for each in Action)
