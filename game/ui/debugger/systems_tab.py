"""Every system in schedule order, with its switch and its cost."""

from collections.abc import Iterable

from game.art import palette
from game.art.font import wrap
from game.debugger.queries import entities_of
from game.debugger.source import place_of_class
from game.ui.debugger.state import DebuggerState
from game.ui.debugger.tab import Tab, system_list
from game.ui.debugger.table_row import ROW_HEIGHT
from game.ui.input.events import Event, Pointer
from game.ui.widgets.canvas import LINE, Box, Canvas, text_width
from game.ui.widgets.controls import draw_switch
from resources.catalogue import summary
from systems.engine.system import Stage, System
from systems.schedule import BUILT_IN

_SWITCH_WIDTH = 24
_READING_INTERVAL = 0.5  # Seconds. Figures that change faster cannot be read.


class SystemsTab(Tab):
    """The tab that lists the systems and switches them on and off. Idle ones are folded away."""

    title = "Systems"
    choose = "Switch"

    def __init__(self, state: DebuggerState) -> None:
        super().__init__(state)
        self._systems = state.session.simulation.scheduler.systems
        self._rows: list[System | None] = []  # None is the row that folds and unfolds.
        self._list = system_list(self, self._rows, self._draw_row, self._choose)
        # A system stays listed once it has mattered, so that rows do not come and go in play.
        self._in_use = {each.name for each in self._systems if type(each) not in BUILT_IN}
        self._shows_idle = False
        self._list_systems()
        self._costs: dict[str, float] = {}
        self._until_reading = 0.0
        self._only_selecting = False
        self._revealed: str | None = None

    @property
    def help(self) -> str:
        if (system := self._list.selected_item) is None:
            return "An idle system has had nothing to act on in this level."
        return summary(type(system)) or "It has no description."

    def handle(self, event: Event) -> bool:
        self._only_selecting = isinstance(event, Pointer) and event.x > self.box.x + _SWITCH_WIDTH
        before, is_used = self._list.selected, self._list.handle(event)
        is_on_switch = isinstance(event, Pointer) and not self._only_selecting
        if (system := self._list.selected_item) and before != self._list.selected:
            source = self.state.source
            (source.follow if is_on_switch else source.show)(place_of_class(type(system)))
        return is_used

    def update(self, seconds: float) -> None:
        state = self.state
        self._list_systems()
        self._until_reading -= seconds
        if self._until_reading <= 0 and not state.session.unfinished:
            self._until_reading = 0 if self.world.turns else _READING_INTERVAL
            self._costs = state.stopwatch.read()
        if state.session.next_system != self._revealed:
            self._revealed = state.session.next_system
            if self._revealed:
                self._list.selected = [each and each.name for each in self._rows].index(
                    self._revealed
                )
                state.source.follow(place_of_class(self.world.catalogue.systems[self._revealed]))

    def mark_board(self) -> None:
        if system := self._list.selected_item:
            entities = entities_of(self.world, system, self.state.in_sight())
            self.state.highlight(entities, palette.INFO)

    def paint(self, canvas: Canvas, focused: bool) -> None:
        head, rest = self.box.split_top(ROW_HEIGHT)
        system, indent = self._list.selected_item or System, text_width("Writes") + 6
        reads, writes = _names((*system.needs, *system.reads)), _names(system.writes)
        lines = sum(len(wrap(text, rest.width - indent - 6)) for text in (reads, writes))
        details, rest = rest.split_bottom(min(max(4, lines) * LINE + 4, rest.height // 2))
        _, name, stage, cost = _columns(head.split_right(6)[1])
        canvas.text("System", name, palette.TEXT_DIM)
        canvas.text("Stage", stage, palette.TEXT_DIM)
        canvas.text("µs/tick", cost, palette.TEXT_DIM, "right")
        self._list.draw(canvas, rest.split_top(rest.height // ROW_HEIGHT * ROW_HEIGHT)[0])
        canvas.fill(details.split_top(1)[0], palette.BORDER)
        labels, rest = details.inset(3, 2).split_left(indent)
        used = canvas.paragraph(reads, rest.split_bottom(LINE)[1])
        canvas.paragraph(writes, rest.split_top(used)[1])
        canvas.text("Reads", labels.split_top(LINE)[0], palette.GOOD)
        canvas.text("Writes", labels.split_top(used)[1].split_top(LINE)[0], palette.WARNING)

    def _list_systems(self) -> None:
        session, systems = self.state.session, self._systems
        self._in_use.update(
            each.name
            for each in systems
            if each.name not in self._in_use
            and (
                each.name == session.next_system or not self.world.is_on(each.name) or each.awake()
            )
        )
        rows = [*(each for each in systems if self._shows_idle or each.name in self._in_use), None]
        if rows != self._rows:
            selected = self._list.selected_item if self._rows else rows[0]
            self._rows[:] = rows
            self._list.selected = rows.index(selected) if selected in rows else 0

    def _choose(self, system: System | None) -> None:
        if system is None:
            self._shows_idle = not self._shows_idle
            self._list_systems()
        elif self._only_selecting:
            self.state.source.show(place_of_class(type(system)))
        else:
            self.state.toggle(system.name)

    def _draw_row(self, canvas: Canvas, box: Box, system: System | None, selected: bool) -> None:
        if system:
            self._draw_system(canvas, box, system, selected)
        else:
            idle = len(self._systems) - len(self._in_use)
            words = f"{'Hide' if self._shows_idle else 'Show'} {idle} idle systems"
            canvas.text(words, box.split_left(_SWITCH_WIDTH)[1], palette.INFO)

    def _draw_system(self, canvas: Canvas, box: Box, system: System, selected: bool) -> None:
        on, awake = self.world.is_on(system.name), system.awake()
        switch, name, stage, cost = _columns(box)
        draw_switch(canvas, switch, on, palette.WINE, palette.PINK)
        if system.name == self.state.session.next_system:
            canvas.text(f"▶ {system.name}", name, palette.ACCENT)
        else:
            canvas.text(system.name, name, palette.TEXT if on and awake else palette.TEXT_DIM)
        first_stage = min(system.stages, default=Stage.UPDATE).name.lower().replace("_", " ")
        canvas.text(first_stage, stage, palette.TEXT_DIM if selected else palette.TEXT_FAINT)
        if on and awake:
            figure = f"{self._costs.get(system.name, 0):.1f}" if self._costs else "-"
            canvas.text(figure, cost, palette.TEXT, "right")
        else:
            words, colour = ("idle", palette.TEXT_DIM) if on else ("off", palette.PINK)
            canvas.text(words, cost, colour, "right")


def _columns(box: Box) -> tuple[Box, Box, Box, Box]:
    switch, rest = box.split_left(_SWITCH_WIDTH)
    cost, rest = rest.split_right(3)[1].split_right(42)
    stage, name = rest.split_right(80)
    return switch, name, stage, cost


def _names(components: Iterable[type]) -> str:
    names = ("any other" if each is object else each.__name__ for each in components)
    return ", ".join(dict.fromkeys(names)) or "nothing"
