"""The breakpoints that are set: stopping the game at one, and searching for one."""

from time import perf_counter

from components.values import Direction
from game.debugger.breakpoints import Breakpoint, Hit, Search, Watch, search
from game.ui.debugger.time_controls import TimeControls
from game.ui.play.gameplay import Gameplay

_SLICE = 0.008  # Seconds of each frame for a search.


class Stops:
    """Watches a session's ticks, but only while there is a breakpoint."""

    def __init__(self, game: Gameplay, time: TimeControls, breakpoints: list[Breakpoint]) -> None:
        self._game, self._session, self._time = game, game.session, time
        self.breakpoints = breakpoints
        self.hit: Hit | None = None  # The one that the game stands at.
        self.news = ""  # What came of the last search or stop.
        self.progress: float | None = None
        self._watch = Watch(self._session.simulation, breakpoints)
        self._search: Search | None = None
        self._is_backwards = False
        self._news_tick = self._searched_edition = 0
        self._install()

    def toggle(self, breakpoint: Breakpoint) -> None:
        if breakpoint in self.breakpoints:
            self.breakpoints.remove(breakpoint)
        else:
            self.breakpoints.append(breakpoint)
        self.cancel()
        self._install()

    def find(self, backwards: bool) -> None:
        """Go to the nearest hit in history. With none ahead, the game runs on until there is."""
        if not self.breakpoints:
            self._tell("There is no breakpoint. Set one in the Break tab, or with ○ in Inspect.")
            return
        self._time.stop()
        self._search = search(self._session, self.breakpoints, backwards, self.hit)
        self._is_backwards, self._searched_edition = backwards, self._session.history.edition
        self._tell("Searching…")
        self.progress = 0

    def cancel(self) -> None:
        self._search = self.progress = None
        self.news = ""

    def update(self) -> None:
        session = self._session
        is_rewritten = self._search and session.history.edition != self._searched_edition
        if session.world.tick != self._news_tick or is_rewritten:
            self.hit = None
            self.cancel()
        deadline, searching, self._search = perf_counter() + _SLICE, self._search, None
        done, self.progress = self.progress, None  # And so they stay if a mod raises.
        try:
            while searching and perf_counter() < deadline:
                done = next(searching)
            if searching:
                self._search, self.progress = searching, done
        except StopIteration as end:
            self._arrive(end.value)

    def step(self, pressed: Direction | None, held: Direction | None, action: str) -> bool:
        """Run a tick for the session, and pause if it meets a breakpoint."""
        is_accepted = self._watch.step(pressed, held, action)
        if hit := self._watch.hit:
            self._game.timestep.paused = True
            if self._session.world.turns:
                self._game.controller.hold()
            self._stand_at(hit)
        return is_accepted

    def close(self) -> None:
        self._session.runner = self._session.simulation

    def _install(self) -> None:
        self._session.runner = self if self.breakpoints else self._session.simulation

    def _arrive(self, hit: Hit | None) -> None:
        session = self._session
        if hit:
            self._time.seek(hit.tick)
            if hit.refused is not None:
                self._try_again(hit.refused)
            self._stand_at(hit)
        elif self._is_backwards:
            self._tell("No breakpoint was met before this.")
        elif self._game.is_replay or session.world.tally.status != "playing":
            self._tell("No breakpoint is met after this.")
        else:
            self._time.seek(session.length)
            self._game.timestep.paused = False
            self._tell("None is met in the timeline. Play on: the game stops at the next.")

    def _try_again(self, code: int) -> None:
        """Have the turn refused once more, so that the other tabs explain it."""
        session, tried = self._session, self._session.history.refused
        order, session.runner = tried[session.world.tick], session.simulation
        session.play(code)
        self._install()
        tried[session.world.tick] = order  # Or the next search would find its neighbours again.

    def _stand_at(self, hit: Hit) -> None:
        self.hit = hit
        self._tell(f"Stopped at tick {hit.tick}. {hit.words}")

    def _tell(self, news: str) -> None:
        self.news, self._news_tick = news, self._session.world.tick
