"""Playing a level from a file: with records, hints, and reloading when the file is saved."""

from components.values import BY_LETTER
from game.art import palette
from game.art.palette import Colour
from game.formats.moves import expand_moves
from game.levels.campaign import stop_of, worlds
from game.levels.level import Level
from game.levels.lint import warnings
from game.play.recording import record
from game.play.scoring import is_for_score
from game.play.session import Session
from game.ui.input.actions import Action
from game.ui.input.events import Press
from game.ui.play.controller import KeyHint
from game.ui.play.file_games import FileGames
from game.ui.play.hints import Hints
from game.ui.play.level_choice import ask_for_number, next_unsolved
from game.ui.play.level_menus import CurrentLevel, LevelMenus, add_bookmark
from game.ui.play.progress_saver import ProgressSaver
from game.ui.play.realtime import seed_for
from game.ui.play.reloading import Reloader
from game.ui.play.screen import PlayScreen
from game.ui.play.stats import HINTS_USED, NO_RECORDS, Stat, length_of
from game.ui.play.turns import TurnController
from game.ui.shell.destinations import Ending, PlayLevel, WorldCard
from game.ui.shell.level_file import LevelFile, without_folder
from game.ui.shell.screen import Navigator
from game.ui.shell.services import Services
from resources.errors import InputError


