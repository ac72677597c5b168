"""Entities by the components that they have, and lack."""

from game.art import palette
from game.debugger.queries import find, public_components
from game.debugger.wording import name_of
from game.ui.debugger.state import DebuggerState
from game.ui.debugger.tab import Tab, draw_selection
from game.ui.debugger.table_row import ROW_HEIGHT
from game.ui.input.actions import Action
from game.ui.input.events import Event, Pointer, Press
from game.ui.widgets.canvas import Box, Canvas
from game.ui.widgets.list_view import ListView

_TERM = 80  # The width of a component's name.
_SIGNS = {True: ("✓", palette.GOOD), False: ("✗", palette.PINK), None: ("·", palette.TEXT)}


class FindTab(Tab):
    """The tab that queries entities by component."""

    title = "Find"

    def __init__(self, state: DebuggerState) -> None:
        super().__init__(state)
        self._wanted: dict[str, bool] = {}  # Whether a match must have the component, or lack it.
        self._names: list[str] = []
        self._matches: list[int] = []
        self._terms = ListView(lambda: self._names, self._draw_term, self._cycle, ROW_HEIGHT, _TERM)
        self._results = ListView(lambda: self._matches, self._draw_match, state.inspect, ROW_HEIGHT)
        self._active: ListView[str] | ListView[int] = self._terms
        self._found_at: int | None = None

    @property
    def help(self) -> str:
        if self._active is self._results:
            return "Choose an entity to inspect it."
        return "Choose a component once for those that have it, and again for those that lack it."

    def handle(self, event: Event) -> bool:
        if isinstance(event, Pointer):
            for part in (self._terms, self._results):
                if event.kind in ("move", "down") and part.box.contains(event.x, event.y):
                    self._active = part
        if self._active.handle(event):
            return True
        if isinstance(event, Press) and event.means(Action.UP, Action.DOWN):
            below = event.means(Action.DOWN) and self._matches
            self._active = self._results if below else self._terms
            return True
        return False

    def update(self, seconds: float) -> None:
        if self._found_at == self.state.changes:
            return
        self._found_at, world, wanted = self.state.changes, self.world, self._wanted
        # A name that has been listed stays, so that the list does not shift under the pointer.
        self._names = [
            name
            for name in public_components(world)
            if world.count(world.catalogue.components[name]) or name in self._names
        ]
        having = [name for name in wanted if wanted[name]]
        self._matches = find(world, having, wanted.keys() - having)

    def mark_board(self) -> None:
        if self._wanted:
            self.state.highlight(self._matches, palette.GOOD)
        if self._active is self._results and self._matches:
            self.state.highlight([self._results.selected_item], palette.ACCENT)

    def paint(self, canvas: Canvas, focused: bool) -> None:
        terms, rest = self.box.split_top(self._terms.height(self.box.width))
        self._terms.draw(canvas, terms)
        head, rest = rest.split_top(3)[1].split_top(ROW_HEIGHT)
        canvas.fill(head, palette.PANEL_RAISED)
        query = ", ".join(name if has else f"no {name}" for name, has in self._wanted.items())
        heading = f"{len(self._matches)} with {query}" if query else f"All {len(self._matches)}"
        canvas.text(heading, head.inset(3, 0), palette.INFO)
        self._results.draw(canvas, rest)

    def _cycle(self, name: str) -> None:
        if self._wanted.get(name) is False:
            del self._wanted[name]
        else:
            self._wanted[name] = name not in self._wanted
        self._found_at = None

    def _draw_term(self, canvas: Canvas, box: Box, name: str, selected: bool) -> None:
        if selected and self.has_focus and self._active is self._terms:
            draw_selection(canvas, box, focused=True)
        sign, colour = _SIGNS[self._wanted.get(name)]
        mark, words = box.split_left(11)
        canvas.text(sign, mark, colour, "center")
        canvas.text(name, words, colour)

    def _draw_match(self, canvas: Canvas, box: Box, entity: int, selected: bool) -> None:
        world = self.world
        if selected and self._active is self._results:
            draw_selection(canvas, box, self.has_focus)
        if entity in world.cells:
            place, name = box.inset(3, 0).split_right(60)
            x, y = world.grid.xy(world.cells[entity])
            canvas.text(name_of(world, entity), name)
            canvas.text(f"{x}, {y}", place, palette.TEXT_DIM, "right")
