"""Playing a level for score: one run after another, each entered in its top ten."""

from game.art import palette
from game.levels.level import Level
from game.play.recording import record
from game.play.scoring import board_of, daily_seed, extend_curve, sample_at
from game.play.session import Session
from game.ui.input.actions import Action
from game.ui.input.events import Press
from game.ui.play.arcade import DEFAULT_NAME
from game.ui.play.controller import Controller
from game.ui.play.level import LevelScreen
from game.ui.play.menus import Item, open_pause_menu
from game.ui.play.progress_saver import earns_records, encoded_game
from game.ui.play.realtime import RealTimeController
from game.ui.play.results import Outcome, ResultsMenu
from game.ui.play.stats import NO_RECORDS, Stat
from game.ui.shell.destinations import PlayLevel, Replay
from game.ui.shell.screen import Navigator
from game.ui.shell.services import Services
from resources.files import DATA


class RunScreen(LevelScreen):
    """Plays a level that has medals or a multiplier, and shows the results of each run."""

    def __init__(self, nav: Navigator, services: Services, to: PlayLevel) -> None:
        self._day = to.day
        self._was_warned = self._is_cheered = False
        super().__init__(nav, services, to)
        self._begin_run()

    def controller_for(self, session: Session) -> Controller:
        if self._day and not session.world.turns:
            return RealTimeController(session, self.timestep, daily_seed(self._day))
        return super().controller_for(session)

    def title(self) -> str:
        return f"Daily: {super().title()}" if self._day else super().title()

    def stats(self) -> list[Stat]:
        stats, best, world = self.game.stats.stats(), self._best, self.session.world
        if not earns_records(self.session):
            stats.append(NO_RECORDS)
        elif best:
            stats.append(Stat("Best", f"{best.score:,}"))
            if best.curve:
                lead = world.tally.score - best.curve[min(sample_at(world), len(best.curve) - 1)]
                colour = palette.GOOD if lead >= 0 else palette.TEXT_DIM
                stats.append(Stat("Ahead" if lead >= 0 else "Behind", f"{abs(lead):,}", colour))
        return stats

    def open_menu(self) -> None:
        if self.session.world.turns or not self.level.file.path.is_relative_to(DATA):
            super().open_menu()
            return
        items = [Item("Restart", Action.RESTART), Item("Save a recording", Action.RECORD)]
        open_pause_menu(self.nav, self.game, items, Item("End run", then=self.leave))

    def on_press(self, press: Press) -> bool:
        if press.means(Action.UNDO) and self._is_at_stake() and not self._was_warned:
            self._was_warned = True  # The key is beside those that steer.
            self.services.warn("A run that is rewound earns no record. Press again to rewind.")
            return True
        is_still_held = press.repeat and press.means(Action.UNDO) and self._is_at_stake()
        return is_still_held or super().on_press(press)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        extend_curve(self._curve, self.session.world)

    def session_replaced(self) -> None:
        super().session_replaced()
        self._begin_run()

    def ended(self) -> None:
        super().ended()
        self._enter()
        self._is_cheered = False

    def show_ending(self) -> None:
        excuse = "No record: " + ("it was rewound", "the debugger helped")[self.session.assisted]
        outcome = Outcome(
            list(self._curve),
            self._best,
            self.services.progress.runs.top_ten(self._board),
            "The day's top ten" if self._day else "Top ten",
            self._place,
            "" if earns_records(self.session) else excuse,
        )
        if self._place == 1 and not self._is_cheered:
            self._is_cheered = True
            self.services.sound.play("record")
        items = [Item("Again", Action.RESTART), Item("Replay", Action.REDO, self._watch)]
        has_next = self.services.library.neighbour(self.level.file, self.level.index, 1)
        if not self._day and (has_next or self.level.leads_to_the_end):
            items.append(Item("Next", Action.NEXT))
        items.append(Item("Back", Action.BACK, self.leave))
        ResultsMenu(self.nav, self.game, outcome, items).open()

    def close(self) -> None:
        if self._is_at_stake():  # A run that is given up keeps its score.
            self._enter()
        super().close()

    @property
    def _board(self) -> str:
        return board_of(self.level.file.key(self.level.index), self._day)

    def _new_game(self, level: Level) -> Session:
        session = super()._new_game(level)
        return Session(level, daily_seed(self._day), session.disabled) if self._day else session

    def _begin_run(self) -> None:
        self._best = self.services.progress.runs.best(self._board)
        self._curve: list[int] = []
        self._place: int | None = None
        self._entered_score = 0
        self._was_warned = self._is_cheered = False

    def _is_at_stake(self) -> bool:
        """Whether a real-time run is under way that could still earn a record."""
        world = self.session.world
        is_under_way = world.tick > 0 and self.game.controller.playing and not world.turns
        return is_under_way and earns_records(self.session)

    def _enter(self) -> None:
        """After an undo, a game in turns can end again. Only a higher score is a new entry."""
        session, world = self.session, self.session.world
        extend_curve(self._curve, world)
        self._place = None
        if earns_records(session) and world.tally.score > self._entered_score:
            self._entered_score, runs = world.tally.score, self.services.progress.runs
            name = self.services.settings.arcade_name.strip() or DEFAULT_NAME
            self._best, game = runs.best(self._board), encoded_game(session)
            self._place = runs.record(self._board, name, world.tick, self._curve, game)

    def _watch(self) -> None:
        self.game.ending_due = True  # The results come back after it.
        self.nav.push(Replay(self.level.file, self.session.level, record(self.session)))
