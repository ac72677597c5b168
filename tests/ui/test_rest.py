"""The window rests, and misses nothing by it. These run the real frame loop on a made-up clock."""

import random
from itertools import pairwise
from types import SimpleNamespace

import arcade
import pytest
from PIL import ImageChops
from pyglet.clock import Clock

from game.art.palette import BACKGROUND
from game.ui.shell import destinations
from game.ui.shell.frame_loop import FrameLoop
from game.ui.shell.screen import Screen
from tests.ui.samples import CORRIDOR, DOOMED, MAZE, PUZZLE, level, pack

HAUNTED = pack(level("########/#P +@o.#/########/#G     #/########", pace='"turns"'))


class Timeline:
    """Runs a window's loop, and notes when it updates and when it draws."""

    def __init__(self, ui, monkeypatch, rate=60):
        self.now, self.window, self.updates, self.flips = 1.0, ui.window, [], []
        self.clock = Clock(lambda: self.now)
        monkeypatch.setattr(ui.window, "loop", FrameLoop(ui.window, self.clock, rate))
        monkeypatch.setattr(ui.window, "flip", lambda: self.flips.append(self.now))
        monkeypatch.setattr(ui.window, "is_hidden", False)

        def update(seconds, update=ui.app.update):
            self.updates.append(self.now)
            update(seconds)

        ui.app.update = update
        ui.window.attach(ui.app)
        ui.window.loop.start()

    def run(self, seconds):
        """Returns the frames that ran, and how many of them were drawn."""
        end, self.updates, self.flips = self.now + seconds, [], []
        while self.now < end:
            self.clock.tick()
            self.now = min(end, self.now + self.clock.get_sleep_time(True) + 1e-9)
        return SimpleNamespace(frames=len(set(self.updates)), drawn=len(self.flips))

    def tap(self, name):
        symbol = getattr(arcade.key, name)
        self.window.on_key_press(symbol, 0)
        self.window.on_key_release(symbol, 0)


@pytest.fixture
def timeline(ui, monkeypatch):
    ui.resize(800, 600)
    return Timeline(ui, monkeypatch)


@pytest.mark.parametrize("keys", [["P"], ["F1", "F5"], ["F1", "F5", "2"]])
def test_a_paused_game_is_not_drawn(ui, timeline, keys):
    ui.play(MAZE)
    ui.services.preferences.change(reduced_motion="F1" in keys)  # Or the ghost still wiggles.
    ui.press(*keys)
    timeline.run(3)
    assert timeline.run(5) == SimpleNamespace(frames=20, drawn=0)


@pytest.mark.parametrize("page", ["Settings", "Browse", "Edit", "Help", "WorldMap", "Ending"])
def test_a_still_page_is_not_drawn(ui, timeline, page):
    ui.app.push(getattr(destinations, page)())
    for _ in range(5):  # The level list counts, and the editor checks, by the real clock.
        timeline.run(3)
    assert timeline.run(2).drawn <= 1


def test_idle_animation_slows_down_and_goes_on(ui, timeline):
    ui.play(HAUNTED)
    assert timeline.run(2).drawn >= 12
    timeline.run(1)
    assert 10 <= timeline.run(6).drawn <= 16


def test_the_title_demo_ends_when_nobody_watches(ui, timeline, monkeypatch):
    monkeypatch.setattr("game.ui.menus.title._ATTRACT_SECONDS", 0.5)
    timeline.run(3)
    assert timeline.run(2).drawn == 0
    timeline.tap("DOWN")
    assert timeline.run(0.4).drawn > 20


def test_a_key_at_rest_shows_at_once_and_its_move_glides(ui, timeline):
    play = ui.play(PUZZLE)
    timeline.run(5.2)
    timeline.tap("RIGHT")
    assert timeline.run(0.001).drawn == 1
    assert 1 < play.game.view._sprites.player_point()[0] < 1.3


def test_a_gamepad_wakes_it_too(ui, timeline):
    ui.play(PUZZLE)
    timeline.run(5.1)
    ui.app.gamepads.on_button_press(None, "start")
    assert timeline.run(0.001).drawn == 1


def test_a_toast_comes_and_goes_on_time(ui, timeline):
    ui.app.push(destinations.Settings())
    timeline.run(3)
    ui.services.toast("Nine long")  # Two seconds' reading.
    start = timeline.now
    timeline.run(4)
    assert (timeline.flips[0] - start, timeline.flips[-1] - start) == pytest.approx((0, 2), abs=0.3)


def test_a_saved_file_is_reloaded_at_rest(ui, timeline):
    play = ui.play(PUZZLE)
    timeline.run(3)
    play.level.file.path.write_text(PUZZLE.replace("Sample", "Another title"))
    timeline.run(1)
    assert ui.shows("Another title")


def test_a_screen_that_announces_nothing_is_animated_all_the_same(ui, timeline):
    class Late(Screen):
        seconds = 0.0

        def update(self, seconds):
            self.seconds += seconds

        def draw(self, canvas):
            canvas.text(f"{max(5, self.seconds):.3f}", canvas.box)

    Late(ui.app, ui.services).open()
    timeline.run(5.3)
    assert timeline.run(1).drawn in (60, 61)
    assert ui.screen.seconds == pytest.approx(6.3, abs=0.05)


@pytest.mark.parametrize("rate", [60, 144])
def test_real_time_gets_each_of_the_screens_frames_even_if_nothing_moves(ui, monkeypatch, rate):
    timeline, play = Timeline(ui, monkeypatch, rate), ui.play(CORRIDOR)
    timeline.run(5)
    tick = play.session.world.tick
    assert timeline.run(1).frames == pytest.approx(rate, abs=1)
    assert play.session.world.tick - tick == pytest.approx(60, abs=1)


def test_a_hidden_window_is_updated_but_not_drawn(ui, timeline):
    timeline.run(0.5)
    ui.window.on_hide()
    assert timeline.run(5).drawn == 0
    assert max(after - before for before, after in pairwise(timeline.updates)) < 0.51
    ui.window.on_show()
    assert timeline.run(0.001).drawn == 1


@pytest.mark.parametrize("text", [HAUNTED, DOOMED], ids=["turns", "real time"])
def test_a_frame_is_left_undrawn_only_if_it_would_look_the_same(ui, timeline, text):
    ui.play(text)
    draw, skipped = random.Random(1), 0
    keys = ("Left", "Right", "Right", "Up", "Z", "R", "T", "=", "-", "F1", "P")
    for number in range(150):
        if number % 6 == 0:
            ui.press(draw.choice(keys))
        if not ui.window.frame(draw.choice([1 / 60, 0.1, 0.2])):
            skipped += 1
            shown = arcade.get_image(components=3)
            ui.window.clear(BACKGROUND)
            ui.window._shown.draw()  # With the sprites as they are now.
            assert not ImageChops.difference(arcade.get_image(components=3), shown).getbbox()
    assert skipped > 10
