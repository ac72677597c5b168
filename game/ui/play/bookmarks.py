"""Adding, visiting and deleting a level's bookmarks."""

from functools import partial
from typing import TYPE_CHECKING

from game.art import palette
from game.ui.input.actions import Action
from game.ui.input.events import Press
from game.ui.play.stats import length_of
from game.ui.shell.dialog import Dialog
from game.ui.widgets.base import Widget
from game.ui.widgets.controls import Button
from game.ui.widgets.form import Row

if TYPE_CHECKING:
    from game.ui.play.level import LevelScreen


def add_bookmark(play: "LevelScreen") -> None:
    play.controller.finish_walk()
    world = play.session.world
    place = f"{'Move' if world.turns else 'At'} {length_of(world.tick, world.turns)}"
    play.app.toast(f"Bookmarked: {play.saver.add_bookmark(play.session, place)}", palette.GOOD)


class BookmarksDialog(Dialog):
    def __init__(self, play: "LevelScreen") -> None:
        super().__init__(play.app, "Bookmarks")
        self._play = play
        self._fill()

    def on_press(self, press: Press) -> bool:
        if press.means(Action.BOOKMARK):
            self._add()
            return True
        return super().on_press(press)

    def _fill(self) -> None:
        key = self.app.bindings.label(Action.BOOKMARK)
        rows: list[Widget] = [Button("Bookmark this position", self._add, key)]
        for name, text in self._play.saver.bookmarks().items():
            delete = Button("Delete", partial(self._delete, name), align="center")
            rows.append(Row([Button(name, partial(self._visit, text)), delete]))
        self.form.set([*rows, Button("Back", self.closing(None))])

    def _add(self) -> None:
        add_bookmark(self._play)
        self._fill()

    def _delete(self, name: str) -> None:
        self._play.saver.delete_bookmark(name)
        self._fill()

    def _visit(self, text: str) -> None:
        self.app.pop_to(self._play)
        self._play.jump(self._play.saver.restore(text))
