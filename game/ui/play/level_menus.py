"""The menus of a level that is played from a file."""

from functools import partial
from typing import TYPE_CHECKING

from game.art import palette
from game.play.recording import Recording, stored_wins
from game.ui.input.actions import Action
from game.ui.play import sharing
from game.ui.play.bookmarks import BookmarksDialog
from game.ui.play.menus import Item, open_ending, open_pause_menu
from game.ui.play.replay import ReplayScreen
from game.ui.play.stats import Stat, is_within_par, length_of
from game.ui.shell.dialog import Dialog
from resources.files import DATA

if TYPE_CHECKING:
    from game.ui.play.level import LevelScreen

_RECORDS = {
    "moves": "New best: fewest moves",
    "pushes": "New best: fewest pushes",
    "ticks": "New best time",
    "score": "New high score",
}


def open_pause(play: "LevelScreen") -> None:
    items = [
        Item("Restart", Action.RESTART),
        Item("Bookmarks", then=lambda: play.app.push(BookmarksDialog(play)), stays_open=True),
        Item("Watch a solution", then=partial(_offer_replays, play), stays_open=True),
        Item("Copy", then=partial(sharing.offer_copies, play.app, play.session), stays_open=True),
        Item("Save a recording", Action.RECORD),
    ]
    if not play.file.path.is_relative_to(DATA):
        items.append(Item("Edit this level", then=partial(_edit, play)))
    if _has_next(play):
        items.append(Item("Next level", Action.NEXT))
    open_pause_menu(play, items, Item("Levels", then=partial(_browse, play)))


def open_result(play: "LevelScreen", new_records: set[str]) -> None:
    world = play.session.world
    back = Item("Undo" if world.turns else "Rewind", Action.UNDO)
    levels = Item("Levels", Action.BACK, partial(_browse, play))
    if world.tally.status == "lost":
        score = [] if world.turns else [Stat("Score", f"{world.tally.score:,}")]
        notes = [_RECORDS["score"]] if new_records and score else []
        open_ending(play, [back, Item("Restart", Action.RESTART), levels], score, notes)
        return
    replays = Item("Watch a solution", then=partial(_offer_replays, play), stays_open=True)
    others = [Item("Play again", Action.RESTART), back, replays]
    onward = Item("Next level", Action.NEXT)
    items = [onward, *others, levels] if _has_next(play) else [levels, *others]
    if new_records:
        play.app.sound.play("record")
    open_ending(play, items, _figures(play), _notes(play, new_records))


def _figures(play: "LevelScreen") -> list[Stat]:
    world = play.session.world
    turns, par = world.turns, world.rules.par
    stats = [
        Stat("Moves" if turns else "Time", length_of(world.tick, turns)),
        Stat("Pushes", str(world.tally.pushes))
        if turns
        else Stat("Score", f"{world.tally.score:,}"),
    ]
    if par is not None:
        stats.append(Stat("Par", length_of(par, turns), palette.ACCENT))
    if best := play.saver.best_length:
        stats.append(Stat("Best", length_of(best, turns), palette.GOOD))
    return stats


def _notes(play: "LevelScreen", new_records: set[str]) -> list[str]:
    session, world = play.session, play.session.world
    if session.assisted:
        return ["No record: a system was switched off, or the game was edited or slowed."]
    notes = [] if "first" in new_records else [_RECORDS[n] for n in _RECORDS if n in new_records]
    if is_within_par(world):
        notes.append("★ Par met")
    if not world.turns and not session.rewound:
        notes.append("● No rewind")
    if len(play.file.levels) > 1 and not _has_next(play):
        notes.append("That was the last level!")
    return notes


def _has_next(play: "LevelScreen") -> bool:
    return play.app.library.neighbour(play.file, play.index, 1) is not None


def _browse(play: "LevelScreen") -> None:
    from game.ui.menus.browser import BrowserScreen

    app = play.app
    app.go_home()
    app.push(BrowserScreen(app, play.file, play.index))


def _edit(play: "LevelScreen") -> None:
    from game.ui.editor.screen import EditorScreen

    file = play.file
    play.app.push(EditorScreen(play.app, file.path, play.index + 1, file.format, file.legend))


def _offer_replays(play: "LevelScreen") -> None:
    app, level = play.app, play.session.level
    games, stored = play.saver.best_games(), stored_wins(level)
    for number, recording in enumerate(stored, 1):
        games["The level's solution" + (f" {number}" if len(stored) > 1 else "")] = recording

    def watch(recording: Recording) -> None:
        play.controller.hold()
        app.push(ReplayScreen(app, play.file, level, recording))

    choices = [(name, partial(watch, recording)) for name, recording in games.items()]
    message = "" if games else "This level has none stored, and you have not won it yet."
    app.push(Dialog(app, "Watch", message, [*choices, ("Back", None)]))
