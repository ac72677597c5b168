"""Replaying the game so far without one system, to find where it first matters."""

from time import perf_counter

from game.art import palette
from game.art.palette import Colour
from game.debugger.what_if import Comparison
from game.play.recording import record_timeline
from game.ui.debugger.state import DebuggerState
from game.ui.debugger.tab import Tab, system_list
from game.ui.debugger.table_row import ROW_HEIGHT
from game.ui.input.events import Event
from game.ui.widgets.canvas import LINE, Box, Canvas
from resources.errors import InputError

_SLICE = 0.008  # Seconds of each frame for the replay.


class WhatIfTab(Tab):
    """The tab that compares the game with a replay in which one system is off."""

    title = "What if"
    choose = "Replay"

    def __init__(self, state: DebuggerState) -> None:
        super().__init__(state)
        systems = state.session.simulation.scheduler.systems
        self._names = [each.name for each in sorted(systems, key=lambda each: not each.awake())]
        self._list = system_list(self, self._names, self._draw_system, self._choose)
        self._results: dict[str, Comparison | InputError] = {}
        self._running: dict[str, Comparison] = {}
        self._timeline: object = None  # What the results are about.

    @property
    def help(self) -> str:
        name = self._list.selected_item
        result = self._results.get(name)
        if isinstance(result, Comparison) and result.differences:
            if result.tick == self.world.tick:
                return "Orange frames what differs. Lilac is where it is in the other game."
            return f"Choose {name} again to go to tick {result.tick} and see the other game there."
        return "Choose a system to replay the same input with it switched off."

    @property
    def is_working(self) -> bool:
        return bool(self._running)

    def handle(self, event: Event) -> bool:
        return self._list.handle(event)

    def update(self, seconds: float) -> None:
        if self._results or self._running:
            self._forget_if_stale()
        deadline = perf_counter() + _SLICE
        while self._running and perf_counter() < deadline:
            name, comparison = next(iter(self._running.items()))
            try:
                if not comparison.advance():
                    self._results[name] = self._running.pop(name)
            except InputError as error:  # Without the system, a mod raised.
                self._results[name] = error
                del self._running[name]

    def mark_board(self) -> None:
        """At the first tick that differs, frame what differs, and where it would be instead."""
        result, world = self._results.get(self._list.selected_item), self.world
        if not isinstance(result, Comparison) or result.tick != world.tick:
            return
        overlay = self.state.view.overlay
        for entity, _, what, _, off in result.differences:
            here = world.cells.get(entity or 0)
            if off and what in ("entity", "Position"):
                there = world.grid.cell(off["x"], off["y"])
                overlay.fill(there, palette.faded(palette.LILAC, 0.45))
                overlay.path([there if here is None else here, there], palette.LILAC)
        for _, cell in self.state.in_view(each.entity or 0 for each in result.differences):
            overlay.outline(cell, palette.WARNING)

    def paint(self, canvas: Canvas, focused: bool) -> None:
        head, rest = self.box.split_top(ROW_HEIGHT)
        right, left = head.inset(3, 0).split_right(6)[1].split_right(90)
        canvas.text("Without", left, palette.TEXT_DIM)
        canvas.text("First difference", right, palette.TEXT_DIM, "right")
        systems, details = rest.split_top(rest.height * 55 // 100 // ROW_HEIGHT * ROW_HEIGHT)
        self._list.draw(canvas, systems)
        rule, details = details.split_top(2)[1].split_top(1)
        canvas.fill(rule, palette.BORDER)
        rest, lines = details.inset(3, 2), self._details()
        for place, (text, colour) in enumerate(lines):
            if rest.height < 3 * LINE and len(lines) - place > 1:
                more = f"and {len(lines) - place} more"
                canvas.text(more, rest.split_top(LINE)[0], palette.TEXT_DIM)
                break
            room, _ = rest.split_top(rest.height - LINE * (place < len(lines) - 1))
            _, rest = rest.split_top(canvas.paragraph(text, room, colour))

    def _details(self) -> list[tuple[str, Colour]]:
        name = self._list.selected_item
        result = self._results.get(name)
        if result is None:
            return []
        if isinstance(result, InputError):
            return [(str(result), palette.PINK)]
        if not result.differences:
            return [(f"Without {name}, nothing differs up to tick {result.tick}.", palette.GOOD)]
        lines = [(f"• {difference}", palette.TEXT) for difference in result.differences]
        return [(f"Without {name}, at tick {result.tick}:", palette.WARNING), *lines]

    def _choose(self, name: str) -> None:
        state = self.state
        state.time.stop()
        self._forget_if_stale()
        result = self._results.get(name)
        if isinstance(result, Comparison) and result.differences:
            state.time.seek(result.tick)
        elif result is None and name not in self._running:
            recording = record_timeline(state.session)
            self._running[name] = Comparison(state.session.level, recording, [name])

    def _forget_if_stale(self) -> None:
        history = self.state.session.history
        timeline = bytes(history.inputs), repr(history.interventions)
        if timeline != self._timeline:
            self._timeline, self._results, self._running = timeline, {}, {}

    def _draw_system(self, canvas: Canvas, box: Box, name: str, selected: bool) -> None:
        right, left = box.inset(3, 0).split_right(80)
        canvas.text(name, left)
        result = self._results.get(name)
        if running := self._running.get(name):
            done = running.tick / max(1, self.state.session.length)
            canvas.text(f"{done:.0%}", right, palette.INFO, "right")
        elif isinstance(result, InputError):
            canvas.text("a mod raises", right, palette.PINK, "right")
        elif result and result.differences:
            canvas.text(f"tick {result.tick}", right, palette.WARNING, "right")
        elif result:
            canvas.text("none", right, palette.GOOD, "right")
