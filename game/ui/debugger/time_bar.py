"""The buttons that run and step the game, the timeline, and the pad."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from components.values import BY_LETTER
from game.art import palette
from game.play.interventions import Toggle
from game.ui.debugger.state import DebuggerState
from game.ui.input.actions import ARROWS, Action, keyboard
from game.ui.input.events import Pointer, Press
from game.ui.widgets.base import Widget
from game.ui.widgets.canvas import LINE, Box, Canvas

HEIGHT = 54
_PAD = {letter: ARROWS[way] for letter, way in BY_LETTER.items()} | {"w": "•"}
_PAD_BUTTON = 14
_MOST_ACTIONS = 3  # On the pad. The rest have only their keys.


class _Button(NamedTuple):
    name: str
    key: str
    act: Callable[[], None]
    repeats: bool = True


class TimeBar(Widget):
    """The widget for the time controls. With the focus, the arrow keys move along the timeline."""

    def __init__(self, state: DebuggerState) -> None:
        self._state, self._time = state, state.time
        self._places: list[tuple[Box, Callable[[], None]]] = []
        self._track = Box()
        self._scrubbing = False

    def on_shortcut(self, press: Press) -> bool:
        """The keys that work wherever the focus is."""
        for button in self._buttons():
            if press.key == button.key:
                if button.repeats or not press.repeat:
                    button.act()
                return True
        if press.key in ("Shift+F6", "Shift+F7"):
            self._state.stops.find(backwards=press.key == "Shift+F6")
        elif press.key == "Shift+F9":
            self._step_call(self._time.step_call_back)
        elif press.key in ("[", "]"):
            self._time.leap(1 if press.key == "]" else -1)
        elif press.key in ("Home", "End"):
            self._time.seek(0 if press.key == "Home" else self._state.session.length)
        else:
            return False
        return True

    def on_press(self, press: Press) -> bool:
        if step := press.axis(Action.LEFT, Action.RIGHT):
            self._time.seek(self._state.world.tick + step)
        elif step := press.axis(Action.DOWN, Action.UP):
            self._time.leap(step)
        elif press.means(Action.CONFIRM):
            self._time.toggle_pause()
        else:
            return False
        return True

    def on_pointer(self, pointer: Pointer) -> bool:
        track = self._track
        on_track = track.inset(-3, -1).contains(pointer.x, pointer.y)
        if pointer.kind in ("down", "up"):
            self._scrubbing = pointer.is_click and on_track
        if self._scrubbing:
            share = (pointer.x - track.x) / max(1, track.width - 1)
            self._time.seek(round(share * self._state.session.length))
        elif pointer.kind == "scroll" and on_track and pointer.notches:
            self._time.seek(self._state.world.tick + pointer.notches)
        elif pointer.is_click:
            for box, act in self._places:
                if box.contains(pointer.x, pointer.y):
                    act()
        return self._scrubbing

    def paint(self, canvas: Canvas, focused: bool) -> None:
        self._places = []
        row, rest = self.box.split_top(2 * LINE)
        buttons = self._buttons()
        for button, box in zip(buttons, row.columns(len(buttons), gap=1), strict=True):
            lit = button.name == "Run"
            canvas.pill(box, palette.ACCENT if lit else palette.BORDER)
            name, key = box.inset(0, 1).split_top(LINE - 1)
            canvas.text(button.name, name, palette.INK if lit else palette.TEXT, "center")
            colour = palette.BARK if lit else palette.TEXT_DIM
            canvas.text(keyboard.spell(button.key), key, colour, "center")
            self._places.append((box, button.act))
        timeline, status = rest.split_top(15)
        self._draw_timeline(canvas, timeline.inset(3, 2), focused)
        if not self._state.game.is_watched:
            pad, status = status.split_right(len(self._signs()) * (_PAD_BUTTON + 1))
            self._draw_pad(canvas, pad.inset(0, 1))
        stepping = self._state.session.unfinished
        canvas.text(self._status(), status, palette.ACCENT if stepping else palette.TEXT)

    def _buttons(self) -> list[_Button]:
        time, game = self._time, self._state.game
        record_key = game.services.bindings.label(Action.RECORD)
        return [
            _Button("Save", record_key, game.save_recording, False),
            _Button("Slower", "F3", partial(time.change_speed, 0.5), False),
            _Button("Faster", "F4", partial(time.change_speed, 2), False),
            _Button("Run" if game.timestep.paused else "Pause", "F5", time.toggle_pause, False),
            _Button("Back", "F6", time.step_back),
            _Button("Tick", "F7", time.step_tick),
            _Button("System", "F8", time.step_system),
            _Button("Call", "F9", partial(self._step_call, time.step_call)),
        ]

    def _step_call(self, step: Callable[[], None]) -> None:
        if not self._time.stepper.is_inside:  # After that, the user may want to watch another tab.
            self._state.turn_to("Step")
        step()

    def _status(self) -> str:
        session, speed = self._state.session, self._state.game.timestep.speed
        if session.unfinished:
            where = "inside" if self._time.stepper.is_inside else "next:"
            return f"Tick {session.world.tick}, {where} {session.next_system}"
        words = f"Tick {session.world.tick} of {session.length}"
        if session.world.tally.status != "playing":
            return f"{words}: {session.world.tally.status}"
        if speed != 1:
            words += f", speed {speed:g}" if speed > 1 else f", speed 1/{1 / speed:g}"
        return words

    def _draw_timeline(self, canvas: Canvas, box: Box, focused: bool) -> None:
        self._track, session = box, self._state.session

        def mark(tick: int, width: int, height: int) -> Box:
            x = box.x + (box.width - 1) * min(tick, session.length) // max(1, session.length)
            return Box(x - width // 2, box.y + (box.height - height) // 2, width, height)

        if focused:
            canvas.pill(box.inset(-3, -1), palette.SELECTED)
        groove, knob = box.centred(box.width, 3), mark(session.world.tick, 5, box.height)
        canvas.fill(groove, palette.TEXT_FAINT)
        canvas.fill(groove.split_left(knob.x - groove.x)[0], palette.INFO)
        canvas.pill(knob, palette.ACCENT if focused else palette.TEXT)
        for tick, made in session.history.interventions.items():
            colour = palette.PINK if isinstance(made[-1], Toggle) else palette.WARNING
            canvas.fill(mark(tick, 1, 9), colour)

    def _signs(self) -> dict[str, str]:
        actions = list(self._state.world.catalogue.actions)[:_MOST_ACTIONS]
        return _PAD | {letter: letter for letter in actions}

    def _draw_pad(self, canvas: Canvas, box: Box) -> None:
        signs = self._signs()
        for (letter, sign), place in zip(signs.items(), box.columns(len(signs), 1), strict=True):
            lit = letter == self._time.chosen
            canvas.pill(place, palette.ACCENT if lit else palette.BORDER)
            canvas.text(sign, place, palette.INK if lit else palette.TEXT, "center")
            self._places.append((place, partial(self._time.choose, letter)))
