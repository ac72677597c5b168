"""Choosing the keys and gamepad buttons."""

from functools import partial
from typing import TYPE_CHECKING

from game.art import palette
from game.ui.input.actions import FIXED_KEYS, Action
from game.ui.input.events import Event, Press
from game.ui.shell.dialog import Dialog
from game.ui.shell.menu import MenuScreen
from game.ui.widgets.controls import Button, Label

if TYPE_CHECKING:
    from game.ui.shell.app import App

_PATIENCE = 6  # Seconds. A gamepad has no Escape to cancel with.


class ControlsScreen(MenuScreen):
    def __init__(self, app: "App") -> None:
        rows = [
            Button(action.description, partial(self._edit, action), partial(self._keys, action))
            for action in Action
        ]
        super().__init__(app, "Controls", [*rows, Button("Reset all controls", self._ask_to_reset)])

    def _keys(self, action: Action) -> str:
        return " · ".join(self.app.bindings.keys(action)) or "none"

    def _edit(self, action: Action) -> None:
        app = self.app
        removals = [
            (f"Remove {key}", partial(self._remove, action, key))
            for key in app.bindings.keys(action)
            if key not in FIXED_KEYS
        ]
        add = ("Add a key or button", lambda: app.push(_Capture(app, action)))
        app.push(Dialog(app, action.description, choices=[add, *removals, ("Back", None)]))

    def _remove(self, action: Action, key: str) -> None:
        self.app.bindings.unbind(action, key)
        self.app.preferences.save_keys()

    def _ask_to_reset(self) -> None:
        choices = [("Keep them", None), ("Reset", self.app.preferences.reset_keys)]
        self.app.push(Dialog(self.app, "Reset?", "Every key goes back to its default.", choices))


class _Capture(Dialog):
    def __init__(self, app: "App", action: Action) -> None:
        self._action, self._seconds_left = action, float(_PATIENCE)
        countdown = Label(lambda: f"Cancels in {self._seconds_left:.0f}", align="center")
        super().__init__(app, action.description, "Press a key or button.", widgets=[countdown])

    def update(self, seconds: float) -> None:
        self._seconds_left -= seconds
        if self._seconds_left <= 0:
            self.leave()

    def handle(self, event: Event) -> bool:
        if not isinstance(event, Press):
            return super().handle(event)
        app = self.app
        app.pop()
        if event.key not in FIXED_KEYS:
            for loser in app.bindings.bind(self._action, event.key):
                app.toast(f"{event.key} no longer means: {loser.description}", palette.WARNING)
            app.preferences.save_keys()
        elif event.key != "Escape":
            app.refuse(f"{event.key} always means: {FIXED_KEYS[event.key].description}")
        return True
