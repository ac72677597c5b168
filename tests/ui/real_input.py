"""Keys and clicks that travel through the X server, as a person's would."""

import os
import shutil
import subprocess

import pytest

_X_NAMES = {
    "Enter": "Return",
    "Space": "space",
    "Backspace": "BackSpace",
    "PageUp": "Prior",
    "PageDown": "Next",
    "=": "equal",
    "-": "minus",
    "+": "plus",
    "[": "bracketleft",
    "]": "bracketright",
    ",": "comma",
    ".": "period",
    "/": "slash",
}
_BUTTONS = {"left": 1, "middle": 2, "right": 3}


def xdotool(*arguments):
    if not shutil.which("xdotool") or not os.environ.get("DISPLAY"):
        excuse = pytest.fail if os.environ.get("CI") else pytest.skip
        excuse("Real input needs X11 and xdotool")
    command = ["xdotool", *map(str, arguments)]
    return subprocess.run(command, check=True, capture_output=True, text=True, timeout=60).stdout


def x_name(key):
    *modifiers, name = ["+"] if key == "+" else key.split("+")
    name = _X_NAMES.get(name, name.lower() if len(name) == 1 else name)
    return "+".join([*map(str.lower, modifiers), name])


class RealInput:
    def __init__(self, driver):
        self._driver = driver
        self._window = driver.window
        self._id = driver.window._window
        self._send("windowfocus", self._id)

    def press(self, *keys):
        for key in keys:
            self._send("key", x_name(key))

    def hold(self, key):
        self._send("keydown", x_name(key))

    def release(self, key):
        self._send("keyup", x_name(key))

    def type(self, text):
        self._send("type", "--", text)

    def click(self, x, y, button="left"):
        self._driver.draw()
        self._send(*self._move_to(x, y), "click", _BUTTONS[button])

    def click_text(self, text):
        self.click(*self._driver.find(text))

    def drag(self, start, end, button="left"):
        self._driver.draw()
        self._send(*self._move_to(*start), "mousedown", _BUTTONS[button])
        self._send(*self._move_to(*end), "mouseup", _BUTTONS[button])

    def take_focus_away(self):
        self._send("windowfocus", self._window._get_root())

    def give_focus_back(self):
        self._send("windowfocus", self._id)

    def _move_to(self, x, y):
        return "mousemove", "--window", self._id, int(x), int(self._window.height - 1 - y)

    def _send(self, *arguments):
        xdotool(*arguments)
        self._driver.pump()
        self._driver.wait()
