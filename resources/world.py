"""One game's whole state, and the only way to change it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count, filterfalse
from operator import index
from typing import Any, TypeVar
from zlib import crc32

import esper

from components import Kind, Position, Triggered
from components.values import Direction
from resources.catalogue import Catalogue, Template, is_triggered, requirements, values_of
from resources.difficulty import EXTRA_LIFE_AT, difficulty_of, timing_of
from resources.errors import unknown
from resources.events import Event, Refusal, Removal
from resources.garbage import without_collections
from resources.grid import Grid
from resources.journal import CELL, Journal
from resources.rules import SUBTICKS, Rules
from resources.state import RESOURCES, Freeze, Ids, Switches, Tally
from resources.store import Store, overwrite

C = TypeVar("C")
Listeners = Sequence[tuple[str, Callable[[Event], None]]]
_MASK = (1 << 64) - 1


@dataclass
class Readers:
    """The systems that have read what the solver would rather leave out of a position."""

    clock: set[str] = field(default_factory=set)  # `tick`, `now` or `time`.
    random: set[str] = field(default_factory=set)
    tally: set[str] = field(default_factory=set)  # It is live, so one look counts for good.


class World(Store):
    """Entities, resources and the clock. Each change is made in place, and journalled."""

    __slots__ = (
        *("rules", "seed", "turns", "difficulty", "timing", "tick", "now", "time"),
        *("author", "readers", "listeners", "_journal", "_resources"),
        *("held", "pressed", "action", "events", "refusal", "halted"),
    )

    def __init__(self, catalogue: Catalogue, grid: Grid, rules: Rules, seed: int) -> None:
        super().__init__(catalogue, grid)
        self.rules = rules
        self.seed = seed
        self.turns = rules.pace == "turns"
        self.difficulty = difficulty_of(rules)
        self.timing = timing_of(rules)
        self.author = ""  # The system that is running, if any.
        self.readers = Readers()
        self.listeners: Mapping[str, Listeners] = {}
        self._journal = Journal()
        self._resources: dict[type, Any] = {resource: resource() for resource in RESOURCES}
        self.set_tick(0)

        # One tick's input and output. None of it is history.
        self.held: Direction | None = None
        self.pressed: Direction | None = None
        self.action: str | None = None
        self.events: list[Event] = []
        self.refusal: Refusal | None = None
        self.halted = False  # The rest of this tick is skipped.

    # Reading. The queries are in `Store`.

    @property
    def journal(self) -> Journal:
        return self._journal

    @property
    def tally(self) -> Tally:
        return self.resource(Tally)

    def resource(self, resource: type[C]) -> C:
        found: C = self._resources[resource]
        return found

    def is_on(self, system: str) -> bool:
        return system not in self._resources[Switches].off

    def random(self, entity: int, purpose: str, below: int) -> int:
        """A number from 0 and under `below`, fixed by the seed, tick, entity and purpose."""
        return draw(self.seed, self.tick, entity, purpose, below)

    def template(self, kind: str) -> Template:
        if kind not in self.catalogue.kinds:
            raise LookupError(unknown("kind", kind, self.catalogue.kinds))
        return self.catalogue.kinds[kind]

    def kind_of(self, entity: int) -> Template:
        return self.template((self.get(entity, Kind) or Kind()).name)

    def track_changes(self) -> Callable[[], set[int]]:
        """A function that gives the entities changed since its last call. It lasts one tick."""
        place = len(self._journal)

        def changed() -> set[int]:
            nonlocal place
            since, place = place, len(self._journal)
            return self._journal.entities(since)

        return changed

    # Writing.

    def set(self, entity: int | None, component: type, /, **values: Any) -> None:
        """Change fields of an entity's component, or of a resource if `entity` is None."""
        found = self._resources[component] if entity is None else self.get(entity, component)
        if found is None:
            raise KeyError(f"entity {entity} has no {component.__name__}")
        if type(found) is self._position and entity is not None:
            x, y = self.grid.xy(self.cells[entity])
            x, y = values.get("x", x), values.get("y", y)
            if not self.grid.contains(x, y):
                raise ValueError(f"({x}, {y}) is off the board")
            self.place(entity, self.grid.cell(x, y))
            return
        for name, value in values.items():
            self.write(entity, found, name, value)
        if component is Switches and self.on_presence:
            self.on_presence(None)

    def write(self, entity: int | None, component: object, name: str, value: object) -> None:
        """As `set`, but quicker: for one field of a component that is already in hand."""
        if (before := getattr(component, name)) == value:
            return
        if (kind := type(component)) is self._position:
            self.set(entity, kind, **{name: value})
        else:
            self._journal.record((self.author, entity, kind, name, before, value))
            overwrite(component, name, value)

    def place(self, entity: int, cell: int) -> None:
        """Put an entity in a cell, asking no rule."""
        before = self.cells[entity]
        if not 0 <= cell < len(self.grid.walls):
            raise ValueError(f"cell {cell} is off the board")
        if before != cell:
            self._journal.record((self.author, entity, Position, CELL, before, cell))
            self._relocate(entity, cell)

    def add(self, entity: int, component: object) -> None:
        """Give an entity a copy of this component, and those that it requires."""
        kind = type(component)
        if self.has(entity, kind):
            self.set(entity, kind, **values_of(component))
        elif entity in self.cells:
            self._create(entity, kind, values_of(component))
        for required in requirements(kind):
            if not self.has(entity, required):
                self.add(entity, required())
        if is_triggered(component):
            self.add(entity, Triggered())

    def remove(self, entity: int, component: type) -> None:
        """Take a component away, if the entity has it."""
        if (found := self.get(entity, component)) is not None:
            self._journal.record((self.author, entity, type(found), None, values_of(found), None))
            self._detach(entity, type(found))

    def spawn(self, kind: str, cell: int, reuse_id: bool = False) -> int:
        """Create an entity of this kind, and return its id.

        With `reuse_id` the id is free again once it is destroyed, so that positions can repeat.
        """
        template = self.template(kind)
        x, y = self.grid.xy(cell)
        if not self.grid.contains(x, y):
            raise ValueError(f"cell {cell} is off the board")
        entity = next(filterfalse(self.cells.__contains__, count(self.resource(Ids).next)))
        if not reuse_id:
            self.set(None, Ids, next=entity + 1)
        self._create(entity, Position, {"x": x, "y": y})
        self._create(entity, Kind, {"name": kind})
        for component, values in template.components.items():
            self._create(entity, component, values)
        return entity

    def destroy(self, entity: int) -> None:
        # Ask first: a system that would hear of it may fall asleep once it is gone.
        listeners = self.has(entity, Triggered) and self.listeners.get("*")
        components, cell = self.components_of(entity), self.cells.get(entity)
        for component in components:
            self.remove(entity, type(component))
        if listeners:
            removal = Removal("entity removed", entity, cell)
            removal.components = components
            self.tell(removal, listeners)

    def award(self, points: int) -> None:
        """Add to the score. Under arcade rules that can bring an extra life."""
        tally = self._resources[Tally]
        before = tally.score
        self.set(None, Tally, score=before + index(points))
        if self.difficulty is not None and before < EXTRA_LIFE_AT <= tally.score:
            self.set(None, Tally, lives=tally.lives + 1)
            self.emit("extra_life")

    def emit(
        self, name: str, entity: int | None = None, cell: int | None = None, value: int = 0
    ) -> None:
        """Announce something. The systems that hear it act before this returns."""
        event = Event(name, entity, cell, value)
        self.events.append(event)
        if listeners := self.listeners.get(name) or self.listeners.get("*"):
            self.tell(event, listeners)

    # For the engine alone. None of this is journalled.

    def tell(self, event: Event, listeners: Listeners) -> None:
        speaker = self.author
        for self.author, hear in listeners:
            hear(event)
        self.author = speaker

    @without_collections()
    def populate(self, placements: Iterable[tuple[int, Template]]) -> None:
        """Create a level's first entities."""
        position, kind, xy = self.registered(Position), self.registered(Kind), self.grid.xy
        with self:
            for cell, template in placements:
                parts = [part(**values) for part, values in template.components.items()]
                parts += (position(*xy(cell)), kind(template.name))
                self._highest_id = esper.create_entity(*parts)
            self._reindex()
        overwrite(self.resource(Ids), "next", self._highest_id + 1)

    def use_journal(self, journal: Journal) -> None:
        self._journal = journal

    def set_tick(self, tick: int) -> None:
        freeze = self._resources[Freeze]
        self.tick = tick
        # Timers stand still while play is frozen. Steps are timed in thousandths of a tick.
        self.now = now = (tick if tick > freeze.thaw else freeze.thaw) - freeze.lag
        self.time = now * SUBTICKS

    def undo(self, changes: Journal) -> None:
        with self:
            for _, entity, component, name, before, _ in reversed(changes):
                self.restore(entity, component, name, before)

    def redo(self, changes: Journal) -> None:
        with self:
            for _, entity, component, name, _, after in changes:
                self.restore(entity, component, name, after)

    def restore(self, entity: Any, component: type, name: str | None, value: Any) -> None:
        """Put back one value, in the form that a `Change` holds it."""
        if entity is None:
            overwrite(self._resources[component], name or "", value)
            if component is Switches and self.on_presence:
                self.on_presence(None)
        elif name is None and value is None:
            self._detach(entity, component)
        elif name is None:
            self._attach(entity, component(**value))
        elif component is Position:
            self._relocate(entity, value)
        elif (found := self.get(entity, component)) is not None:
            overwrite(found, name, value)

    def _create(self, entity: int, component: type[Any], values: Mapping[str, Any]) -> None:
        created: Any = self.registered(component)(**values)
        self._journal.record((self.author, entity, type(created), None, None, values_of(created)))
        self._attach(entity, created)


def draw(seed: int, tick: int, entity: int, purpose: str, below: int) -> int:
    """A hash in place of a generator, so that undo and looking ahead have no state to restore."""
    bits = seed * 0x9E3779B97F4A7C15 + tick * 0xD1B54A32D192ED03
    bits = (bits + entity * 0x8CB92BA72F3D8DD7 + crc32(purpose.encode())) & _MASK
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 & _MASK
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB & _MASK
    return (bits ^ bits >> 31) % below
