"""The screen that shows a game. Subclasses say what the game is played for."""

from dataclasses import replace

from game.art import palette
from game.art.palette import Colour
from game.art.themes import theme_of
from game.play.players import lead_player
from game.play.scoring import is_for_score
from game.play.session import Session
from game.ui.drawing.stretch import is_drawn_in_software
from game.ui.input.actions import GIVING_WAY, Action
from game.ui.input.events import Event, Pointer, Press, Release
from game.ui.input.mod_keys import ModKey
from game.ui.play import sharing
from game.ui.play.controller import Controller, KeyHint
from game.ui.play.gameplay import Gameplay
from game.ui.play.history_bar import HistoryBar
from game.ui.play.hud import Hud, HudContents, draw_problem, draw_waiting, prompt_box
from game.ui.play.realtime import RealTimeController
from game.ui.play.run_hud import RunHud
from game.ui.play.side_panel import MakePanel, SidePanel
from game.ui.play.stats import Stat
from game.ui.play.timestep import Timestep
from game.ui.play.turns import TurnController
from game.ui.shell.level_file import title_of, without_folder
from game.ui.shell.screen import Navigator, Screen
from game.ui.shell.services import Services
from game.ui.widgets.canvas import Box, Canvas
from resources.errors import InputError
from resources.world import World

_ENDINGS = {"won": ("Cleared!", palette.GOOD), "lost": ("Caught!", palette.BAD)}


