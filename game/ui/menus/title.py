"""The first screen. The others are imported when they are chosen, to keep the launch short."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from game.art import palette
from game.art.logo import logo
from game.ui.input.actions import Action
from game.ui.shell.dialog import Dialog
from game.ui.shell.menu import FormScreen
from game.ui.widgets.canvas import LINE, Canvas
from game.ui.widgets.controls import Button
from game.ui.widgets.key_bar import KEY_BAR, draw_key_bar
from game.version import VERSION
from resources.errors import InputError

if TYPE_CHECKING:
    from game.ui.menus.attract import AttractMode
    from game.ui.shell.app import App

_ATTRACT_DELAY = 0.3


class TitleScreen(FormScreen):
    is_home = True

    def __init__(self, app: "App") -> None:
        choices = {
            "Play": self._play,
            "Levels": self._levels,
            "Arcade": self._arcade,
            "Editor": self._editor,
            "Mods": self._mods,
            "Settings": self._settings,
            "Help": self._help,
            "Quit": app.ask_to_quit,
        }
        super().__init__(app, [Button(*choice, align="center") for choice in choices.items()])
        self._attract: AttractMode | None = None
        self._until_attract = _ATTRACT_DELAY

    def update(self, seconds: float) -> None:
        self._until_attract -= min(seconds, 0.1)
        if self._attract is None and self._until_attract <= 0:
            from game.ui.menus.attract import AttractMode

            self._attract = AttractMode(self.app)
        elif self._attract:
            self._attract.update(seconds)

    def draw(self, canvas: Canvas) -> None:
        room = canvas.box
        picture = logo()
        width = picture.width + 24
        menu_height = self.form.height(width)
        # The maze plays beside the menu where there is room, and else behind it.
        beside = room.width >= width + 240
        share = max(width, room.width * 9 // 20)
        column, maze = room.split_left(share) if beside else (room, room)
        footer, column = column.split_bottom(KEY_BAR + 2)
        if self._attract:
            self._attract.draw(canvas, maze, behind=not beside)
        panel = column.centred(width, picture.height + LINE + menu_height + 44)
        top, rest = panel.inset(8, 10).split_top(picture.height + 2)
        canvas.picture(picture, top)
        tagline, rest = rest.split_top(LINE + 2)
        canvas.text("Chomp. Push. Don't get caught.", tagline, palette.MIST, "center")
        menu = rest.split_bottom(menu_height + 6)[0].centred(120, menu_height)
        canvas.panel(menu.inset(-5))
        self.form.draw(canvas, menu)
        confirm = self.app.bindings.label(Action.CONFIRM)
        draw_key_bar(canvas, footer, [("↑↓", "Move"), (confirm, "Choose")])
        canvas.text(VERSION, footer.inset(6, 0), palette.TEXT_FAINT)

    def leave(self) -> None:
        choices = [("Stay", None), ("Quit", self.app.ask_to_quit)]
        self.app.push(Dialog(self.app, "Quit?", "Your progress is saved.", choices))

    def close(self) -> None:
        if self._attract:
            self._attract.close()

    def dropped(self, paths: Sequence[Path]) -> bool:
        from game.ui.play.opening import open_file

        library = self.app.library
        for path in reversed(paths[1:]):
            try:
                library.open(library.file(path))
            except InputError as error:
                self.app.refuse(error)
        for path in paths[:1]:
            open_file(self.app, path)
        return True

    def _play(self) -> None:
        from game.ui.play.opening import open_level

        if place := self.app.library.first_unsolved(self.app.progress):
            open_level(self.app, *place)
        else:
            self._levels()

    def _levels(self) -> None:
        from game.ui.menus.browser import BrowserScreen

        self.app.push(BrowserScreen(self.app))

    def _arcade(self) -> None:
        from game.ui.menus.lobby import LobbyScreen

        self.app.push(LobbyScreen(self.app))

    def _editor(self) -> None:
        from game.ui.editor.screen import EditorScreen

        self.app.push(EditorScreen(self.app, None, None))

    def _mods(self) -> None:
        from game.ui.menus.mods import ModsScreen

        self.app.push(ModsScreen(self.app))

    def _settings(self) -> None:
        from game.ui.menus.settings import SettingsScreen

        self.app.push(SettingsScreen(self.app))

    def _help(self) -> None:
        from game.ui.menus.help import HelpScreen

        self.app.push(HelpScreen(self.app))
