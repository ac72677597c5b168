"""One tick, call by call, with what each changed and the plan as it grows."""

from typing import NamedTuple

from game.art import palette
from game.debugger.breakpoints import is_met
from game.debugger.tick_log import MOST_ENTRIES, Entry, Sketch, TickLog
from game.ui.debugger.state import DebuggerState
from game.ui.debugger.tab import Tab, system_list
from game.ui.debugger.table_row import ROW_HEIGHT
from game.ui.input.actions import Action
from game.ui.input.events import Event, Pointer, Press
from game.ui.widgets.canvas import Box, Canvas, text_width
from resources.grid import OFF_BOARD

_INDENT, _MOST_INDENTS = 5, 6
_PHASE_WIDTH = 37
_LOOK = 0.6  # Seconds of keeping a mover in view, as a gliding player draws the camera back.
_PHASES = {
    "process": (palette.TEXT, "{} runs, as it does once in each of its stages."),
    "plan": (palette.ACCENT, "{} asks the pipeline what this move would do."),
    "again": (palette.ACCENT, "That try was refused, so the pipeline starts another plan."),
    "aim_step": (palette.AQUA, "Aim: {} may turn the step before it is routed."),
    "route": (palette.AQUA, "Route: a step leads to the next cell, unless a system bends it."),
    "expand": (palette.SKY, "Expand: {} may add the movers that this step brings along."),
    "veto": (palette.PINK, "Veto: {} may refuse this step, and with it the whole plan."),
    "verdict": (palette.ACCENT, "The plan is complete. Nothing has moved yet."),
    "commit": (palette.LIME, "Commit: {} puts every mover in its new cell."),
    "react": (palette.ORANGE, "React: {} responds to the move that was made."),
    "hear": (palette.LILAC, "{} hears the event, before whoever raised it goes on."),
    "apply": (palette.LILAC, "{} carries an effect out."),
    "error": (palette.RED, "{} raises, so the tick will be undone."),
}


class _Row(NamedTuple):
    """An entry of the log, or one of its notes."""

    number: int
    entry: Entry
    note: str | None = None


