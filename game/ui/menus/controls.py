"""Choosing the keys and gamepad buttons."""

from functools import partial

from game.ui.input.actions import FIXED_KEYS, Action, keyboard
from game.ui.input.events import Event, Press
from game.ui.shell.dialog import Dialog
from game.ui.shell.menu import MenuScreen
from game.ui.shell.screen import Navigator
from game.ui.shell.services import Services
from game.ui.widgets.controls import Button, Label

_PATIENCE = 6  # Seconds. A gamepad has no Escape to cancel with.


class ControlsScreen(MenuScreen):
    """The page that rebinds actions."""

    def __init__(self, nav: Navigator, services: Services) -> None:
        rows = [
            Button(action.description, partial(self._edit, action), partial(self._keys, action))
            for action in Action
        ]
        rows.append(Button("Reset all controls", self._ask_to_reset))
        super().__init__(nav, services, "Controls", rows)

    def _keys(self, action: Action) -> str:
        return " · ".join(map(keyboard.spell, self.services.bindings.keys(action))) or "none"

    def _edit(self, action: Action) -> None:
        nav, services = self.nav, self.services
        removals = [
            (f"Remove {keyboard.spell(key)}", partial(self._remove, action, key))
            for key in services.bindings.keys(action)
            if key not in FIXED_KEYS
        ]
        add = ("Add a key or button", lambda: _Capture(nav, services, action).open())
        Dialog(nav, services, action.description, choices=[add, *removals, ("Back", None)]).open()

    def _remove(self, action: Action, key: str) -> None:
        self.services.bindings.unbind(action, key)
        self.services.preferences.save_keys()

    def _ask_to_reset(self) -> None:
        choices = [("Keep them", None), ("Reset", self.services.preferences.reset_keys)]
        message = "Every key goes back to its default."
        Dialog(self.nav, self.services, "Reset?", message, choices).open()


class _Capture(Dialog):
    """Waits for the key to bind to an action."""

    def __init__(self, nav: Navigator, services: Services, action: Action) -> None:
        super().__init__(nav, services, action.description, "Press a key or button.")
        self._action, self._seconds_left = action, float(_PATIENCE)
        countdown = Label(lambda: f"Cancels in {self._seconds_left:.0f}", align="center")
        self.form.set([*self.form.widgets, countdown])

    def update(self, seconds: float) -> None:
        self._seconds_left -= seconds
        if self._seconds_left <= 0:
            self.leave()

    def handle(self, event: Event) -> bool:
        if not isinstance(event, Press):
            return super().handle(event)
        services = self.services
        self.nav.back()
        if event.key not in FIXED_KEYS:
            for loser in services.bindings.bind(self._action, event.key):
                services.warn(f"{event.key} no longer means: {loser.description}")
            services.preferences.save_keys()
        elif event.key != "Escape":
            services.refuse(f"{event.key} always means: {FIXED_KEYS[event.key].description}")
        return True
