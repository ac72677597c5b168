"""Playing a level that stores nothing: the editor's test play."""

from game.art import palette
from game.ui.input.actions import Action
from game.ui.input.events import Press
from game.ui.play.controller import KeyHint
from game.ui.play.menus import Item, open_ending, open_pause_menu
from game.ui.play.screen import PlayScreen
from game.ui.shell.destinations import Playtest
from game.ui.shell.screen import Navigator
from game.ui.shell.services import Services


class PlaytestScreen(PlayScreen):
    """Plays a session until it is won or the player leaves."""

    def __init__(self, nav: Navigator, services: Services, to: Playtest) -> None:
        super().__init__(nav, services, to.session)
        self._on_win = to.on_win

    def key_hints(self) -> list[KeyHint]:
        hints = [hint for hint in super().key_hints()[1:] if hint[0] is not Action.HINT]
        return [(Action.BACK, "Leave"), *hints]

    def on_press(self, press: Press) -> bool:
        return not press.means(Action.BACK) and super().on_press(press)

    def turn_level(self, step: int) -> bool:
        return self.hand_level_back(step)

    def open_menu(self) -> None:
        restart, leave = Item("Restart", Action.RESTART), Item("Leave", then=self.leave)
        open_pause_menu(self.nav, self.game, [restart], leave)

    def show_ending(self) -> None:
        if self.session.world.tally.status == "lost":
            undo, restart = Item("Undo", Action.UNDO), Item("Restart", Action.RESTART)
            leave = Item("Leave", Action.BACK, self.leave)
            open_ending(self.nav, self.game, [undo, restart, leave], stats=[], notes=[])
            return
        self.nav.back()
        self.services.toast("Cleared!", palette.GOOD)
        if self._on_win:
            self._on_win(self.session)