class StepTab(Tab):
    """The tab that lists a tick's calls. Choosing one puts the game there."""

    title = "Step"
    choose = "Go there"

    def __init__(self, state: DebuggerState) -> None:
        super().__init__(state)
        self._time = state.time
        self._rows: list[_Row] = []
        self._list = system_list(self, self._rows, self._draw_row, self._choose)
        self._switch_box = Box()
        self._log: TickLog | None = None
        self._hid_idle, self._cursor = False, -1
        self._followed: object = None
        self._looks_for = 0.0

    @property
    def help(self) -> str:
        if not self._rows:
            return "F9 steps into the next tick, one call at a time. Shift+F9 goes back."
        row = self._list.selected_item
        entry = row.entry
        if row.number >= MOST_ENTRIES and not row.note:
            return f"After the first {MOST_ENTRIES:,} calls, a tick is listed only by system."
        if row.note or entry.refusal:
            return row.note or f"{entry.system} {entry.words}"
        is_error = entry.phase == "error"
        return _PHASES[entry.phase][1].format(entry.system) + f" {entry.words}" * is_error

    def handle(self, event: Event) -> bool:
        if isinstance(event, Pointer):
            is_switch = event.is_click and self._switch_box.contains(event.x, event.y)
        else:
            is_switch = isinstance(event, Press) and event.means(Action.LEFT, Action.RIGHT)
        if is_switch:
            self._time.hides_idle = not self._time.hides_idle
            return True
        before, is_used = self._list.selected, self._list.handle(event)
        if before != self._list.selected:
            self.state.source.show(self._list.selected_item.entry.place)
        return is_used

    def update(self, seconds: float) -> None:
        game, stepper = self.state.game, self._time.stepper
        is_running = game.controller.is_running and not game.timestep.paused
        log = None if is_running else stepper.log
        if log is not self._log or self._time.hides_idle != self._hid_idle:
            self._log, self._hid_idle = log, self._time.hides_idle
            self._rows[:] = (
                _Row(number, entry, note)
                for number, entry in enumerate(log.entries if log else ())
                if not (self._hid_idle and entry.is_idle)
                for note in (None, *entry.notes)
            )
            self._list.selected, self._followed = 0, None
        self._cursor = stepper.cursor if log else -1
        moment = self._cursor, self.state.session.unfinished
        if moment != self._followed:
            self._followed, self._looks_for = moment, _LOOK
            self._follow_cursor()
        if log and self._looks_for > 0 and self._cursor >= 0 and self.state.session.unfinished:
            self._looks_for -= seconds
            self._look_at(log.entries[self._cursor])

    def mark_board(self) -> None:
        if not (self._log and self.state.session.unfinished and self._cursor >= 0):
            return
        entry, overlay = self._log.entries[self._cursor], self.state.view.overlay
        if entry.sketch:
            self._draw_plan(entry.sketch)
        movers = {step.entity for step in entry.sketch.steps} if entry.sketch else set()
        changed = {change.entity or 0 for change in entry.changes}
        self.state.highlight(
            changed - movers if entry.phase == "commit" else changed, palette.ORANGE
        )
        if entry.refusal:
            overlay.fill(entry.refusal.culprit, palette.faded(palette.BAD, 0.25))
            overlay.outline(entry.refusal.culprit, palette.BAD)

    def paint(self, canvas: Canvas, focused: bool) -> None:
        head, rest = self.box.split_top(ROW_HEIGHT)
        self._switch_box, title = head.inset(3, 0).split_right(70)
        canvas.text(self._heading(), title, palette.TEXT_DIM)
        switch = f"{'←→ ' * focused}{'Show' if self._hid_idle else 'Hide'} idle"
        canvas.text(switch, self._switch_box, palette.INFO, "right")
        self._list.draw(canvas, rest.split_top(rest.height // ROW_HEIGHT * ROW_HEIGHT)[0])

    def _follow_cursor(self) -> None:
        """Inside a tick, select the call that has just run. Otherwise, the one that went wrong."""
        inside = self.state.session.unfinished
        rows = [(n, row) for n, row in enumerate(self._rows) if row.number <= self._cursor]
        if not inside and (log := self._log):
            rows = [
                (n, row)
                for n, row in rows
                if row.entry.phase == "error" or (log.refusal and row.entry.refusal is log.refusal)
            ]
        if rows:
            self._list.selected, row = rows[-1]  # Its last note, so that they all come into view.
            if inside:
                source = self.state.source
                (source.show if self._time.stepper.is_inside else source.follow)(row.entry.place)

    def _look_at(self, entry: Entry) -> None:
        sketch, cells = entry.sketch, self.world.cells
        movers = [sketch.subject, sketch.steps[0].entity] if sketch else []
        for entity in (*movers, *(change.entity for change in entry.changes)):
            if entity and entity in cells:
                self.state.look(cells[entity])
                return

    def _draw_plan(self, sketch: Sketch) -> None:
        state, overlay = self.state, self.state.view.overlay
        taken = {OFF_BOARD, *(self.world.cells.get(step.entity) for step in sketch.steps)}
        for step in sketch.steps:
            if step.target not in (step.origin, *taken):
                overlay.fill(step.target, palette.faded(palette.INFO, 0.3))
            for cell in step.via:
                overlay.dot(cell, palette.INFO)
        for step in sketch.steps:
            colour = palette.WHITE if step.optional is None else palette.LILAC
            colour = palette.ACCENT if step.entity == sketch.subject else colour
            for _, cell in state.in_view([step.entity]):
                overlay.outline(cell, colour)
        for step in sketch.steps:
            if step.target != step.origin:
                overlay.arrow(step.origin, step.direction, palette.INFO)
        state.highlight(sketch.cleared, palette.PINK)

    def _choose(self, row: _Row) -> None:
        self._time.go_to(row.number)

    def _draw_row(self, canvas: Canvas, box: Box, row: _Row, selected: bool) -> None:
        entry, has_run = row.entry, row.number <= self._cursor
        mark, rest = box.split_left(9)
        rest = rest.split_left(min(entry.depth, _MOST_INDENTS) * _INDENT)[1]
        if row.note is not None:
            colour = palette.LILAC if row.note.startswith("event ") else palette.SAND
            canvas.text(row.note, rest.split_left(8)[1], colour if has_run else palette.TEXT_FAINT)
            return
        if row.number == self._cursor and self.state.session.unfinished:
            canvas.text("▶", mark, palette.ACCENT, "center")
        elif self._log and any(is_met(b, entry, self._log) for b in self.state.stops.breakpoints):
            canvas.text("●", mark, palette.BAD, "center")
        faint = palette.TEXT_DIM if selected else palette.TEXT_FAINT
        if entry.phase != "process":
            phase, rest = rest.split_left(_PHASE_WIDTH)
            colour = _PHASES[entry.phase][0]
            canvas.text(entry.phase.removesuffix("_step"), phase, colour if has_run else faint)
        if entry.system and entry.phase not in ("plan", "again"):
            name = entry.system + ":" * bool(entry.words and not entry.refusal)
            system, rest = rest.split_left(text_width(name) + 4)
            colour = palette.TEXT_DIM if entry.is_idle else palette.TEXT
            canvas.text(name, system, colour if has_run else faint)
        colour = palette.TEXT_DIM if entry.is_idle else palette.MIST
        colour = palette.PINK if entry.refusal or entry.phase == "error" else colour
        canvas.text(entry.words, rest, colour if has_run else faint)

    def _heading(self) -> str:
        if (log := self._log) is None:
            return "Running" if self.world.tick else "No tick has run yet"
        outcome = ", which raises" if log.failure else "" if log.is_accepted else ", refused"
        return f"Tick {log.tick}{outcome if log.entries else ': play is frozen'}"
