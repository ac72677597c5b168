"""Playing a level that stores nothing: the editor's test play."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from game.art import palette
from game.levels.level import Level
from game.play.session import Session
from game.ui.input.actions import Action
from game.ui.input.events import Press
from game.ui.play.controller import KeyHint
from game.ui.play.menus import Item, open_ending, open_pause_menu
from game.ui.play.screen import PlayScreen

if TYPE_CHECKING:
    from game.ui.shell.app import App

OnWin = Callable[[Session], object] | None


def try_level(app: "App", level: Level, on_win: OnWin = None) -> None:
    """Play until the level is won or the player goes back. A broken level raises `LevelError`."""
    app.push(PlaytestScreen(app, Session(level), on_win))


class PlaytestScreen(PlayScreen):
    def __init__(self, app: "App", session: Session, on_win: OnWin = None) -> None:
        super().__init__(app, session)
        self._on_win = on_win

    def key_hints(self) -> list[KeyHint]:
        hints = [hint for hint in super().key_hints()[1:] if hint[0] is not Action.HINT]
        return [(Action.BACK, "Leave"), *hints]

    def on_press(self, press: Press) -> bool:
        return not press.means(Action.BACK) and super().on_press(press)

    def open_menu(self) -> None:
        open_pause_menu(self, [Item("Restart", Action.RESTART)], Item("Leave", then=self.leave))

    def show_ending(self) -> None:
        if self.session.world.tally.status == "lost":
            again = [Item("Undo", Action.UNDO), Item("Restart", Action.RESTART)]
            open_ending(self, [*again, Item("Leave", Action.BACK, self.leave)])
            return
        self.app.pop()
        self.app.toast("Cleared!", palette.GOOD)
        if self._on_win:
            self._on_win(self.session)
