"""A game on screen, apart from the screen: what menus, reloading and the debugger act on."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from components import Player
from game.art import palette
from game.formats.text import plain_line
from game.play.session import Session
from game.ui.drawing.board_view import BoardView
from game.ui.drawing.camera import Camera
from game.ui.drawing.ghost_marks import GhostMarks
from game.ui.input.mod_keys import ModKey, mod_keys
from game.ui.play import sharing
from game.ui.play.controller import Controller
from game.ui.play.mouse import MouseControls
from game.ui.play.playback import PlaybackController
from game.ui.play.stats import Stats
from game.ui.shell.services import Services
from game.ui.sound.soundtrack import Soundtrack
from resources.errors import ModError
from resources.state import Finish

Listener = Callable[[], None]
_LONGEST_REASON = 200


class Gameplay:
    """A controller, its session and the session's view, kept in step."""

    def __init__(
        self, services: Services, controller: Controller, on_replaced: Listener, on_ended: Listener
    ) -> None:
        self.services, self.controller, self.timestep = services, controller, controller.timestep
        self._on_replaced, self._on_ended = on_replaced, on_ended
        self.for_records = self.is_debugged = False
        self.problem = ""  # A mistake in a file or a mod.
        self.failure: BaseException | None = None  # Behind the problem, for its traceback.
        self._failed_at: int | None = None  # The tick after which a mod raised.
        self._problems_told: set[str] = set()
        self._show(controller.session, self._view_of(controller.session))

    @property
    def is_replay(self) -> bool:
        return isinstance(self.controller, PlaybackController)

    @property
    def is_watched(self) -> bool:
        """Whether it plays by itself, so that the player's keys only control time."""
        return self.is_replay or self.controller.is_bot

    @property
    def can_unpause(self) -> bool:
        """Whether the player has a control for `timestep.paused`."""
        return self.is_debugged or self.is_watched

    @property
    def mod_keys(self) -> list[ModKey]:
        actions = self.session.world.catalogue.actions
        return mod_keys(actions.values(), self.services.bindings) if actions else []

    @property
    def reason(self) -> str:
        """Why the level ended or the last life was lost, in the words of the mod that did it."""
        world = self.session.world
        reason = plain_line(str(world.resource(Finish).reason)[:_LONGEST_REASON])
        return reason or ("" if world.count(Player) else "The player is gone.")

    @property
    def runaway(self) -> str:
        """Why the last move was refused, if that was for effects that would never end."""
        refusal = self.session.world.refusal
        return f"{refusal.reason}\nThat move was undone." if refusal and not refusal.movers else ""

    def start(self, controller: Controller) -> None:
        """Play another game, of any level."""
        self.controller = controller
        self._follow_controller()

    def take(self, session: Session) -> None:
        """Play another game of the same pace. The controller stays, so a held key stays held."""
        with self.guard():
            self.controller.take(session)

    def step(self) -> None:
        self._note_slowed()
        with self.guard():
            self.controller.step()

    def seek(self, tick: int) -> None:
        with self.guard():
            self.controller.seek(tick)

    def save_recording(self) -> None:
        path = sharing.save_recording(self.session)
        self.services.toast(f"Recording saved: {path}", palette.GOOD)

    @contextmanager
    def guard(self) -> Iterator[None]:
        """If a mod raises, the engine has undone the tick. Stop there, and show where it raised."""
        try:
            with self.session.world:
                yield
        except ModError as error:
            self.problem = f"{error}\nThe game is paused, and that tick was undone."
            self.failure = error
            self._failed_at = self.controller.session.world.tick
            self.controller.hold()
            self.timestep.paused |= self.can_unpause
        self._follow_controller()

    def update(self, seconds: float) -> None:
        debugged, timestep = self.is_debugged, self.timestep
        if debugged and (self.session.unfinished if timestep.paused else timestep.speed < 1):
            self._note_slowed()
        with self.guard():
            if debugged and self._failed_at is None:
                self.controller.stop_waiting()
            elif debugged and not timestep.paused:
                self._failed_at, self.problem = None, ""
            if debugged or self.session.world.turns or not self.view.holding:
                self.controller.update(seconds)
        self.update_view(seconds * min(1, timestep.speed))

    def update_view(self, seconds: float) -> None:
        services, view = self.services, self.view
        sheet = services.preferences.sheet_for(self.session.level)
        view.configure(sheet, services.settings.reduced_motion)
        with self.session.world:
            events = view.update(seconds, self.timestep.fraction)
            self.stats.update()
        self.ghost_marks.update()
        self.timestep.stop(view.take_stop())
        self._soundtrack.play(events)
        if any(event.name == "respawn" for event in events) and self.reason:
            services.toast(self.reason, palette.BAD)
        while self.controller.sounds:
            services.sound.play(self.controller.sounds.pop(0))
        for problem in view.problems:
            self._warn_once(problem)

    def _warn_once(self, problem: str) -> None:
        if problem not in self._problems_told:
            self._problems_told.add(problem)
            self.services.warn(problem)

    def _note_slowed(self) -> None:
        """Real time tests reflexes, so a game that is stepped or in slow motion earns no record."""
        if self.for_records and self.controller.playing and not self.session.world.turns:
            self.session.assisted = True

    def _view_of(self, session: Session, camera: Camera | None = None) -> BoardView:
        services, canvas = self.services, self.services.canvas
        sheet = services.preferences.sheet_for(session.level)
        view = BoardView(session, sheet, services.settings.reduced_motion, camera)
        view.camera.rect = camera.rect if camera else canvas.rect(canvas.box)
        return view

    def _next_view(self, session: Session) -> BoardView:
        """A restart keeps the view, and a reloaded level its zoom."""
        old, new = self.session.level, session.level
        if new is old:
            self.view.take(session)
            return self.view
        self.view.close()
        is_alike = (new.title, new.width, new.height) == (old.title, old.width, old.height)
        return self._view_of(session, self.view.camera if is_alike else None)

    def _show(self, session: Session, view: BoardView) -> None:
        self.session, self.view = session, view
        self.mouse = MouseControls(self.controller, view)
        self.ghost_marks = GhostMarks(session, view)
        self.stats = Stats(session)
        self.status: str = "playing"
        self.ending_due = False
        kinds = session.world.catalogue.kinds
        self._soundtrack = Soundtrack(self.services.sound, kinds, self._warn_once)
        for problem in (problem for key in self.mod_keys for problem in key.problems):
            self._warn_once(problem)

    def _follow_controller(self) -> None:
        session = self.controller.session
        if session is not self.session:
            self._show(session, self._next_view(session))
            self._on_replaced()
        if self._failed_at not in (None, session.world.tick):
            self._failed_at, self.problem = None, ""
        if session.world.tally.status != self.status and not session.unfinished:
            self.status = session.world.tally.status
            self.ending_due = self.status != "playing"
            if self.ending_due:
                self._on_ended()
