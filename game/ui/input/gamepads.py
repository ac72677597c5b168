"""Gamepads, plugged in at any time, as named buttons that go down and up."""

import contextlib
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import pyglet
from pyglet.math import Vec2

_BUTTONS = {
    "leftshoulder": "LB",
    "rightshoulder": "RB",
    "lefttrigger": "LT",
    "righttrigger": "RT",
    "leftstick": "LS",
    "rightstick": "RS",
}
# A stick must come well back before it counts as let go, or it would chatter at the threshold.
_PUSHED, _LET_GO = 0.6, 0.4

Source = tuple[int, str, str]  # The pad, the part of it and the button's name.


@dataclass(eq=False)
class Gamepads:
    """Handles pyglet's controller events. Sticks and triggers count as buttons."""

    on_down: Callable[[Source, str], None]
    on_up: Callable[[Source], None]
    on_plug: Callable[[str], None]
    _down: set[Source] = field(default_factory=set)
    _manager: Any = None

    def start(self) -> None:
        # Without an input device to list, each platform fails in its own way. None is an error.
        with contextlib.suppress(Exception):
            self._manager = pyglet.input.ControllerManager()
            self._manager.push_handlers(self)
            for controller in self._manager.get_controllers():
                self.on_connect(controller)

    def on_connect(self, controller: Any) -> None:
        with contextlib.suppress(OSError, pyglet.input.DeviceException):
            controller.open()
            controller.push_handlers(self)
            self.on_plug(f"Gamepad connected: {controller.name}")

    def on_disconnect(self, controller: Any) -> None:
        controller.remove_handlers(self)
        for _, part, name in [source for source in self._down if source[0] == id(controller)]:
            self._set(controller, part, name, down=False)
        self.on_plug("Gamepad disconnected")

    def on_button_press(self, controller: Any, button: str) -> None:
        self._set(controller, "button", _BUTTONS.get(button, button.title()), down=True)

    def on_button_release(self, controller: Any, button: str) -> None:
        self._set(controller, "button", _BUTTONS.get(button, button.title()), down=False)

    def on_trigger_motion(self, controller: Any, trigger: str, value: float) -> None:
        self._lean(controller, "button", _BUTTONS[trigger], value)

    def on_dpad_motion(self, controller: Any, vector: Vec2) -> None:
        for name, amount in _directions(vector).items():
            self._lean(controller, "dpad", name, amount)

    def on_stick_motion(self, controller: Any, stick: str, vector: Vec2) -> None:
        if stick != "leftstick":
            return
        amounts = _directions(vector)
        # A stick is never quite straight: only its strongest direction counts.
        strongest = max(amounts, key=amounts.__getitem__)
        for name, amount in amounts.items():
            if name == strongest or amount < amounts[strongest] * 0.8:
                self._lean(controller, stick, name, amount if name == strongest else 0)

    def _lean(self, controller: Any, part: str, name: str, amount: float) -> None:
        if not _LET_GO < amount < _PUSHED:
            self._set(controller, part, name, down=amount >= _PUSHED)

    def _set(self, controller: Any, part: str, name: str, *, down: bool) -> None:
        source = (id(controller), part, name)
        if down and source not in self._down:
            self._down.add(source)
            self.on_down(source, f"Pad {name}")
        elif not down and source in self._down:
            self._down.remove(source)
            self.on_up(source)


def _directions(vector: Vec2) -> dict[str, float]:
    return {"Left": -vector.x, "Right": vector.x, "Up": vector.y, "Down": -vector.y}
