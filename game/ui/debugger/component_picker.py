"""Choosing a component to add, and the values that it has no defaults for."""

from collections.abc import Callable
from functools import partial

from game.art import palette
from game.debugger.queries import public_components
from game.debugger.wording import name_of, parse_edit
from game.levels.fields import defaults
from game.play.interventions import Edit
from game.ui.debugger.state import DebuggerState
from game.ui.debugger.tab import draw_selection
from game.ui.debugger.table_row import ROW_HEIGHT, Column, TableRow, button
from game.ui.input.events import Event, Pointer, Press, Typed, types_text
from game.ui.widgets.base import ROW, Widget
from game.ui.widgets.canvas import Box, Canvas
from game.ui.widgets.fields import Field, FieldEditor
from game.ui.widgets.list_view import ListView
from resources.catalogue import field_names, summary

_LONGEST_SEARCH = 40


class ComponentPicker(Widget):
    """The list of components that an entity lacks, for adding one. Typing narrows it."""

    def __init__(self, state: DebuggerState, entity: int, close: Callable[[], None]) -> None:
        self._state, self._entity, self._close = state, entity, close
        world = state.world
        components = (world.catalogue.components[name] for name in public_components(world))
        self._lacking = [each for each in components if not world.has(entity, each)]
        self._offered, self._typed = self._lacking, ""
        self._list = ListView(lambda: self._offered, self._draw_name, self._ask, ROW_HEIGHT, 76)
        title = Column(f"Add to {name_of(world, entity)}", colour=palette.INFO)
        self._top = TableRow(title, button("Cancel", close))
        self._values: dict[str, object] = {}
        self._question: FieldEditor | None = None

    @property
    def help(self) -> str:
        if self._question:
            return "This field has no default. Type a value and press Enter."
        about = summary(self._list.selected_item).replace("`", "") if self._offered else ""
        if self._typed:
            return f'With "{self._typed}": {about or "none. Backspace widens the search."}'
        return about

    def handle(self, event: Event) -> bool:
        if isinstance(event, Pointer) and self._top.handle(event):
            return True
        if self._question:
            return self._question.handle(event)
        if isinstance(event, Typed):
            self._search(self._typed + "".join(filter(str.isalnum, event.text)))
        elif isinstance(event, Press) and event.key == "Backspace":
            self._search(self._typed[:-1])
        elif not (isinstance(event, Press) and types_text(event) and event.key != "Space"):
            return self._list.handle(event)
        return True

    def paint(self, canvas: Canvas, focused: bool) -> None:
        top, rest = self.box.split_top(ROW)
        self._top.draw(canvas, top, focused=False)
        if self._question:
            self._question.draw(canvas, rest.split_top(self._question.height(rest.width))[0])
        else:
            self._list.draw(canvas, rest)

    def _search(self, typed: str) -> None:
        """Keep the names that hold `typed`, with those that start with it first."""
        if typed != self._typed:
            self._typed, part = typed[:_LONGEST_SEARCH], typed.lower()
            found = (each for each in self._lacking if part in each.__name__.lower())
            self._offered = sorted(found, key=lambda each: each.__name__.lower().find(part) > 0)
            self._list.selected = 0

    def _draw_name(self, canvas: Canvas, box: Box, component: type, selected: bool) -> None:
        if selected:
            draw_selection(canvas, box, focused=True)
        canvas.text(component.__name__, box.inset(3, 0))

    def _ask(self, component: type) -> None:
        """For the next value that is missing. With none missing, add the component."""
        known = {*defaults(component), *self._values}
        if key := next((name for name in field_names(component) if name not in known), None):
            parse = partial(parse_edit, component, key)
            field = Field(key, lambda: None, self._values.update, parse=parse)
            self._question = FieldEditor(field, on_done=partial(self._ask, component))
        else:
            self._state.intervene(Edit(self._entity, component.__name__, dict(self._values)))
            self._close()