class LevelScreen(PlayScreen):
    """Plays a file's levels, and saves the player's progress in them."""

    def __init__(self, nav: Navigator, services: Services, to: PlayLevel) -> None:
        self.services = services
        super().__init__(nav, services, self._open(to.file, to.index))
        self.game.for_records = True
        self._hints = Hints(self.session, services.refuse)
        self._new_records: set[str] = set()
        self._visit: object = None
        self._begin()
        level, key = self.session.level, services.bindings.label(Action.IMPORT)
        is_foreign = level.pack.format != "native" and level.draft.solutions
        if is_foreign and key and not (self.level.saver.summary.solved or self.session.world.tick):
            services.toast(f"This file stores solutions. If they are yours, {key} imports them.")

    @property
    def is_busy(self) -> bool:
        return super().is_busy or self.level.stored.is_busy

    def campaign_place(self) -> str:
        return self.level.stop.place if self.level.stop else ""

    def stats(self) -> list[Stat]:
        stats = super().stats()
        summary, target = self.level.saver.summary, self.level.stored.target
        if self.session.assisted:
            stats.append(NO_RECORDS)
        elif self.session.hinted:
            stats = [stat for stat in stats if stat.name != "Par"] + [HINTS_USED]
        if target:
            stats.append(Stat("Target", "{}/{}".format(*target), palette.ACCENT))
        best = self.level.saver.best_length
        if best and not (self.session.assisted or self.session.hinted):
            pushes = f"/{summary.pushes}" if target else ""
            stats.append(Stat("Best", length_of(best, self.session.world.turns) + pushes))
        # A narrow window drops the last.
        return sorted(stats, key=lambda stat: bool(target) and stat.name == "Strength")

    def message(self) -> tuple[str, Colour]:
        hints, label = self._hints, self.services.bindings.label
        if self.game.mouse.message:
            return super().message()
        if hints.dead_end and self.game.controller.playing:
            way_out = "restart" if hints.last_winnable is None else "go back"
            return f"{hints.dead_end} Press {label(Action.RESCUE)} to {way_out}.", palette.WARNING
        if hints.hint_pending:
            return "Thinking…", palette.GOOD
        if hints.hint:
            advice = "Follow the line"
            if hints.hint[0].lower() not in "lurd":
                _, letter, count = next(hints.stops())
                advice = "{} with {}".format(*self._stop(letter, count))
            return f"{advice}, or press {label(Action.HINT)} to play it.", palette.GOOD
        return super().message()

    def key_hints(self) -> list[KeyHint]:
        keys = super().key_hints()
        if self._hints.dead_end:
            keys.insert(1, (Action.RESCUE, "Go back"))
        return keys

    def open_menu(self) -> None:
        self._menus.open_pause()

    def ended(self) -> None:
        self._new_records = self.level.saver.finish(self.session)
        if self.game.status == "won":
            self.level.has_watched = False
        self._note_visit()

    def show_ending(self) -> None:
        self._menus.open_result(self._new_records)

    def session_replaced(self) -> None:
        self.session.hinted |= self.level.has_watched
        self._hints.follow(self.session)
        super().session_replaced()

    def draw_overlay(self) -> None:
        super().draw_overlay()
        hints, overlay = self._hints, self.game.view.overlay
        if hints.hint:
            overlay.path(hints.hint_cells, palette.GOOD)
            if direction := BY_LETTER.get(hints.hint[-1].lower()):
                overlay.arrow(hints.hint_cells[-1], direction, palette.GOOD)
            tags: dict[int, list[str]] = {}
            for cell, letter, count in hints.stops():
                tags.setdefault(cell, []).append(self._stop(letter, count)[0])
            for cell, words in tags.items():
                overlay.label(cell, ", ".join(words[:3]), palette.GOOD)
        if hints.stranded_cell is not None:
            overlay.outline(hints.stranded_cell, palette.WARNING)

    def on_press(self, press: Press) -> bool:
        if press.means(Action.HINT):
            self._give_hint()
        elif press.means(Action.RESCUE):
            self._leave_dead_end()
        elif press.means(Action.BOOKMARK):
            add_bookmark(self.game, self.level.saver)
        elif press.means(Action.GO_TO, Action.NEXT_UNSOLVED):
            self._choose_level(by_number=press.means(Action.GO_TO))
        elif press.means(Action.EXPORT, Action.IMPORT):
            from game.ui.play.solution_dialogs import export_solutions, import_solutions

            begin = export_solutions if press.means(Action.EXPORT) else import_solutions
            begin(self.nav, self.services, self.level.file)
        else:
            return super().on_press(press)
        return True

    def turn_level(self, step: int) -> bool:
        place = self.services.library.neighbour(self.level.file, self.level.index, step)
        if place is None and step > 0 and self.level.leads_to_the_end:
            self.nav.go(Ending())
            return True
        if place is None:
            raise InputError(f"This is the {'last' if step > 0 else 'first'} level.")
        self._go(*place)
        return True

    def pasted(self, text: str) -> None:
        """Moves are played from where the player stands. Anything else may be a level."""
        actions = self.session.world.catalogue.actions
        try:
            moves = expand_moves(text, actions)
        except InputError:
            if set(text.lower()) <= {*"lurdw0123456789() \t\r\n", *actions}:
                raise
            moves = ""
        if not moves:
            super().pasted(text)
        elif isinstance(self.game.controller, TurnController):
            self.nav.back(to=self)
            with self.game.guard():
                self.game.controller.walk(moves)
        else:
            raise InputError("Moves can be pasted only into a turn-based level.")

    def update(self, seconds: float) -> None:
        self._reloader.update(seconds)
        super().update(seconds)
        self._note_visit()
        self.level.stored.update()
        if not (self.game.controller.busy or self.history_bar.is_held):
            self.level.saver.follow(self.session)
        with self.game.guard():
            self._hints.update(seconds, self.services.settings.dead_end_warning)

    def update_covered(self, seconds: float) -> None:
        self._reloader.update(seconds)
        super().update_covered(seconds)
        self.level.stored.update()

    def shown(self) -> None:
        self.level.saver.refresh()

    def hidden(self) -> None:
        super().hidden()
        self.level.saver.follow(self.session, now=True)

    def close(self) -> None:
        self.level.saver.follow(self.session, now=True)
        self._hints.close()
        super().close()

    def _go(self, file: LevelFile, index: int) -> None:
        self.nav.back(to=self)
        here, there = self.level.stop, stop_of(file.levels[index])
        if here and there and there.world > here.world:
            self.nav.replace(WorldCard(there))
        elif is_for_score(self.session.level) or is_for_score(file.levels[index]):
            self.nav.replace(PlayLevel(file, index))
        else:
            self.level.saver.follow(self.session, now=True)
            self.game.problem = ""
            self.game.start(self.controller_for(self._open(file, index)))
            self._begin()

    def _choose_level(self, by_number: bool) -> None:
        nav, services, file, stop = self.nav, self.services, self.level.file, self.level.stop
        if by_number and stop:
            path, locate = worlds()[stop.world - 1].path, services.library.locate
            ask_for_number(nav, services, len(path), lambda n: self._go(*locate(path[n - 1])))
        elif by_number:
            last = len(file.levels)
            ask_for_number(nav, services, last, lambda n: self._go(file, file.playable(n)))
        elif place := next_unsolved(services, file, self.level.index):
            self._go(*place)
        else:
            raise InputError("No other level is unsolved.")

    def _open(self, file: LevelFile, index: int) -> Session:
        level, options = file.levels[index], self.services.library.options
        saver = ProgressSaver(self.services.progress, level, file.key(index))
        as_usual = not options.disabled and options.seed is None
        session = saver.unfinished() if as_usual else None
        session = session or self._new_game(level)
        saver.begin(session)
        self.level = CurrentLevel(file, index, saver, stop_of(level), FileGames(level))
        return session

    def _new_game(self, level: Level) -> Session:
        options = self.services.library.options
        disabled = [name for name in options.disabled if name in level.catalogue.systems]
        return Session(level, seed_for(level, options.seed), disabled)

    def _take_up(self, session: Session) -> None:
        self.nav.back(to=self)
        session.hinted |= self.session.hinted
        if isinstance(self.game.controller, TurnController):
            with self.game.guard():
                self.game.controller.jump(session)
        else:
            session.rewound = True
            self.game.take(session)

    def _begin(self) -> None:
        self._reloader = Reloader(self.game, self.level.file, self._carry_over)
        self._menus = LevelMenus(self.nav, self.game, self.level, self._take_up)
        if self.session.world.tick:
            self.game.controller.hold()
            key = self.services.bindings.label(Action.RESTART)
            self.services.toast(f"Back where you left off. {key} starts again.")
        self._show_warnings(self.session.level)
        self._note_visit()

    def _note_visit(self) -> None:
        """Keep the place that Continue leads to. An undo or a restart takes a win back."""
        visit = self.level.stop, self.game.status == "won"
        if visit[0] and visit != self._visit:
            self._visit = visit
            self.services.journey.visit(visit[0], visit[1])

    def _show_warnings(self, level: Level) -> None:
        if found := warnings(level):
            more = f" (and {len(found) - 1} more, which the editor lists)" if found[1:] else ""
            self.services.warn(without_folder(found[0]) + more)

    def _stop(self, letter: str, count: int) -> tuple[str, str]:
        """What to call a hint's waits or actions, and their key."""
        key = next((key for key in self.game.mod_keys if key.letter == letter), None)
        if key is None:
            return f"Wait {count}", self.label(Action.WAIT)
        return key.description + f" {count} times" * (count > 1), self.label(key)

    def _give_hint(self) -> None:
        if not isinstance(self.game.controller, TurnController):
            raise InputError("Hints are for turn-based levels.")
        self.game.controller.finish_walk()
        if not self.game.controller.playing:
            return
        if moves := self._hints.ask_hint():
            self.game.controller.walk(moves)
        else:
            self.services.sound.play("hint")

    def _leave_dead_end(self) -> None:
        if self._hints.dead_end and self._hints.last_winnable is None:
            self.nav.perform(Action.RESTART)
        elif self._hints.dead_end:
            self.game.seek(self._hints.last_winnable or 0)
            self.services.sound.play("undo")

    def _carry_over(self, index: int) -> None:
        """Play the same inputs on the level as it is now."""
        file, old = self.level.file, self.session
        level = file.levels[index]
        if is_same_pace := level.pace == old.level.pace:
            session = record(old).replay(level, lenient=True)
            session.rewound, session.assisted = old.rewound, old.assisted
            session.hinted = old.hinted
        else:
            session = self._new_game(level)
        self.level.index, self.level.stored = index, FileGames(level)
        self.level.saver = ProgressSaver(self.services.progress, level, file.key(index))
        if not self.game.controller.playing:
            self.nav.back(to=self)
        if is_same_pace:
            self.game.take(session)
        else:
            self.game.start(self.controller_for(session))
        self._show_warnings(level)
