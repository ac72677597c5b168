"""Playing a level from a file: with records, hints, and reloading when the file is saved."""

from typing import TYPE_CHECKING

from components.values import BY_LETTER
from game.art import palette
from game.art.palette import Colour
from game.formats.moves import expand_moves
from game.levels.level import Level
from game.play.recording import record
from game.play.session import Session
from game.ui.input.actions import Action
from game.ui.input.events import Press
from game.ui.play import level_menus
from game.ui.play.bookmarks import add_bookmark
from game.ui.play.controller import KeyHint
from game.ui.play.hints import Hints
from game.ui.play.progress_saver import ProgressSaver
from game.ui.play.realtime import seed_for
from game.ui.play.reloading import Reloader
from game.ui.play.screen import PlayScreen
from game.ui.play.stats import NO_RECORDS, Stat, length_of
from game.ui.play.turns import TurnController
from game.ui.shell.level_file import LevelFile
from resources.errors import InputError

if TYPE_CHECKING:
    from game.ui.shell.app import App


class LevelScreen(PlayScreen):
    for_records = True

    def __init__(self, app: "App", file: LevelFile, index: int) -> None:
        self.app = app
        super().__init__(app, self._open(file, index))
        self._hints = Hints(self.session)
        self._new_records: set[str] = set()
        self._announce_resume()

    def go(self, step: int) -> None:
        """Move on to the next level, or with a `step` of -1 back."""
        place = self.app.library.neighbour(self.file, self.index, step)
        if place is None:
            raise InputError(f"This is the {'last' if step > 0 else 'first'} level.")
        self.saver.follow(self.session, now=True)
        self.problem = ""
        self.start(self._open(*place))
        self._announce_resume()

    def jump(self, session: Session) -> None:
        """Go to a bookmark's game."""
        with self.guard():
            if isinstance(self.controller, TurnController):
                self.controller.jump(session)
            else:
                session.rewound = True
                self.controller.take(session)

    def stats(self) -> list[Stat]:
        stats = super().stats()
        if self.session.assisted:
            stats.append(NO_RECORDS)
        elif best := self.saver.best_length:
            stats.append(Stat("Best", length_of(best, self.session.world.turns)))
        return stats

    def message(self) -> tuple[str, Colour]:
        hints, label = self._hints, self.app.bindings.label
        if self.mouse.message:
            return super().message()
        if hints.dead_end and self.controller.playing:
            way_out = "restart" if hints.last_winnable is None else "go back"
            return f"{hints.dead_end} Press {label(Action.RESCUE)} to {way_out}.", palette.WARNING
        if hints.hint_pending:
            return "Thinking…", palette.GOOD
        if hints.hint:
            return f"Follow the line, or press {label(Action.HINT)} to play it.", palette.GOOD
        return super().message()

    def key_hints(self) -> list[KeyHint]:
        keys = super().key_hints()
        if self._hints.dead_end:
            keys.insert(1, (Action.RESCUE, "Go back"))
        return keys

    def open_menu(self) -> None:
        level_menus.open_pause(self)

    def ended(self) -> None:
        self._new_records = self.saver.finish(self.session)

    def show_ending(self) -> None:
        level_menus.open_result(self, self._new_records)

    def session_replaced(self) -> None:
        self._hints.follow(self.session)
        super().session_replaced()

    def draw_overlay(self) -> None:
        super().draw_overlay()
        hints, overlay = self._hints, self.view.overlay
        if hints.hint:
            overlay.path(hints.hint_cells, palette.GOOD)
            if direction := BY_LETTER.get(hints.hint[-1].lower()):
                overlay.arrow(hints.hint_cells[-1], direction, palette.GOOD)
        if hints.stranded_cell is not None:
            overlay.outline(hints.stranded_cell, palette.WARNING)

    def on_press(self, press: Press) -> bool:
        if press.means(Action.NEXT, Action.PREVIOUS):
            self.go(1 if press.means(Action.NEXT) else -1)
        elif press.means(Action.HINT):
            self._give_hint()
        elif press.means(Action.RESCUE):
            self._leave_dead_end()
        elif press.means(Action.BOOKMARK):
            add_bookmark(self)
        else:
            return super().on_press(press)
        return True

    def pasted(self, text: str) -> None:
        """Moves are played from where the player stands. Anything else may be a level."""
        try:
            moves = expand_moves(text)
        except InputError:
            if set(text.lower()) <= set("lurdw0123456789() \t\r\n"):
                raise
            moves = ""
        if not moves:
            super().pasted(text)
        elif isinstance(self.controller, TurnController):
            self.app.pop_to(self)
            with self.guard():
                self.controller.walk(moves)
        else:
            raise InputError("Moves can be pasted only into a turn-based level.")

    def update(self, seconds: float) -> None:
        self._reloader.update(seconds)
        super().update(seconds)
        if not self.controller.busy:
            self.saver.follow(self.session)
        with self.guard():
            self._hints.update(seconds, self.app.settings.dead_end_warning)
        while self._hints.notices:
            self.app.refuse(self._hints.notices.pop())

    def update_covered(self, seconds: float) -> None:
        self._reloader.update(seconds)
        super().update_covered(seconds)

    def hidden(self) -> None:
        super().hidden()
        self.saver.follow(self.session, now=True)

    def close(self) -> None:
        self.saver.follow(self.session, now=True)
        self._hints.close()
        super().close()

    def _open(self, file: LevelFile, index: int) -> Session:
        level, options = file.levels[index], self.app.library.options
        saver = ProgressSaver(self.app.progress, level, file.key(index))
        as_usual = not options.disabled and options.seed is None
        session = saver.unfinished() if as_usual else None
        session = session or self._new_game(level)
        saver.begin(session)
        self.file, self.index, self.saver = file, index, saver
        self._reloader = Reloader(self, file, self._carry_over)
        return session

    def _new_game(self, level: Level) -> Session:
        options = self.app.library.options
        disabled = [name for name in options.disabled if name in level.catalogue.systems]
        return Session(level, seed_for(level, options.seed), disabled)

    def _announce_resume(self) -> None:
        if self.session.world.tick:
            self.controller.hold()
            key = self.app.bindings.label(Action.RESTART)
            self.app.toast(f"Back where you left off. {key} starts again.")

    def _give_hint(self) -> None:
        if not isinstance(self.controller, TurnController):
            raise InputError("Hints are for turn-based levels.")
        self.controller.finish_walk()
        if not self.controller.playing:
            return
        if moves := self._hints.ask_hint():
            self.controller.walk(moves)
        else:
            self.app.sound.play("hint")

    def _leave_dead_end(self) -> None:
        if self._hints.dead_end and self._hints.last_winnable is None:
            self.perform(Action.RESTART)
        elif self._hints.dead_end:
            self.seek(self._hints.last_winnable or 0)
            self.app.sound.play("undo")

    def _carry_over(self, index: int) -> None:
        """Play the same inputs on the level as it is now."""
        file, old = self.file, self.session
        level = file.levels[index]
        if level.pace == old.level.pace:
            session = record(old).replay(level, lenient=True)
            session.rewound, session.assisted = old.rewound, old.assisted
        else:
            session = self._new_game(level)
        self.index, self.saver = index, ProgressSaver(self.app.progress, level, file.key(index))
        if not self.controller.playing:
            self.app.pop_to(self)
        if level.pace == old.level.pace:
            with self.guard():
                self.controller.take(session)
        else:
            self.start(session)
