"""The menus of a level that is played from a file: pause, result, replays and bookmarks."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from game.art import palette
from game.levels.campaign import Stop, next_stop, side_level_after
from game.play.recording import Recording
from game.play.session import Session
from game.ui.input.actions import Action
from game.ui.input.events import Press
from game.ui.play import sharing
from game.ui.play.file_games import FileGames
from game.ui.play.gameplay import Gameplay
from game.ui.play.level_choice import next_unsolved
from game.ui.play.menus import Item, open_ending, open_pause_menu
from game.ui.play.progress_saver import ProgressSaver
from game.ui.play.stats import Stat, is_within_par, length_of
from game.ui.play.watch_dialog import WatchDialog
from game.ui.shell.destinations import Browse, Edit, PlayStop, Replay, WorldMap
from game.ui.shell.dialog import Dialog
from game.ui.shell.level_file import LevelFile
from game.ui.shell.screen import Navigator
from game.ui.widgets.base import Widget
from game.ui.widgets.controls import Button
from game.ui.widgets.form import Row
from game.ui.widgets.text_field import Callback
from resources.files import DATA

_RECORDS = {
    "moves": "New best: fewest moves",
    "pushes": "New best: fewest pushes",
    "ticks": "New best time",
    "score": "New high score",
}


@dataclass
class CurrentLevel:
    """The level in play: its place in a file, and its saver. A reload changes both."""

    file: LevelFile
    index: int
    saver: ProgressSaver
    stop: Stop | None
    stored: FileGames
    has_watched: bool = False  # A solution, since the last win. A restart does not unsee it.

    @property
    def leads_to_the_end(self) -> bool:
        """Whether it is the campaign's last, and has been won."""
        return self.stop is not None and not next_stop(self.stop, 1) and self.saver.summary.solved


