"""The board, its controls and its read-out. Subclasses say what the game is played for."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from game.art import palette
from game.art.palette import Colour
from game.play.session import Session
from game.ui.drawing.board_view import BoardView
from game.ui.drawing.camera import Camera
from game.ui.input.actions import Action
from game.ui.input.events import Event, Pointer, Press, Release
from game.ui.play import sharing
from game.ui.play.controller import Controller, KeyHint
from game.ui.play.hud import Hud, HudContents, draw_problem
from game.ui.play.mouse import MouseControls
from game.ui.play.realtime import RealTimeController
from game.ui.play.side_panel import SidePanel
from game.ui.play.stats import Stat, Stats
from game.ui.play.timestep import Timestep
from game.ui.play.turns import TurnController
from game.ui.play.waiting import draw_waiting
from game.ui.shell.level_file import title_of, without_folder
from game.ui.shell.screen import Screen
from game.ui.widgets.canvas import Box, Canvas
from resources.errors import ModError
from resources.world import World

if TYPE_CHECKING:
    from game.ui.shell.app import App


class PlayScreen(Screen):
    for_records = False
    _hud: Hud | None
    _status: str
    _ending_due: bool

    def __init__(self, app: "App", session: Session) -> None:
        super().__init__(app)
        self.timestep = Timestep()
        self.panel: SidePanel | None = None
        self.problem = ""  # A mistake in a file or a mod.
        self._failed_at: int | None = None  # The tick after which a mod raised.
        self._problems_told: set[str] = set()
        self._wants_panel = app.library.options.debug
        self.controller = self.controller_for(session)
        self._show(session, self._view_of(session))

    # What a subclass decides.

    def controller_for(self, session: Session) -> Controller:
        if session.world.turns:
            return TurnController(session, self.timestep)
        return RealTimeController(session, self.timestep, self.app.library.options.seed)

    def title(self) -> str:
        return title_of(self.session.level)

    def stats(self) -> list[Stat]:
        return self._stats.stats()

    def message(self) -> tuple[str, Colour]:
        if text := self.mouse.message or self.controller.message:
            return text, palette.ACCENT
        if self._status != "playing":
            return ("Cleared!", palette.GOOD) if self._status == "won" else ("Caught!", palette.BAD)
        return self.session.world.rules.hint or "", palette.INFO

    def key_hints(self) -> list[KeyHint]:
        """The most useful first, as a narrow window drops the last."""
        own = self.controller.key_hints()
        return [(Action.BACK, "Menu"), *own[:3], (Action.DEBUGGER, "Systems"), *own[3:]]

    def open_menu(self) -> None:
        raise NotImplementedError

    def ended(self) -> None:
        """The game has just been won or lost."""

    def show_ending(self) -> None:
        """The ending's animation is over too."""

    def draw_overlay(self) -> None:
        self.mouse.draw()

    def session_replaced(self) -> None:
        if self.panel:
            self.panel.session_replaced()

    # What menus and a side panel may ask for.

    def start(self, session: Session) -> None:
        """Play another game, of any level."""
        self.controller = self.controller_for(session)
        self._follow_controller()

    def step(self) -> None:
        self._note_slowed()
        with self.guard():
            self.controller.step()

    def seek(self, tick: int) -> None:
        with self.guard():
            self.controller.seek(tick)

    def perform(self, action: Action) -> None:
        """Do what that action's key does."""
        self.app.send(Press("Button", frozenset([action])))

    @contextmanager
    def guard(self) -> Iterator[None]:
        """If a mod raises, the engine has undone the tick. Stop there, and show where it raised."""
        try:
            yield
        except ModError as error:
            self.problem = f"{error}\nThe game is paused, and that tick was undone."
            self._failed_at = self.controller.session.world.tick
            self.controller.hold()
            self.timestep.paused = self.timestep.paused or self.can_unpause()
        self._follow_controller()

    def can_unpause(self) -> bool:
        """Whether the player has a control for `timestep.paused`."""
        return self.panel is not None

    def save_recording(self) -> None:
        self.app.toast(f"Recording saved: {sharing.save_recording(self.session)}", palette.GOOD)

    def toggle_panel(self) -> None:
        if self.panel:
            self.panel.close()
            self.panel = None
            if self.timestep.paused:
                self.controller.hold()
            self.timestep.paused = self.timestep.paused and self.can_unpause()
            self.timestep.speed = 1
        else:
            from game.ui.debugger.panel import Debugger

            self.panel = Debugger(self)

    # The screen.

    def handle(self, event: Event) -> bool:
        with self.guard():
            if isinstance(event, Release):
                self.controller.handle(event)  # Whoever else wants it, the key must not stick.
            if isinstance(event, Press) and event.means(Action.DEBUGGER):
                self.toggle_panel()
                return True
            return bool(self.panel and self.panel.handle(event)) or super().handle(event)
        return True

    def on_press(self, press: Press) -> bool:
        picked = self.mouse.picked
        self.mouse.drop()
        if press.means(Action.PAUSE) and self.panel:
            self.timestep.paused = not self.timestep.paused
        elif self.controller.handle(press):
            pass
        elif press.means(Action.PAUSE, Action.BACK):
            if picked is None:
                self.open_menu()
        elif press.means(Action.ZOOM_IN, Action.ZOOM_OUT):
            self.view.camera.zoom_by(1 if press.means(Action.ZOOM_IN) else -1)
        elif press.means(Action.ZOOM_RESET):
            self.view.camera.reset()
        elif press.means(Action.RECORD):
            self.controller.finish_walk()
            self.save_recording()
        elif press.means(Action.COPY):
            self.controller.finish_walk()
            sharing.copy_moves(self.app, self.session)
        else:
            return False
        return True

    def on_pointer(self, pointer: Pointer) -> bool:
        if pointer.is_click and self._hud:
            place = self._hud.canvas.point(pointer.pixel)
            for action, meaning in self.key_hints():
                if self._hud.key_places.get(meaning, Box()).contains(*place):
                    self.perform(action)
                    return True
        return self.mouse.on_pointer(pointer)

    def update(self, seconds: float) -> None:
        if self._wants_panel:
            self._wants_panel = False
            self.toggle_panel()
        if self.panel and (
            self.session.unfinished if self.timestep.paused else self.timestep.speed < 1
        ):
            self._note_slowed()
        with self.guard():
            if self.panel and self._failed_at is None:
                self.controller.stop_waiting()
            elif self.panel and not self.timestep.paused:
                self._failed_at, self.problem = None, ""
            if self.panel or self.session.world.turns or not self.view.holding:
                self.controller.update(seconds)
        self._follow_world(seconds * min(1, self.timestep.speed))
        if self.panel:
            with self.guard():
                self.panel.update(seconds)
        elif self._ending_due and not (self.view.busy or self.view.holding):
            self._ending_due = False
            self.show_ending()

    def update_covered(self, seconds: float) -> None:
        self._follow_world(
            0 if self.controller.playing else seconds
        )  # Confetti lands behind a menu.

    def draw(self, canvas: Canvas) -> None:
        canvas = self.panel.canvas_for(canvas) if self.panel else canvas
        side, room = canvas.box.split_right(self.panel.width(canvas) if self.panel else 0)
        if self._hud is None or (self._hud.canvas, self._hud.room) != (canvas, room):
            self._hud = Hud(canvas, room, self.session.level, self.title())
            self.view.rect = canvas.rect(self._hud.board)
        self.view.draw()
        with canvas.clipped(self._hud.board), self.guard():
            self.draw_overlay()
            if self.panel:
                self.panel.draw_overlay()
        label = self.app.bindings.label
        keys = [(label(action), meaning) for action, meaning in self.key_hints()]
        keys.insert(1, self.movement_hint())
        self._hud.draw(canvas, HudContents(self.title(), self.stats(), *self.message(), keys))
        if self.problem:
            draw_problem(canvas, room, without_folder(self.problem))
        elif self.app.screen is self and not self.view.holding:
            draw_waiting(canvas, self._hud.board, self.controller, self.view)
        if self.panel:
            self.panel.draw(canvas, side)

    def movement_hint(self) -> tuple[str, str]:
        return "←↑↓→", "Move"

    def hidden(self) -> None:
        self.controller.interrupt()

    def lost_focus(self) -> None:
        # Nothing runs between turns, and a modder wants to see the board while saving its file.
        if not (self.panel or self.session.world.turns or self.problem) and self.controller.playing:
            self.open_menu()

    def close(self) -> None:
        if self.panel:
            self.panel.close()
        self.view.close()

    def salvage(self) -> str:
        self.controller.hold()
        self.timestep.paused = self.can_unpause()
        return sharing.salvage(self.session)

    def audible_world(self) -> World | None:
        running = self.controller.playing and not (self.timestep.paused or self.controller.waiting)
        return self.session.world if running else None

    def _note_slowed(self) -> None:
        """Real time tests reflexes, so a game that is stepped or in slow motion earns no record."""
        if self.for_records and self.controller.playing and not self.session.world.turns:
            self.session.assisted = True

    def _view_of(self, session: Session, camera: Camera | None = None) -> BoardView:
        sheet = self.app.preferences.sheet_for(session.level)
        view = BoardView(session, sheet, self.app.settings.reduced_motion, camera)
        view.rect = camera.rect if camera else self.app.canvas.rect(self.app.canvas.box)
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
        self.mouse = MouseControls(self.controller, self.view)
        self._stats = Stats(session)
        self._hud = None
        self._status, self._ending_due = "playing", False

    def _follow_controller(self) -> None:
        session = self.controller.session
        if session is not self.session:
            self._show(session, self._next_view(session))
            self.session_replaced()
        if self._failed_at not in (None, session.world.tick):
            self._failed_at, self.problem = None, ""
        if session.world.tally.status != self._status:
            self._status = session.world.tally.status
            self._ending_due = self._status != "playing"
            if self._ending_due:
                self.ended()

    def _follow_world(self, seconds: float) -> None:
        app, view = self.app, self.view
        view.sheet = app.preferences.sheet_for(self.session.level)
        view.reduced_motion = app.settings.reduced_motion
        app.sound.play_events(view.update(seconds, self.timestep.fraction))
        self._stats.update()
        while self.controller.sounds:
            app.sound.play(self.controller.sounds.pop(0))
        for problem in view.problems:
            if problem not in self._problems_told:
                self._problems_told.add(problem)
                app.toast(problem, palette.WARNING)
