"""The settings page."""

from typing import TYPE_CHECKING

from game.art.sheet import sheet_names
from game.ui.menus.controls import ControlsScreen
from game.ui.shell.menu import MenuScreen
from game.ui.widgets.base import ROW, Widget
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.controls import Button, Choice, Heading, Slider, Toggle

if TYPE_CHECKING:
    from game.ui.shell.app import App

_SAMPLE_TILES = ("player", "pellet", "power_pellet", "chaser", "wall", "crate", "goal", "key")


class SettingsScreen(MenuScreen):
    width = 280

    def __init__(self, app: "App") -> None:
        preferences = app.preferences
        change = preferences.change
        super().__init__(
            app,
            "Settings",
            [
                Heading("Sound"),
                Slider(
                    "Volume",
                    lambda: app.settings.volume,
                    lambda volume: change(volume=round(volume)),
                    high=100,
                    step=5,
                ),
                setting_toggle(app, "Mute", "mute"),
                setting_toggle(app, "Background sound", "background_sound"),
                Heading("Picture"),
                setting_toggle(app, "Full screen", "fullscreen"),
                setting_toggle(app, "Reduced motion", "reduced_motion"),
                Choice(
                    "Tiles",
                    sheet_names(),
                    lambda: preferences.sheet_name,
                    lambda name: change(sheet=name),
                ),
                _SheetSample(app),
                Heading("Play"),
                setting_toggle(app, "Warn of dead ends", "dead_end_warning"),
                Button("Controls", lambda: app.push(ControlsScreen(app)), "▶"),
            ],
        )


def setting_toggle(app: "App", text: str, name: str) -> Toggle:
    return Toggle(
        text, lambda: getattr(app.settings, name), lambda on: app.preferences.change(**{name: on})
    )


class _SheetSample(Widget):
    focusable = False

    def __init__(self, app: "App") -> None:
        self._app = app

    def height(self, width: int) -> int:
        return ROW + 7

    def paint(self, canvas: Canvas, focused: bool) -> None:
        strip, _ = self.box.inset(5, 0).split_right(20 * len(_SAMPLE_TILES))
        for name, box in zip(_SAMPLE_TILES, strip.columns(len(_SAMPLE_TILES)), strict=True):
            canvas.picture(self._app.sheet.tile(name), box)