class LevelMenus:
    """A level's pause and result menus. `visit` goes to another game of the level."""

    def __init__(
        self, nav: Navigator, game: Gameplay, level: CurrentLevel, visit: Callable[[Session], None]
    ) -> None:
        self._nav, self._game, self._level, self._visit = nav, game, level, visit
        self._replays = Item("Watch a solution", then=self._offer_replays, stays_open=True)

    def open_pause(self) -> None:
        nav, game, level = self._nav, self._game, self._level
        bookmarks = partial(
            BookmarksDialog, nav, game, level, lambda text: self._visit(level.saver.restore(text))
        )
        offer_copies = partial(sharing.offer_copies, nav, game.services, game.session)
        world = game.session.world
        items = [
            Item("Restart", Action.RESTART),
            *[Item("Undo the last push", Action.UNDO_PUSH)] * world.turns,
            Item("Bookmarks", then=lambda: bookmarks().open(), stays_open=True),
            self._replays,
        ]
        if any(each.result == "unfinished" for each in level.stored.games):
            items.append(self._replays._replace(text="Continue a saved game"))
        items += [Item("Copy", then=offer_copies, stays_open=True)]
        items += [Item("Save a recording", Action.RECORD)]
        if not level.file.path.is_relative_to(DATA):
            items.append(Item("Edit this level", then=self._edit))
            if world.turns:
                items.append(Item("Export solutions", Action.EXPORT))
            if any(each.draft.solutions for each in level.file.levels):
                items.append(Item("Import solutions", Action.IMPORT))
        if self._has_next():
            items.append(Item("Next level", Action.NEXT))
        if self._skips_solved():
            items.append(Item("Next unsolved level", Action.NEXT_UNSOLVED))
        if len(level.file.levels) > 1:
            items.append(Item("Go to level", Action.GO_TO))
        open_pause_menu(nav, game, items, Item(self._way_out, then=self._browse))

    def open_result(self, new_records: set[str]) -> None:
        nav, game, world = self._nav, self._game, self._game.session.world
        back = Item("Undo" if world.turns else "Rewind", Action.UNDO)
        levels = Item(self._way_out, Action.BACK, self._browse)
        score = Stat("Score", f"{world.tally.score:,}")
        if world.tally.status == "lost":
            stats = [] if world.turns else [score]
            notes = [_RECORDS["score"]] if new_records and stats else []
            open_ending(nav, game, [back, Item("Restart", Action.RESTART), levels], stats, notes)
            return
        others = [Item("Play again", Action.RESTART), back, self._replays]
        onward = self._onward()
        items = [*onward, *others, levels] if onward else [levels, *others]
        stats = [
            Stat("Moves" if world.turns else "Time", length_of(world.tick, world.turns)),
            Stat("Pushes", str(world.tally.pushes)) if world.turns else score,
        ]
        if world.rules.par is not None:
            stats.append(Stat("Par", length_of(world.rules.par, world.turns), palette.ACCENT))
        if best := self._level.saver.best_length:
            stats.append(Stat("Best", length_of(best, world.turns), palette.GOOD))
        if new_records:
            game.services.sound.play("record")
        open_ending(nav, game, items, stats, self._notes(new_records))

    def _notes(self, records: set[str]) -> list[str]:
        session, world = self._game.session, self._game.session.world
        if session.assisted:
            return ["No record: a system was switched off, or the game was edited or slowed."]
        notes = [] if "first" in records else [_RECORDS[n] for n in _RECORDS if n in records]
        if session.hinted:
            has_star = self._level.saver.summary.par_met
            notes.append("Won with hints. " + ("Your star stays." if has_star else "No star yet."))
        elif is_within_par(world):
            notes.append("★ Par met")
        if target := self._level.stored.target:
            notes.append(_against_target(world.tick, world.tally.pushes, *target))
        if not (world.turns or session.rewound or session.hinted):
            notes.append("● No rewind")
        if len(self._level.file.levels) > 1 and not (self._has_next() or self._level.stop):
            notes.append("That was the last level!")
        return notes

    @property
    def _way_out(self) -> str:
        return "Map" if self._level.stop else "Levels"

    def _onward(self) -> list[Item]:
        """Where a win leads."""
        stop, items = self._level.stop, []
        if self._level.leads_to_the_end:
            items.append(Item("The End", Action.NEXT))
        elif self._has_next():
            name = "Next world" if stop and stop.is_set_piece else "Next level"
            items.append(Item("Back to the path" if stop and stop.side else name, Action.NEXT))
        if self._skips_solved():
            items.append(Item("Next unsolved level", Action.NEXT_UNSOLVED))
        if side := stop and side_level_after(stop):
            go_aside = partial(self._nav.replace, PlayStop(side))
            items.append(Item(f"Side level: {side.title}", then=go_aside))
        return items

    def _skips_solved(self) -> bool:
        """Whether the file's next unsolved level is another than its next."""
        services, level = self._game.services, self._level
        place = None if level.stop else next_unsolved(services, level.file, level.index)
        return place not in (None, services.library.neighbour(level.file, level.index, 1))

    def _has_next(self) -> bool:
        return bool(self._game.services.library.neighbour(self._level.file, self._level.index, 1))

    def _browse(self) -> None:
        level = self._level
        self._nav.go(WorldMap(level.stop) if level.stop else Browse(level.file, level.index))

    def _edit(self) -> None:
        file = self._level.file
        self._nav.push(Edit(file.path, self._level.index + 1, file.how))

    def _offer_replays(self) -> None:
        game, level = self._game, self._level

        def watch(recording: Recording, is_a_hint: bool) -> None:
            game.controller.hold()
            if is_a_hint:
                level.has_watched = game.session.hinted = True
            self._nav.push(Replay(level.file, game.session.level, recording))

        WatchDialog(self._nav, game.services, level.saver, level.stored, watch, self._visit).open()


def _against_target(moves: int, pushes: int, fewest_moves: int, fewest_pushes: int) -> str:
    leads = {"moves": moves - fewest_moves, "pushes": pushes - fewest_pushes}
    gaps = ", ".join(f"{name} {lead:+}" for name, lead in leads.items() if lead)
    return f"Target {fewest_moves}/{fewest_pushes}: {gaps or 'met'}"


def add_bookmark(game: Gameplay, saver: ProgressSaver) -> None:
    game.controller.finish_walk()
    world = game.session.world
    place = f"{'Move' if world.turns else 'At'} {length_of(world.tick, world.turns)}"
    game.services.toast(f"Bookmarked: {saver.add_bookmark(game.session, place)}", palette.GOOD)


class BookmarksDialog(Dialog):
    """The list of a level's bookmarks."""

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
