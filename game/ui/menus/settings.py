"""The settings page."""

from game.art.sheet import sheet_names
from game.ui.menus.controls import ControlsScreen
from game.ui.shell.menu import MenuScreen
from game.ui.shell.screen import Navigator
from game.ui.shell.services import Services
from game.ui.widgets.base import ROW, Strip
from game.ui.widgets.canvas import Box, Canvas
from game.ui.widgets.controls import Button, Choice, Heading, Slider, Toggle

_SAMPLE_TILES = ("player", "pellet", "power_pellet", "chaser", "wall", "crate", "goal", "key")


class SettingsScreen(MenuScreen):
    """The player's sound, picture and play settings."""

    width = 280

    def __init__(self, nav: Navigator, services: Services) -> None:
        preferences, change = services.preferences, services.preferences.change

        def toggle(text: str, name: str) -> Toggle:
            return Toggle(
                text, lambda: getattr(services.settings, name), lambda on: change(**{name: on})
            )

        def set_volume(volume: float) -> None:
            change(volume=round(volume))

        sheets = sheet_names()
        rows = [
            Heading("Sound"),
            Slider("Volume", lambda: services.settings.volume, set_volume, high=100, step=5),
            toggle("Mute", "mute"),
            toggle("Background sound", "background_sound"),
            Heading("Picture"),
            toggle("Full screen", "fullscreen"),
            toggle("Reduced motion", "reduced_motion"),
            Choice("Tiles", sheets, lambda: preferences.sheet_name, lambda s: change(sheet=s)),
            Strip(ROW + 7, self._draw_sample),
            Heading("Play"),
            toggle("Warn of dead ends", "dead_end_warning"),
            toggle("Show ghosts' next steps", "ghost_previews"),
            Button("Controls", lambda: ControlsScreen(nav, services).open(), "▶"),
        ]
        super().__init__(nav, services, "Settings", rows)

    def _draw_sample(self, canvas: Canvas, box: Box) -> None:
        strip, _ = box.inset(5, 0).split_right(20 * len(_SAMPLE_TILES))
        for name, place in zip(_SAMPLE_TILES, strip.columns(len(_SAMPLE_TILES)), strict=True):
            canvas.picture(self.services.sheet.tile(name), place)