class PlayScreen(Screen):
    """The base class of the screens that show a game: its input, HUD and side panel."""

    movement_hint = "←↑↓→", "Move"
    make_panel: MakePanel  # The routes supply it, as the debugger is a layer above.

    def __init__(self, nav: Navigator, services: Services, session: Session) -> None:
        super().__init__(nav, services)
        self.panel: SidePanel | None = None
        self._wants_panel: bool = services.library.options.debug
        self._hud: Hud | None = None
        self._is_slow = is_drawn_in_software()
        self.timestep = Timestep()
        controller = self.controller_for(session)
        self.game = Gameplay(services, controller, self.session_replaced, self.ended)
        self.history_bar = HistoryBar(self.game)

    @property
    def session(self) -> Session:
        return self.game.session

    @property
    def is_busy(self) -> bool:
        is_running = self.game.controller.is_running and not self.timestep.paused
        return is_running or bool(self.panel and self.panel.is_busy)

    # What a subclass decides.

    def controller_for(self, session: Session) -> Controller:
        if session.world.turns:
            return TurnController(session, self.timestep)
        return RealTimeController(session, self.timestep, self.services.library.options.seed)

    def title(self) -> str:
        return title_of(self.session.level)

    def campaign_place(self) -> str:
        """As `Stop.place`, or nothing outside the campaign."""
        return ""

    def stats(self) -> list[Stat]:
        return self.game.stats.stats()

    def message(self) -> tuple[str, Colour]:
        if text := self.game.mouse.message or self.game.controller.message:
            return text, palette.WARNING if self.game.mouse.obstacle else palette.ACCENT
        if (status := self.game.status) != "playing":
            text, colour = _ENDINGS[status]
            return self.game.reason or text, colour
        return self.session.world.rules.hint or "", palette.INFO

    def key_hints(self) -> list[KeyHint]:
        """The most useful first, as a narrow window drops the last."""
        own = self.game.controller.key_hints()
        mods = [(key, key.description) for key in self.game.mod_keys]
        return [(Action.BACK, "Menu"), *mods, *own[:3], (Action.DEBUGGER, "Systems"), *own[3:]]

    def open_menu(self) -> None:
        raise NotImplementedError

    def ended(self) -> None:
        """The game has just been won or lost."""

    def show_ending(self) -> None:
        """The ending's animation is over too."""

    def draw_overlay(self) -> None:
        # The debugger has overlays of its own, and times the systems.
        if self.services.settings.ghost_previews and not self.panel:
            self.game.ghost_marks.draw()
        self.game.mouse.draw()

    def session_replaced(self) -> None:
        self._hud = None
        if self.panel:
            self.panel.session_replaced()

    # The screen.

    def label(self, action: Action | ModKey) -> str:
        bindings = self.services.bindings
        return action.label(bindings) if isinstance(action, ModKey) else bindings.label(action)

    def toggle_panel(self) -> None:
        game, timestep = self.game, self.timestep
        if self.panel:
            self.panel.close()
            self.panel, game.is_debugged = None, False
            if timestep.paused:
                game.controller.hold()
            timestep.paused &= game.can_unpause
            timestep.speed = 1
        else:
            self.panel, game.is_debugged = self.make_panel(game, self.toggle_panel), True

    def handle(self, event: Event) -> bool:
        if isinstance(event, Press):
            name = event.key.replace("Shift+", "")
            letters = (key.letter for key in self.game.mod_keys if name in (key.key, key.button))
            letter = next(letters, "")
            if event.actions <= GIVING_WAY and (letter or (self.panel and name in ("Home", "End"))):
                event = replace(event, actions=frozenset(), letter=letter)
        with self.game.guard():
            if isinstance(event, Release):
                self.game.controller.handle(event)  # Whoever else wants it, the key must not stick.
            if isinstance(event, Press) and event.means(Action.DEBUGGER):
                self.toggle_panel()
                return True
            return bool(self.panel and self.panel.handle(event)) or super().handle(event)
        return True

    def on_press(self, press: Press) -> bool:
        game, picked = self.game, self.game.mouse.picked
        game.mouse.drop()
        if press.means(Action.PAUSE) and self.panel:
            self.timestep.paused = not self.timestep.paused
        elif game.controller.handle(press):
            pass
        elif press.means(Action.PAUSE, Action.BACK):
            if picked is None:
                self.open_menu()
        elif step := press.axis(Action.PREVIOUS, Action.NEXT):
            return self.turn_level(step)
        elif step := press.axis(Action.ZOOM_OUT, Action.ZOOM_IN):
            game.view.camera.zoom_by(step)
        elif press.means(Action.ZOOM_RESET):
            game.view.camera.reset()
        elif press.means(Action.RECORD):
            game.controller.finish_walk()
            game.save_recording()
        elif press.means(Action.COPY):
            game.controller.finish_walk()
            sharing.copy_moves(self.services, self.session)
        else:
            return False
        return True

    def on_pointer(self, pointer: Pointer) -> bool:
        if self.history_bar.on_pointer(pointer):
            return True
        if pointer.is_click and self._hud:
            place = self._hud.canvas.point(pointer.pixel)
            for action, meaning in self.key_hints():
                if self._hud.key_places.get(meaning, Box()).contains(*place):
                    if isinstance(action, ModKey):
                        self.handle(Press(action.key or action.button))
                    else:
                        self.nav.perform(action)
                    return True
        return self.game.mouse.on_pointer(pointer)

    def update(self, seconds: float) -> None:
        if self._wants_panel:
            self._wants_panel = False
            self.toggle_panel()
        self.history_bar.update()
        self.game.update(seconds)
        if self.panel:
            with self.game.guard():
                self.panel.update(seconds)
        elif self.game.ending_due and not (self.game.view.busy or self.history_bar.is_held):
            self.game.ending_due = False
            self.show_ending()

    def update_covered(self, seconds: float) -> None:
        # Confetti lands behind a menu.
        is_still = self.game.controller.playing or self.game.view.resting
        self.game.update_view(0 if is_still else seconds)

    def draw(self, canvas: Canvas) -> None:
        canvas = self.panel.canvas_for(canvas) if self.panel else canvas
        side, room = canvas.box.split_right(self.panel.width(canvas) if self.panel else 0)
        room = self.panel.room_left(room) if self.panel else room
        if self._hud is None or (self._hud.canvas, self._hud.room) != (canvas, room):
            if is_for_score(self.session.level):
                self._hud = RunHud(canvas, room, self.session, self.title(), self.campaign_place())
            else:
                self._hud = Hud(
                    canvas, room, self.session.level, self.title(), self.campaign_place()
                )
            self.game.view.camera.fill(canvas.rect(self._hud.board))
        is_running = self.is_on_top and self.is_busy
        self.game.view.camera.is_hurried = is_running and self._is_slow
        self.game.view.draw()
        with canvas.clipped(self._hud.board), self.game.guard():
            self.draw_overlay()
            if self.panel:
                self.panel.draw_overlay()
        keys = [(self.label(action), meaning) for action, meaning in self.key_hints()]
        keys.insert(1, self.movement_hint)
        (message, colour), prompt = self.message(), self.game.controller.prompt
        if prompt and not prompt_box(canvas, self._hud.board, prompt, self.game.view):
            message, colour = f"{prompt} {message}".strip(), palette.ACCENT
        self._hud.draw(canvas, HudContents(self.title(), self.stats(), message, colour, keys))
        has_history = not (self.panel or self.game.controller.is_bot)
        self.history_bar.draw(canvas, self._hud.history if has_history else Box())
        if problem := self.game.problem or self.game.runaway:
            draw_problem(canvas, room, without_folder(problem))
        elif self.is_on_top and not self.game.view.holding:
            draw_waiting(canvas, self._hud.board, self.game.controller, self.game.view)
        if self.panel:
            self.panel.draw(canvas, side)

    def subject(self, canvas: Canvas) -> Box:
        """The player, and the cells around, from which a ghost may have come."""
        world, camera = self.session.world, self.game.view.camera
        with world:
            player = lead_player(world)
        if player is None or player not in world.cells:
            return Box()
        cell = canvas.box_of(camera.cell_rect(world.cells[player]))
        return cell.inset(-cell.width)

    def hand_level_back(self, step: int) -> bool:
        """Leave, so that the screen that opened this one goes to another level."""
        screens = self.nav.screens
        below = screens[screens.index(self) - 1]
        if below is screens[0]:
            raise InputError("There is no other level here.")
        self.nav.back(to=below)
        self.nav.perform(Action.NEXT if step > 0 else Action.PREVIOUS)
        return True

    def hidden(self) -> None:
        self.history_bar.is_held = False
        self.game.controller.interrupt()

    def lost_focus(self) -> None:
        # Nothing runs between turns, and a modder wants to see the board while saving its file.
        game = self.game
        if not (self.panel or game.session.world.turns or game.problem) and game.controller.playing:
            self.open_menu()

    def close(self) -> None:
        if self.panel:
            self.panel.close()
        self.game.view.close()

    def salvage(self) -> str:
        self.game.controller.hold()
        self.timestep.paused = self.game.can_unpause
        return sharing.salvage(self.session)

    def tune(self) -> str | None:
        theme = theme_of(self.session.level)
        return theme.name if theme else None

    def audible_world(self) -> World | None:
        controller = self.game.controller
        is_still = self.timestep.paused or controller.banner or controller.prompt
        return self.session.world if controller.playing and not is_still else None
