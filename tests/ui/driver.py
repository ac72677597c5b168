"""Drives the application in a real window, and reads what it shows."""

import time
from contextlib import contextmanager
from functools import cached_property
from itertools import combinations, count
from typing import NamedTuple
from unittest import mock

import arcade
from arcade.types import Rect

from game.art.palette import BACKGROUND
from game.saves.settings import SettingsStore
from game.ui.drawing.painter import painter
from game.ui.input.events import Typed
from game.ui.routes import screen_for
from game.ui.shell.app import App
from game.ui.shell.destinations import PlayLevel
from game.ui.shell.library import Library, Options
from game.ui.shell.services import Services
from game.ui.widgets.canvas import Canvas
from tests.ui.real_input import RealInput

FRAME = 1 / 60
_BUTTONS = {"left": 1, "middle": 2, "right": 4}


class Written(NamedTuple):
    text: str
    ink: Rect
    clip: Rect | None


class Driver:
    """Time passes only in `wait`. An exception in the application fails the test."""

    def __init__(self, window, folder, options=None):
        self.window, self._folder, self._file_numbers = window, folder, count(1)
        arcade.set_window(window)
        window.switch_to()
        self.resize(1280, 720)
        self._start(options)

    def _start(self, options):
        self.services = Services(self.window, Library(options or Options(), SettingsStore()))
        self.app = App(self.services, screen_for)
        self.window.attach(self.app)
        self.app.recover = _raise

    def relaunch(self, options=None):
        """Quit and start again, with the same saves."""
        self.app.close()
        self._start(options)

    def close(self):
        self.window.attach(None)
        self.app.close()

    @property
    def screen(self):
        return self.app.screen

    @cached_property
    def real(self):
        return RealInput(self)

    def write(self, text, suffix=".toml"):
        path = self._folder / f"level-{next(self._file_numbers)}{suffix}"
        path.write_text(text, encoding="utf-8")
        return path

    def open(self, path, number=1):
        self.app.go(PlayLevel(self.services.library.open(path), number - 1))

    def copy(self, text):
        self.window.set_clipboard_text(text)

    def go_home(self):
        self.app.back(to=self.app.screens[0])

    def play(self, text):
        """Open the first level of a file with this text, and return its play screen."""
        self.open(self.write(text))
        self.wait()
        return self.screen

    def press(self, *keys):
        for key in keys:
            self.hold(key)
            self.release(key)
            self.wait()

    def hold(self, key):
        self.app.key_down(key, key)
        if len(key) == 1 or key == "Space":
            self.app.send(Typed(" " if key == "Space" else key.lower()))

    def release(self, key):
        self.app.keys.release(key)

    def type(self, text):
        for character in text:
            key = "Space" if character == " " else character.upper()
            self.app.key_down(key, key)
            self.app.send(Typed(character))
            self.release(key)

    def click(self, x, y, button="left"):
        self.draw()
        self.window.on_mouse_motion(x, y, 0, 0)
        self.window.on_mouse_press(x, y, _BUTTONS[button], 0)
        self.window.on_mouse_release(x, y, _BUTTONS[button], 0)
        self.wait()

    def click_text(self, text):
        self.click(*self.find(text))

    def wait(self, seconds=FRAME):
        for _ in range(round(seconds / FRAME)):
            self.app.update(FRAME)
            self.window.follow_settings(self.services.preferences, FRAME)

    def wait_until(self, condition, timeout=60):
        """For work in another process or on the disk, which takes real time."""
        deadline = time.monotonic() + timeout
        while not condition():
            assert time.monotonic() < deadline, f"Gave up waiting, with {self.texts()} on screen"
            time.sleep(0.01)
            self.wait(0.1)

    def pump(self):
        """Take in all that the window system has had to say, however busy the machine is."""
        if connection := getattr(self.window, "_x_display", None):
            from pyglet.libs.x11 import xlib

            xlib.XSync(connection, False)
        self.window.dispatch_events()

    def resize(self, width, height):
        if self.window.get_size() != (width, height):
            self.window.set_size(width, height)
            self.window.flip()  # A software renderer resizes its buffer only now.
        self.pump()

    def draw(self):
        with painter().recording() as picture:
            self.app.draw()
        self.window.clear(BACKGROUND)
        picture.draw()

    def screenshot(self, path=None):
        self.draw()
        image = arcade.get_image(components=3)
        if path:
            image.save(path)
        return image

    def texts(self):
        return [written.text for written in self._written(self.app.draw)]

    def shows(self, words):
        """Whether these words are on screen, even if a line break comes between them."""
        return words in " ".join(self.texts())

    def find(self, text):
        """The middle of the topmost text that is, or else contains, `text`."""
        written = self._written(self.app.draw)[::-1]
        found = [w for w in written if w.text == text] or [w for w in written if text in w.text]
        assert found, f"{text!r} is not among {[w.text for w in written]}"
        return int(found[0].ink.x), int(found[0].ink.y)

    def layout_faults(self):
        """The top screen's texts that overlap, leave the window or are cut off at a side."""
        self.draw()
        written = self._written(lambda: self.screen.draw(self.services.canvas))
        self.services.canvas.flush()
        whole = arcade.LBWH(0, 0, *self.window.get_size())
        faults, visible = [], []
        for text, ink, clip in written:
            room = clip or whole
            sideways = ink.left < room.left or ink.right > room.right
            if sideways or (not clip and (ink.bottom < 0 or ink.top > whole.top)):
                faults.append(f"{text!r} is cut off")
            elif part := ink.intersection(room):
                visible.append((text, part))
        for (first, a), (second, b) in combinations(visible, 2):
            if a.left < b.right and b.left < a.right and a.bottom < b.top and b.bottom < a.top:
                faults.append(f"{first!r} overlaps {second!r}")
        return faults

    def _written(self, draw):
        written, clips = [], [None]
        write, clipped = Canvas._write, Canvas.clipped

        def note_text(canvas, text, box, colour, size):
            written.append(Written(text, canvas.rect(box.inset(0, 2 * size)), clips[-1]))
            write(canvas, text, box, colour, size)

        @contextmanager
        def note_clip(canvas, box):
            clips.append(canvas.rect(box))
            with clipped(canvas, box):
                yield
            clips.pop()

        painter()._drawings.clear()  # Or unchanged text would be shown without being written.
        with mock.patch.multiple(Canvas, _write=note_text, clipped=note_clip):
            draw()
        return written


def _raise(error):
    raise error
