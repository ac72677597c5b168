"""The title menu."""

from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from game.art import palette
from game.art.logo import logo
from game.ui.input.actions import Action
from game.ui.input.events import Event
from game.ui.shell import destinations as to
from game.ui.shell.dialog import Dialog
from game.ui.shell.menu import FormScreen
from game.ui.shell.screen import Navigator
from game.ui.shell.services import Services
from game.ui.widgets.base import Text
from game.ui.widgets.canvas import LINE, Canvas
from game.ui.widgets.controls import Button
from game.ui.widgets.key_bar import KEY_BAR, draw_key_bar
from game.version import VERSION
from resources.errors import InputError

if TYPE_CHECKING:
    from game.ui.menus.attract import AttractMode

_ATTRACT_DELAY = 0.3
_ATTRACT_SECONDS = 60  # With no input for this long nobody is watching, and the demo fades out.


class TitleScreen(FormScreen):
    """The screen at the bottom of the stack, with the attract mode beside its menu."""

    is_home = True

    def __init__(
        self, nav: Navigator, services: Services, make_attract: Callable[[Services], "AttractMode"]
    ) -> None:
        choices: dict[Text, Callable[[], object]] = {
            lambda: self._onward[0]: lambda: nav.push(self._onward[1]),
            "Campaign": lambda: nav.push(to.WorldMap()),
            "Rush": lambda: nav.push(to.RushLobby()),
            "Classic": lambda: nav.push(to.Lobby()),
            "Levels": lambda: nav.push(to.Browse()),
            "Editor": lambda: nav.push(to.Edit()),
            "Mods": lambda: nav.push(to.Mods()),
            "Settings": lambda: nav.push(to.Settings()),
            "Help": lambda: nav.push(to.Help()),
            "Quit": nav.quit,
        }
        buttons = [Button(*choice, align="center") for choice in choices.items()]
        super().__init__(nav, services, buttons)
        self._make_attract = make_attract
        self._attract: AttractMode | None = None
        self._until_attract = _ATTRACT_DELAY
        self._seconds_untouched = 0.0

    @cached_property
    def _onward(self) -> tuple[str, to.Destination]:
        """The first choice. It is worked out when it is shown, which a launch may never do."""
        journey = self.services.journey
        if stop := journey.current():
            return f"{'Continue' if journey.has_begun else 'Begin'}: {stop.place}", to.PlayStop(
                stop
            )
        return "Continue: The End", to.Ending()

    def shown(self) -> None:
        vars(self).pop("_onward", None)

    def handle(self, event: Event) -> bool:
        self._seconds_untouched = 0
        return super().handle(event)

    def update(self, seconds: float) -> None:
        self._until_attract -= min(seconds, 0.1)
        if self._attract is None and self._until_attract <= 0:
            self._attract = self._make_attract(self.services)
        elif self._attract:
            self._seconds_untouched += seconds
            self._attract.update(seconds, self._seconds_untouched < _ATTRACT_SECONDS)

    def draw(self, canvas: Canvas) -> None:
        room = canvas.box
        picture = logo()
        width = picture.width + 24
        menu_height = self.form.height(width)
        # The maze plays beside the menu where there is room, and else behind it.
        beside = room.width >= width + 240
        share = max(width, room.width * 2 // 5)
        column, maze = room.split_left(share) if beside else (room, room)
        footer, column = column.split_bottom(KEY_BAR + 2)
        if self._attract:
            self._attract.draw(canvas, maze, behind=not beside)
        panel = column.centred(width, picture.height + LINE + menu_height + 44)
        top, rest = panel.inset(8, 10).split_top(picture.height + 2)
        canvas.picture(picture, top)
        tagline, rest = rest.split_top(LINE + 2)
        canvas.text("Chomp. Push. Don't get caught.", tagline, palette.MIST, "center")
        menu = rest.split_bottom(menu_height + 6)[0].centred(156, menu_height)
        canvas.panel(menu.inset(-5))
        self.form.draw(canvas, menu)
        confirm = self.services.bindings.label(Action.CONFIRM)
        draw_key_bar(canvas, footer, [("↑↓", "Move"), (confirm, "Choose")])
        canvas.text(VERSION, footer.inset(6, 0), palette.TEXT_FAINT)

    def leave(self) -> None:
        choices = [("Stay", None), ("Quit", self.nav.quit)]
        Dialog(self.nav, self.services, "Quit?", "Your progress is saved.", choices).open()

    def close(self) -> None:
        if self._attract:
            self._attract.close()

    def dropped(self, paths: Sequence[Path]) -> bool:
        library = self.services.library
        for path in reversed(paths[1:]):
            try:
                library.open(path)
            except InputError as error:
                self.services.refuse(error)
        for path in paths[:1]:
            self.nav.go(to.destination_for(library.open(path)))
        return True
