"""Classic mode: the mazes in rotation, ever harder, on one set of lives."""

from game.art import palette
from game.play.session import Session
from game.ui.input.actions import Action
from game.ui.play.controller import Controller
from game.ui.play.menus import EndingMenu, Item, open_pause_menu
from game.ui.play.realtime import RealTimeController, seed_for
from game.ui.play.screen import PlayScreen
from game.ui.play.stats import NO_RECORDS, Stat
from game.ui.shell.destinations import PlayArcade
from game.ui.shell.screen import Navigator
from game.ui.shell.services import Services
from game.ui.widgets.controls import Label

HARDEST = 21
LIVES, EASY_LIVES = 3, 5
DEFAULT_NAME = "Player"


class ArcadeScreen(PlayScreen):
    """Plays round after round, and enters the score in the top ten."""

    def __init__(self, nav: Navigator, services: Services, to: PlayArcade) -> None:
        self.services, self._to = services, to
        self._easy = services.settings.easy_arcade
        self._round = 1
        self._assisted = self._entered = False
        self.place: int | None = None  # In the top ten, once the game is over.
        best = services.progress.top_ten(self._easy)
        self._high_score = best[0].score if best else 0
        session = self._session(EASY_LIVES if self._easy else LIVES, 0)
        super().__init__(nav, services, session)
        self.game.for_records = True

    def controller_for(self, session: Session) -> Controller:
        return RealTimeController(session, self.timestep, arcade=True)

    def stats(self) -> list[Stat]:
        stats = [stat for stat in super().stats() if stat.name not in ("Goals", "Time", "Par")]
        after_lives = next((at for at, stat in enumerate(stats, 1) if stat.name == "Lives"), 0)
        stats.insert(after_lives, Stat("Round", f"{self._round}{', easy' if self._easy else ''}"))
        best = max(self._high_score, self.session.world.tally.score)
        stats.append(NO_RECORDS if self._is_assisted() else Stat("Best", f"{best:,}"))
        return stats

    def open_menu(self) -> None:
        record, leave = Item("Save a recording", Action.RECORD), Item("End game", then=self.leave)
        open_pause_menu(self.nav, self.game, [record], leave)

    def ended(self) -> None:
        if self.session.world.tally.status == "lost":
            self._enter_score()

    def show_ending(self) -> None:
        tally = self.session.world.tally
        if tally.status == "won":
            self._assisted = self._is_assisted()
            self._round += 1
            self.game.take(self._session(tally.lives, tally.score))
            return
        lines = [Label(f"{tally.score:,} points, round {self._round}", palette.TEXT, "center")]
        if self.game.reason:
            lines.insert(0, Label(self.game.reason, palette.BAD, "center"))
        if self.place:
            self.services.sound.play("record")
            lines.append(Label(f"★ Number {self.place} in the top ten", palette.ACCENT, "center"))
        elif self._is_assisted():
            excuse = "No record: the debugger changed or slowed the game."
            lines.append(Label(excuse, align="center"))
        again = Item("Play again", Action.RESTART, lambda: self.nav.replace(self._to))
        top_ten = Item("Top ten", Action.BACK, self.leave)
        EndingMenu(self.nav, self.game, "Game over", [again, top_ten], lines).open()

    def close(self) -> None:
        self._enter_score()  # A game that is given up keeps its score.
        super().close()

    def _is_assisted(self) -> bool:
        return self._assisted or self.session.assisted or self.session.rewound

    def _session(self, lives: int, score: int) -> Session:
        maze = self._to.mazes[(self._round - 1) % len(self._to.mazes)]
        difficulty = min(self._round, HARDEST)
        level = maze.with_settings(difficulty=difficulty, lives=lives, easy=self._easy)
        options = self.services.library.options
        return Session(level, seed_for(level, options.seed), options.disabled, score)

    def _enter_score(self) -> None:
        if not (self._entered or self._is_assisted()):
            self._entered = True
            name = self.services.settings.arcade_name.strip() or DEFAULT_NAME
            score, difficulty = self.session.world.tally.score, min(self._round, HARDEST)
            self.place = self.services.progress.record_arcade(name, score, difficulty, self._easy)
