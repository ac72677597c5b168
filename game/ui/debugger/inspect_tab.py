"""A cell's entities, their live components, and who last changed each field."""

from functools import partial

from components.values import BY_LETTER
from game.art import palette
from game.debugger.provenance import Provenance
from game.debugger.wording import name_of
from game.play.interventions import Delete, Spawn
from game.ui.debugger.component_picker import ComponentPicker
from game.ui.debugger.component_rows import ComponentRows, FieldRow
from game.ui.debugger.picker import Picker
from game.ui.debugger.state import DebuggerState
from game.ui.debugger.tab import FormTab
from game.ui.debugger.table_row import Column, TableRow, button
from game.ui.input.actions import Action
from game.ui.input.events import Event, Pointer, Press
from game.ui.widgets.base import Widget
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.controls import Label
from resources.errors import InputError
from resources.grid import OFF_BOARD
from resources.state import Ids

_MOST_CHIPS = 3


class InspectTab(FormTab):
    """The tab that shows and edits the selected entity's components, or the resources."""

    title = "Inspect"

    def __init__(self, state: DebuggerState) -> None:
        super().__init__(state)
        self._places, self._chips = TableRow(), TableRow()
        self._shows_resources = self._picking_cell = False
        self._picker: Picker | None = None
        self._subject: int | None = None
        self._provenance = Provenance(state.session, None)
        self._shape: object = None  # The rows are made again only when this changes.
        self._seen: object = None

    @property
    def help(self) -> str:
        if self._picking_cell:
            return "Move the yellow frame with the arrow keys, then press Enter."
        return self._picker.help if self._picker else super().help

    @property
    def busy(self) -> bool:
        return self._picking_cell or bool(self._picker or self._editing)

    def cancel(self) -> None:
        self._picking_cell, self._picker = False, None
        if row := self._editing:
            row.stop_editing()

    def show_selection(self) -> None:
        self.cancel()
        self._shows_resources = False

    def handle(self, event: Event) -> bool:
        if self._picker:
            return self._picker.handle(event)
        if self._picking_cell and isinstance(event, Press):
            return self._move_frame(event)
        if row := self._editing:
            if not isinstance(event, Pointer) or row.box.contains(event.x, event.y):
                return row.handle(event)
            if not event.is_click:
                return False
        if isinstance(event, Pointer) and event.is_click:
            self.cancel()
        return super().handle(event)

    def update(self, seconds: float) -> None:
        state = self.state
        subject = None if self._shows_resources else state.entity
        seen = state.changes, subject, state.cell, self._shows_resources, self._picking_cell
        if seen == self._seen:
            return
        self._seen = seen
        if subject != self._subject:
            self._subject, self._provenance = subject, Provenance(state.session, subject)
        self._provenance.refresh()
        self._set_top_rows()
        alive = subject in self.world.cells
        components = tuple(map(type, self.world.components_of(subject))) if subject else ()
        is_wall = not subject and self.world.grid.walls[state.cell]
        shape = subject, components, self._shows_resources, is_wall, self._provenance.came_or_went()
        details = ComponentRows(state, subject, self._provenance).shape()
        if (shape, details) != self._shape:
            self._shape, editing = (shape, details), self._editing
            if isinstance(self._picker, ComponentPicker) and not alive:
                self._picker = None
            self.form.set([self._places, self._chips, *self._rows()])
            for place, row in enumerate(self.form.widgets):
                if editing and isinstance(row, FieldRow) and row.key == editing.key:
                    self.form.widgets[place] = editing  # The edit goes on.
                    self.form.focus(editing)

    def mark_board(self) -> None:
        if not self._shows_resources:
            self.state.view.overlay.outline(self.state.cell, palette.ACCENT)

    def paint(self, canvas: Canvas, focused: bool) -> None:
        (self._picker or self.form).draw(canvas, self.box, focused)

    @property
    def _editing(self) -> FieldRow | None:
        focused = self.form.focused
        return focused if isinstance(focused, FieldRow) and focused.editor else None

    def _set_top_rows(self) -> None:
        state, world = self.state, self.world
        x, y = world.grid.xy(state.cell)
        pick = "Choose a cell with the arrow keys. A click on the board does the same."
        resources = "What belongs to no entity: the score, the lives, the counters, the timers."
        places = [
            button(f"Cell {x}, {y}", self._pick_cell, pick, self._picking_cell),
            button("Player", self._select_player, "Select the player."),
            button("Resources", self._show_resources, resources, self._shows_resources),
            button("Spawn", self._pick_kind, "Create an entity in this cell."),
        ]
        self._places.set(places)
        here = state.occupants(state.cell)
        place = here.index(state.entity) if state.entity in here else 0
        first = max(0, min(place - 1, len(here) - _MOST_CHIPS))
        about = f"This cell holds {len(here)} {'entity' if len(here) == 1 else 'entities'}."
        chips = [
            button(name_of(world, each), partial(state.inspect, each), about, each == self._subject)
            for each in here[first : first + _MOST_CHIPS]
        ]
        nothing = Column("No entity is here", colour=palette.TEXT_DIM, ground=palette.PANEL_RAISED)
        self._chips.set(chips or [nothing])

    def _rows(self) -> list[Widget]:
        entity, rows = self._subject, ComponentRows(self.state, self._subject, self._provenance)
        if self._shows_resources:
            return rows.resources()
        if entity is None:
            terrain = "A wall" if self.world.grid.walls[self.state.cell] else "Bare floor"
            return [Label(f"{terrain}. It is part of the grid, and has no components.")]
        if entity not in self.world.cells:
            return [Label(f"Entity {entity} does not exist at this tick."), *rows.removed()]
        pick = partial(self._pick_component, entity)
        add = button("Add a component", pick, "It takes effect at once.")
        delete = partial(self.state.intervene, Delete(entity))
        away = button("Delete", delete, "Take the entity away. None of its effects fires.")
        return [TableRow(add, away), *rows.public(), *rows.removed(), *rows.bookkeeping()]

    def _select_player(self) -> None:
        if (player := self.state.player) is not None:
            self.state.inspect(player)

    def _show_resources(self) -> None:
        self._shows_resources = True

    def _pick_cell(self) -> None:
        self._shows_resources, self._picking_cell = False, True

    def _pick_component(self, entity: int) -> None:
        self._picker = ComponentPicker(self.state, entity, self.cancel)

    def _pick_kind(self) -> None:
        state, (x, y) = self.state, self.world.grid.xy(self.state.cell)
        if self.world.grid.walls[state.cell]:
            raise InputError(f"There is a wall at {x}, {y}: choose another cell.")

        def spawn(kind: str) -> None:
            self.cancel()
            state.intervene(Spawn(kind, x, y))
            state.inspect(self.world.resource(Ids).next - 1)

        kinds = {name: kind.description for name, kind in self.world.catalogue.kinds.items()}
        self._picker = Picker(f"Spawn at {x}, {y}", dict(sorted(kinds.items())), spawn, self.cancel)

    def _move_frame(self, press: Press) -> bool:
        if press.direction:
            cell = self.world.grid.next[BY_LETTER[press.direction]][self.state.cell]
            if cell != OFF_BOARD:
                self.state.time.stop()  # Or the frame would run off with a passing ghost.
                self.state.select_cell(cell)
                self.state.look()
        self._picking_cell = not press.means(Action.CONFIRM)
        return bool(press.direction) or not self._picking_cell
