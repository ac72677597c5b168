"""The inspector's rows: a heading for each component, and a row for each field."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from components import Effect, Look, Position
from game.art import palette
from game.debugger.breakpoints import OnChange
from game.debugger.provenance import Provenance
from game.debugger.wording import parse_edit, quote, show_field, table_of
from game.formats.toml.writing import typed_value
from game.levels.fields import choices, field_types
from game.play.interventions import Edit
from game.ui.debugger.state import DebuggerState
from game.ui.debugger.table_row import FIT, SHARE, Column, TableRow
from game.ui.input.events import Event
from game.ui.widgets.base import Widget
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.controls import Heading
from game.ui.widgets.fields import Field, FieldEditor
from resources.catalogue import field_names, summary
from resources.journal import CELL
from resources.state import RESOURCES, Counters

_NAME = 74  # The width of a field's name.
_RANKS = {Position.__name__: -1, Look.__name__: 1}  # The rest come between, by name.


class FieldRow(TableRow):
    """A field's name, value and origin. Choosing the value opens an editor in the row's place."""

    def __init__(self, key: object, field: Field, origin: Column, note: str) -> None:
        self.key, self._field, self._note = key, field, note
        self.editor: FieldEditor | None = None

        def value() -> str:
            return quote(field.get())

        shown = Column(
            value, act=self._edit, help=lambda: f"Edit {field.label}, which is {value()}."
        )
        super().__init__(Column(f" {field.label}", _NAME, palette.TEXT_DIM), shown, origin)

    @property
    def help(self) -> str:
        return f"Type a value and press Enter. {self._note}" if self.editor else super().help

    def stop_editing(self) -> None:
        self.editor = None

    def height(self, width: int) -> int:
        return self.editor.height(width) if self.editor else super().height(width)

    def handle(self, event: Event) -> bool:
        return self.editor.handle(event) if self.editor else super().handle(event)

    def paint(self, canvas: Canvas, focused: bool) -> None:
        if self.editor:
            self.editor.draw(canvas, self.box)
        else:
            super().paint(canvas, focused)

    def _edit(self) -> None:
        self.editor = FieldEditor(self._field, self.stop_editing)


def _note(component: type, key: str) -> str:
    if key == "also" and issubclass(component, Effect):
        return 'It takes further effects as tables, such as { when = "timer" }.'
    words = list(choices(field_types(component).get(key)))
    return f"It takes {', '.join(words)}." if words else "Escape keeps the old one."


class ComponentRows:
    """Builds an entity's rows, which read the world afresh each time that they are drawn."""

    def __init__(self, state: DebuggerState, entity: int | None, provenance: Provenance) -> None:
        self._state, self._world, self._provenance = state, state.world, provenance
        self._entity = entity
        present = map(type, state.world.components_of(entity) if entity else ())
        self._present: list[type] = sorted(present, key=lambda each: _RANKS.get(each.__name__, 0))
        self._hidden = state.world.catalogue.hidden
        # An edit goes by name, so it cannot reach a built-in whose name a mod has taken.
        fixed = state.world.catalogue.set_aside.values()
        self._fixed = [c for c in self._present if c.__name__ in self._hidden or c in fixed]

    def public(self) -> list[Widget]:
        rows: list[Widget] = []
        for component in self._present:
            if component not in self._fixed:
                rows.append(self._heading(component, editable=True))
                is_position = component.__name__ == Position.__name__
                fields = (CELL,) if is_position else field_names(component)
                rows += (self._editable(component, field) for field in fields)
                for index in range(len(self._also(component))):
                    rows += self._further(component, index)
        return rows

    def bookkeeping(self) -> list[Widget]:
        return [Heading("The engine's bookkeeping"), *self._read_only(self._fixed)]

    def resources(self) -> list[Widget]:
        counters = [self._counter(name) for name, _ in self._world.resource(Counters).values]
        first, *others = (each for each in RESOURCES if each is not Counters)
        heading = [self._heading(Counters, editable=False)] * bool(counters)
        return [*self._read_only([first]), *heading, *counters, *self._read_only(others)]

    def shape(self) -> object:
        """What the rows depend on, apart from which components there are."""
        counters = [name for name, _ in self._world.resource(Counters).values]
        return counters, [len(self._also(component)) for component in self._present]

    def removed(self) -> list[Widget]:
        present = {component.__name__ for component in self._present}
        gone = sorted(self._provenance.came_or_went() - present - self._hidden)
        lines = [
            TableRow(Column(name, SHARE, palette.TEXT_DIM), self._origin(name, None))
            for name in gone
        ]
        return [Heading("Removed"), *lines] if gone else []

    def _read_only(self, components: Iterable[type]) -> list[Widget]:
        rows: list[Widget] = []
        for component in components:
            rows.append(self._heading(component, editable=False))
            for field in field_names(component):
                name = Column(f" {field}", _NAME, palette.TEXT_DIM)
                value = Column(partial(self._show, component, field), SHARE, palette.MIST)
                rows.append(TableRow(name, value, self._origin(component.__name__, field)))
        return rows

    def _heading(self, component: type, editable: bool) -> TableRow:
        name, about = component.__name__, summary(component).replace("`", "")
        title = Column(name, SHARE, palette.INFO, lambda: None, about)
        remove = Column("", FIT)
        if editable and name != Position.__name__:
            edit = partial(self._state.intervene, Edit(self._entity or 0, name))
            remove = Column("✗", FIT, palette.PINK, edit, f"Remove {name}.", "center")
        # Fields tell their own story. For a component with none, its arrival is all there is.
        origin = Column("", FIT) if field_names(component) else self._origin(name, None)
        return TableRow(title, origin, remove, self._watch(name), ground=palette.PANEL_RAISED)

    def _watch(self, component: str) -> Column:
        stops, breakpoint = self._state.stops, OnChange(component, self._entity)

        def sign() -> str:
            return "●" if breakpoint in stops.breakpoints else "○"

        about = f"Stop when this {component} changes. Shift+F6 goes back to the last time."
        return Column(sign, FIT, palette.BAD, partial(stops.toggle, breakpoint), about, "center")

    def _editable(self, component: type, key: str) -> FieldRow:
        def put(values: dict[str, Any]) -> None:
            self._state.intervene(Edit(self._entity or 0, component.__name__, values))

        label = "x, y" if key == CELL and component.__name__ == Position.__name__ else key
        get, parse = partial(self._show, component, key), partial(parse_edit, component, key)
        note = _note(component, key)
        field, origin = Field(label, get, put, parse=parse), self._origin(component.__name__, key)
        return FieldRow((self._entity, component, key), field, origin, note)

    def _counter(self, name: str) -> FieldRow:
        def get() -> str:
            return str(dict(self._world.resource(Counters).values).get(name, 0))

        def put(value: object) -> None:
            self._state.intervene(Edit(0, Counters.__name__, {name: value}))

        field, origin = Field(name, get, put, parse=typed_value), self._origin("Counters", "values")
        return FieldRow((Counters, name), field, origin, "Escape keeps the old one.")

    def _also(self, component: type) -> tuple[Any, ...]:
        found: object = self._world.get(self._entity or 0, component)
        return found.also if isinstance(found, Effect) else ()

    def _further(self, component: type, index: int) -> list[Widget]:
        """One of the effects in `also`, with rows like those of the first."""
        name = component.__name__

        def put(values: dict[str, Any] | None) -> None:
            tables = list(map(table_of, self._also(component)))
            tables[index : index + 1] = [] if values is None else [tables[index] | values]
            self._state.intervene(Edit(self._entity or 0, name, {"also": tables}))

        def get(key: str) -> str:
            return "".join(show_field(each, key) for each in self._also(component)[index:][:1])

        title = Column(f"{name} {index + 2}", SHARE, palette.INFO, lambda: None, "One of its also.")
        remove = Column("✗", FIT, palette.PINK, partial(put, None), "Remove this one.", "center")
        rows: list[Widget] = [TableRow(title, remove, ground=palette.PANEL_RAISED)]
        for key in (key for key in field_names(component) if key != "also"):
            field = Field(key, partial(get, key), put, parse=partial(parse_edit, component, key))
            origin, note = self._origin(name, "also"), _note(component, key)
            rows.append(FieldRow((self._entity, component, key, index), field, origin, note))
        return rows

    def _show(self, component: type, field: str) -> str:
        world, entity = self._world, self._entity
        found: object = world.get(entity, component) if entity else world.resource(component)
        return "" if found is None else show_field(found, field)

    def _origin(self, component: str, field: str | None) -> Column:
        def text() -> str:
            origin = self._provenance.origin(component, field)
            return f"{origin.system} @{origin.tick}" if origin else "·"

        def about() -> str:
            origin = self._provenance.origin(component, field)
            if origin is None:
                return "No system has changed this since the level was set up."
            then = "the change before" if origin.tick == self._world.tick else "that tick"
            return f"Last changed by {origin.system} at tick {origin.tick}. Go to {then}."

        jump = partial(self._jump, component, field)
        return Column(text, FIT, palette.LILAC, jump, about, "right")

    def _jump(self, component: str, field: str | None) -> None:
        """To the last change, or from there to the one before."""
        time, origin = self._state.time, self._provenance.origin(component, field)
        if origin and origin.tick == self._world.tick:
            time.step_back()
            self._provenance.refresh()
            origin = self._provenance.origin(component, field)
        if origin:
            time.seek(origin.tick)
