"""Choosing a component to add, and the values that it has no defaults for."""

from collections.abc import Callable
from functools import partial

from game.debugger.queries import public_components
from game.debugger.wording import name_of, parse_edit
from game.levels.fields import defaults
from game.play.interventions import Edit
from game.ui.debugger.picker import Picker
from game.ui.debugger.state import DebuggerState
from game.ui.input.events import Event, Pointer
from game.ui.widgets.base import ROW
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.fields import Field, FieldEditor
from resources.catalogue import field_names, summary


class ComponentPicker(Picker):
    """The list of components that an entity lacks, for adding one."""

    def __init__(self, state: DebuggerState, entity: int, close: Callable[[], None]) -> None:
        self._state, self._entity, self._close = state, entity, close
        world, components = state.world, state.world.catalogue.components
        lacking = {
            name: summary(components[name])
            for name in public_components(world)
            if not world.has(entity, components[name])
        }
        super().__init__(f"Add to {name_of(world, entity)}", lacking, self._ask, close)
        self._values: dict[str, object] = {}
        self._question: FieldEditor | None = None

    @property
    def help(self) -> str:
        if self._question:
            return "This field has no default. Type a value and press Enter."
        return super().help

    def handle(self, event: Event) -> bool:
        if not self._question:
            return super().handle(event)
        is_on_top = isinstance(event, Pointer) and self._top.handle(event)
        return is_on_top or self._question.handle(event)

    def paint(self, canvas: Canvas, focused: bool) -> None:
        if not self._question:
            super().paint(canvas, focused)
            return
        top, rest = self.box.split_top(ROW)
        self._top.draw(canvas, top, focused=False)
        self._question.draw(canvas, rest.split_top(self._question.height(rest.width))[0])

    def _ask(self, name: str) -> None:
        """For the next value that is missing. With none missing, add the component."""
        component = self._state.world.catalogue.components[name]
        known = {*defaults(component), *self._values}
        if key := next((each for each in field_names(component) if each not in known), None):
            parse = partial(parse_edit, component, key)
            field = Field(key, lambda: None, self._values.update, parse=parse)
            self._question = FieldEditor(field, on_done=partial(self._ask, name))
        else:
            self._state.intervene(Edit(self._entity, name, dict(self._values)))
            self._close()
