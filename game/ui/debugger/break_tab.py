"""Setting breakpoints, and going from one hit to the next."""

from collections.abc import Callable, Mapping
from functools import partial

from game.art import palette
from game.debugger.breakpoints import Breakpoint, OnChange, OnEvent, OnRefusal, is_met
from game.debugger.narration import Narrator
from game.debugger.queries import public_components
from game.ui.debugger.picker import Picker
from game.ui.debugger.state import DebuggerState
from game.ui.debugger.tab import FormTab
from game.ui.debugger.table_row import FIT, Column, TableRow, button
from game.ui.input.events import Event
from game.ui.widgets.base import Widget
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.controls import Heading
from resources.catalogue import summary
from resources.events import BUILT_IN_EVENTS
from resources.state import RESOURCES

_ANY = "(any)"


class BreakTab(FormTab):
    """The tab that lists the breakpoints, adds them, and searches history for them."""

    title = "Break"

    def __init__(self, state: DebuggerState) -> None:
        super().__init__(state)
        self._stops, self._narrator = state.stops, Narrator(self.world)
        self._picker: Picker | None = None
        self._shown: object = None

    @property
    def help(self) -> str:
        return self._picker.help if self._picker else super().help

    @property
    def busy(self) -> bool:
        return self._picker is not None

    def cancel(self) -> None:
        self._picker = None

    def handle(self, event: Event) -> bool:
        return (self._picker or self.form).handle(event)

    def paint(self, canvas: Canvas, focused: bool) -> None:
        (self._picker or self.form).draw(canvas, self.box, focused)

    def update(self, seconds: float) -> None:
        stops, entity = self._stops, self.state.entity
        shown = tuple(stops.breakpoints), stops.hit, entity if entity in self.world.cells else None
        if shown == self._shown:
            return
        self._shown = shown
        back = "Shift+F6. Go back to the last time that one was met."
        on = "Shift+F7. Go on to the next, or with none in the timeline, run until one is met."
        buttons = [
            button("◀ Previous", partial(stops.find, backwards=True), back),
            button("Next ▶", partial(stops.find, backwards=False), on),
        ]
        if stops.hit:
            buttons.append(button("Show the call", self._show_call, "Step into the tick to it."))
        rows: list[Widget] = [TableRow(*buttons), Heading("Stop when")]
        rows += map(self._row, stops.breakpoints)
        self.form.set([*rows, *self._offers(shown[2])])

    def _row(self, breakpoint: Breakpoint) -> TableRow:
        is_hit = self._stops.hit and self._stops.hit.breakpoint == breakpoint
        words = Column(
            f"● {self._words(breakpoint)}", colour=palette.ACCENT if is_hit else palette.PINK
        )
        remove = partial(self._stops.toggle, breakpoint)
        return TableRow(words, Column("✗", FIT, palette.PINK, remove, "Remove it.", "center"))

    def _words(self, breakpoint: Breakpoint) -> str:
        match breakpoint:
            case OnChange(component, None):
                return f"any {component} changes"
            case OnChange(component, entity):
                return f"{component} of {self._narrator.name(entity or 0)} changes"
            case OnEvent(name):
                return f"the event {name} happens" if name else "any event happens"
            case OnRefusal(system, any_plan):
                return (
                    f"{system or 'any system'} refuses {'any move' if any_plan else 'the player'}"
                )

    def _offers(self, entity: int | None) -> list[Widget]:
        catalogue, name = self.world.catalogue, self._narrator.name
        classes = [catalogue.components[each] for each in public_components(self.world)]
        components = {each.__name__: summary(each) for each in (*classes, *RESOURCES)}
        systems = {_ANY: "Any system."} | {n: summary(s) for n, s in catalogue.systems.items()}
        heard = (event for system in catalogue.systems.values() for event in system.hears)
        actions = (action.name for action in catalogue.actions.values())
        events = [_ANY, *sorted({*BUILT_IN_EVENTS, *heard, *actions} - {"*"})]
        offers = []
        if entity:
            # Its own come first. It may be given one of the others later.
            own = [type(each).__name__ for each in self.world.components_of(entity)]
            theirs = {
                n: components[n] for n in (*own, *public_components(self.world)) if n in components
            }
            offer = (
                f"a component of {name(entity)} changes",
                theirs,
                partial(OnChange, entity=entity),
            )
            offers.append(self._offer(*offer, "To watch another entity, click it first."))
        tried = "Ghosts and sliding blocks count too, and so do moves that are only asked about."
        return [
            *offers,
            self._offer("anyone's component, or a resource, changes", components, OnChange),
            self._offer(
                "an event happens",
                dict.fromkeys(events, "A mod's own event can be typed in full."),
                OnEvent,
            ),
            self._offer("a system refuses the player", systems, OnRefusal),
            self._offer(
                "a system refuses any move", systems, partial(OnRefusal, any_plan=True), tried
            ),
        ]

    def _offer(
        self,
        words: str,
        names: Mapping[str, str],
        make: Callable[[str], Breakpoint],
        help: str = "",
    ) -> TableRow:
        def choose(name: str) -> None:
            if (new := make("" if name == _ANY else name)) not in self._stops.breakpoints:
                self._stops.toggle(new)
            self.cancel()

        def pick() -> None:
            self._picker = Picker(
                f"When {words}", names, choose, self.cancel, is_open=make is OnEvent
            )

        return TableRow(Column(f"+ {words}…", act=pick, help=help or "Add a breakpoint."))

    def _show_call(self) -> None:
        hit, log = self._stops.hit, self.state.time.stepper.log
        if hit and log:
            met = [n for n, entry in enumerate(log.entries) if is_met(hit.breakpoint, entry, log)]
            if met:
                self.state.time.go_to(met[0])
            self.state.turn_to("Step")
