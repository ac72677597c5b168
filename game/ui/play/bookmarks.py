"""Adding, visiting and deleting a level's bookmarks."""

from functools import partial

from game.art import palette
from game.ui.input.actions import Action
from game.ui.input.events import Press
from game.ui.play.gameplay import Gameplay
from game.ui.play.progress_saver import CurrentLevel, ProgressSaver
from game.ui.play.stats import length_of
from game.ui.shell.dialog import Dialog
from game.ui.shell.screen import Navigator
from game.ui.widgets.base import Widget
from game.ui.widgets.controls import Button
from game.ui.widgets.form import Row
from game.ui.widgets.text_field import Callback


def add_bookmark(game: Gameplay, saver: ProgressSaver) -> None:
    game.controller.finish_walk()
    world = game.session.world
    place = f"{'Move' if world.turns else 'At'} {length_of(world.tick, world.turns)}"
    game.services.toast(f"Bookmarked: {saver.add_bookmark(game.session, place)}", palette.GOOD)


class BookmarksDialog(Dialog):
    def __init__(
        self, nav: Navigator, game: Gameplay, level: CurrentLevel, visit: Callback
    ) -> None:
        super().__init__(nav, game.services, "Bookmarks")
        self._game, self._level, self._visit = game, level, visit
        self._fill()

    def on_press(self, press: Press) -> bool:
        if press.means(Action.BOOKMARK):
            self._add()
            return True
        return super().on_press(press)

    def _fill(self) -> None:
        key = self.services.bindings.label(Action.BOOKMARK)
        rows: list[Widget] = [Button("Bookmark this position", self._add, key)]
        for name, text in self._level.saver.bookmarks().items():
            delete = Button("Delete", partial(self._delete, name), align="center")
            rows.append(Row([Button(name, partial(self._visit, text)), delete]))
        self.form.set([*rows, Button("Back", self.closing(None))])

    def _add(self) -> None:
        add_bookmark(self._game, self._level.saver)
        self._fill()

    def _delete(self, name: str) -> None:
        self._level.saver.delete_bookmark(name)
        self._fill()
