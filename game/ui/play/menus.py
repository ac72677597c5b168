"""The panels over a game: pause, and how it ended."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from game.art import palette
from game.ui.input.actions import Action
from game.ui.input.events import Event, Press
from game.ui.play.gameplay import Gameplay
from game.ui.play.stats import Stat
from game.ui.shell.destinations import Help, Settings
from game.ui.shell.dialog import Dialog
from game.ui.shell.screen import Navigator
from game.ui.widgets.base import Strip, Widget
from game.ui.widgets.canvas import LINE, Box, Canvas
from game.ui.widgets.controls import Button, Label


class Item(NamedTuple):
    """A line of a menu. Without a function of its own, it does what its action's key does."""

    text: str
    action: Action | None = None
    then: Callable[[], object] | None = None
    stays_open: bool = False  # For one with no action that opens a screen, to come back after it.


class PlayMenu(Dialog):
    """A menu over a game, whose items keep their shortcuts."""

    shade = 0.55

    def __init__(
        self, nav: Navigator, game: Gameplay, title: str, items: list[Item], above: Iterable[Widget]
    ) -> None:
        super().__init__(nav, game.services, title)
        self.width = 210
        self._game = game
        self._shortcuts: dict[Action, Button] = {}
        self.form.set([*above, *map(self._button, items)])

    def handle(self, event: Event) -> bool:
        return (isinstance(event, Press) and self._use_shortcut(event)) or super().handle(event)

    def _use_shortcut(self, press: Press) -> bool:
        if press.means(Action.DEBUGGER):
            self.nav.back()
            self.nav.perform(Action.DEBUGGER)
        elif press.means(Action.RECORD):
            self._game.save_recording()
        elif not press.repeat and (action := next(filter(press.means, self._shortcuts), None)):
            self._shortcuts[action].activate()
        else:
            return False
        return True

    def _button(self, item: Item) -> Button:
        text, action, then, stays_open = item
        if action is None:
            return Button(text, then if then and stays_open else self.closing(then))
        choose = self.closing(then or partial(self.nav.perform, action))
        self._shortcuts[action] = Button(text, choose, self.services.bindings.label(action))
        return self._shortcuts[action]


class EndingMenu(PlayMenu):
    """How a game ended. It leaves in sight the place where that happened."""

    shade = 0.25
    keeps_clear = True


def open_pause_menu(nav: Navigator, game: Gameplay, items: Iterable[Item], leave: Item) -> None:
    everywhere = [
        Item("Help", then=lambda: nav.push(Help(game.session.level)), stays_open=True),
        Item("Settings", then=lambda: nav.push(Settings()), stays_open=True),
    ]
    resume = Item("Resume", Action.PAUSE, lambda: None)
    game.services.sound.play("pause")
    PlayMenu(nav, game, "Paused", [resume, *items, *everywhere, leave], above=[]).open()


def open_ending(
    nav: Navigator, game: Gameplay, items: list[Item], stats: list[Stat], notes: list[str]
) -> None:
    won = game.session.world.tally.status == "won"
    above: list[Widget] = [Strip(2 * LINE + 10, partial(_draw_stats, stats))] if stats else []
    above += [Label(note, palette.ACCENT, "center") for note in notes]
    if game.reason:
        above.insert(0, Label(game.reason, palette.TEXT, "center"))
    title = "Cleared!" if won else "Lost!" if game.reason else "Caught!"
    menu = EndingMenu(nav, game, title, items, above)
    menu.colour = palette.GOOD if won else palette.BAD
    menu.open()


def _draw_stats(stats: list[Stat], canvas: Canvas, row: Box) -> None:
    boxes = row.split_bottom(4)[1].columns(len(stats), gap=2)
    for (name, value, colour), box in zip(stats, boxes, strict=True):
        canvas.pill(box, palette.PANEL_RAISED)
        upper, lower = box.inset(1, 3).split_top(LINE)
        canvas.text(name, upper, palette.TEXT_DIM, "center")
        canvas.text(value, lower, colour, "center")
