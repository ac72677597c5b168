"""One game's whole state, and the only way to change it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from operator import index
from typing import Any, TypeVar
from zlib import crc32

import esper

from components import Kind, Position
from components.values import Direction
from resources.catalogue import Catalogue, Template, requirements, values_of
from resources.difficulty import EXTRA_LIFE_AT, difficulty_of, timing_of
from resources.errors import unknown
from resources.events import Event, Refusal
from resources.garbage import without_collections
from resources.grid import Grid
from resources.journal import CELL, WIDTH, Journal
from resources.rules import SUBTICKS, Rules
from resources.state import RESOURCES, Clock, Ids, Switches, Tally
from resources.store import Store, overwrite

C = TypeVar("C")
_MASK = (1 << 64) - 1


class World(Store):
    """Every change is made in place and journalled with the name of the system that made it."""

    def __init__(self, catalogue: Catalogue, grid: Grid, rules: Rules, seed: int) -> None:
        super().__init__(catalogue, grid)
        self.rules = rules
        self.seed = seed
        self.turns = rules.pace == "turns"
        self.difficulty = difficulty_of(rules)
        self.timing = timing_of(rules)
        self._tables.update({resource: {None: resource()} for resource in RESOURCES})
        self.tally = self.resource(Tally)
        self.clock = self.resource(Clock)
        self.journal: Journal = []
        self.author = "setup"
        self.listeners: Mapping[str, Sequence[tuple[str, Callable[[Event], None]]]] = {}

        self.tick = 0
        self.now = 0  # The tick that timers see: it stands still while play is frozen.
        self.time = 0  # The end of this tick on the timers' clock, in thousandths of a tick.

        # One tick's input and output. None of it is history.
        self.held: Direction | None = None
        self.pressed: Direction | None = None
        self.events: list[Event] = []
        self.refusal: Refusal | None = None
        self.halted = False  # The rest of this tick is skipped.

    @without_collections()
    def populate(self, placements: Iterable[tuple[int, Template]]) -> None:
        """Create a level's first entities. Set-up is not history, so it takes a short cut."""
        tables, xy = self._tables, self.grid.xy
        position, kind = (self.catalogue.components[name] for name in ("Position", "Kind"))
        previous = self.enter()
        for cell, template in placements:
            parts = [part(**values) for part, values in template.components.items()]
            parts += (position(*xy(cell)), kind(template.name))
            entity = self._highest_id = esper.create_entity(*parts)
            for part in parts:
                tables[type(part)][entity] = part
            self._occupy(entity, cell)
        self.leave(previous)
        overwrite(self.resource(Ids), "next", self._highest_id + 1)

    def resource(self, resource: type[C]) -> C:
        found: C = self._tables[resource][None]
        return found

    def is_on(self, system: str) -> bool:
        return system not in self.resource(Switches).off

    def random(self, entity: int, purpose: str, below: int) -> int:
        """A number from 0 and under `below`, fixed by the seed, tick, entity and purpose."""
        bits = self.seed * 0x9E3779B97F4A7C15 + self.tick * 0xD1B54A32D192ED03
        bits = (bits + entity * 0x8CB92BA72F3D8DD7 + crc32(purpose.encode())) & _MASK
        bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 & _MASK
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EB & _MASK
        return (bits ^ bits >> 31) % below

    def write(self, entity: int | None, component: object, field: str, value: object) -> None:
        """Change one field of a component in hand, or of a resource if `entity` is None."""
        before = getattr(component, field)
        if before != value:
            self.journal += (self.author, entity, type(component), field, before, value)
            overwrite(component, field, value)

    def set(self, entity: int | None, component: type, /, **values: Any) -> None:
        """Change fields of an entity's component, or of a resource if `entity` is None."""
        table = self._tables[component]
        found = table[entity]
        if table is self._positions and entity is not None:
            x, y = values.get("x", found.x), values.get("y", found.y)
            if not self.grid.contains(x, y):
                raise ValueError(f"({x}, {y}) is off the board")
            self.place(entity, self.grid.cell(x, y))
            return
        for field, value in values.items():
            self.write(entity, found, field, value)
        if component is Switches:
            self.on_wake()

    def place(self, entity: int, cell: int) -> None:
        """Put an entity in a cell, asking no rule."""
        before = self.cells[entity]
        if before != cell:
            self.journal += (self.author, entity, Position, CELL, before, cell)
            self._relocate(entity, cell)

    def add(self, entity: int, component: object) -> None:
        """Give an entity a copy of this component, and those that it requires."""
        kind = type(component)
        if entity in self._tables[kind]:
            self.set(entity, kind, **values_of(component))
        elif entity in self.cells:
            self._create(entity, kind, values_of(component))
        for required in requirements(kind):
            if not self.has(entity, required):
                self.add(entity, required())

    def remove(self, entity: int, component: type) -> None:
        """Take a component away, if the entity has it."""
        found = self._tables[component].get(entity)
        if found is not None:
            self.journal += (self.author, entity, type(found), None, values_of(found), None)
            self._detach(entity, type(found))

    def spawn(self, kind: str, cell: int) -> int:
        """Create an entity of this kind, and return its id."""
        template = self.template(kind)
        x, y = self.grid.xy(cell)
        if not self.grid.contains(x, y):
            raise ValueError(f"cell {cell} is off the board")
        entity = self.resource(Ids).next
        self.set(None, Ids, next=entity + 1)
        self._create(entity, Position, {"x": x, "y": y})
        self._create(entity, Kind, {"name": kind})
        for component, values in template.components.items():
            self._create(entity, component, values)
        return entity

    def destroy(self, entity: int) -> None:
        for component in self.components_of(entity):
            self.remove(entity, type(component))

    def award(self, points: int) -> None:
        """Add to the score. Under arcade rules that can bring an extra life."""
        tally, before = self.tally, self.tally.score
        self.write(None, tally, "score", before + index(points))
        if self.difficulty is not None and before < EXTRA_LIFE_AT <= tally.score:
            self.write(None, tally, "lives", tally.lives + 1)
            self.emit("extra_life")

    def emit(
        self, name: str, entity: int | None = None, cell: int | None = None, value: int = 0
    ) -> None:
        """Announce something. The systems that hear it act before this returns."""
        event = Event(name, entity, cell, value)
        self.events.append(event)
        speaker = self.author
        for listener, hear in self.listeners.get(name, ()):
            self.author = listener
            hear(event)
        self.author = speaker

    def template(self, kind: str) -> Template:
        if kind not in self.catalogue.kinds:
            raise LookupError(unknown("kind", kind, self.catalogue.kinds))
        return self.catalogue.kinds[kind]

    def kind_of(self, entity: int) -> Template:
        return self.template(self._tables[Kind][entity].name)

    def set_tick(self, tick: int) -> None:
        clock = self.clock
        self.tick = tick
        self.now = now = (tick if tick > clock.thaw else clock.thaw) - clock.lag
        self.time = now * SUBTICKS

    def unapply(self, journal: Journal) -> None:
        """Take these changes back, the last first. Neither this nor `apply` is journalled."""
        for start in range(len(journal) - WIDTH, -1, -WIDTH):
            self._restore(*journal[start + 1 : start + 5])

    def apply(self, journal: Journal) -> None:
        for start in range(0, len(journal), WIDTH):
            _, entity, component, field, _, after = journal[start : start + WIDTH]
            self._restore(entity, component, field, after)

    def _restore(self, entity: Any, component: type, field: str | None, value: Any) -> None:
        if field is None:
            if value is None:
                self._detach(entity, component)
            else:
                self._attach(entity, component(**value))
        elif component is Position:
            self._relocate(entity, value)
        else:
            overwrite(self._tables[component][entity], field, value)
            if component is Switches:
                self.on_wake()

    def _create(self, entity: int, component: type, values: Mapping[str, Any]) -> None:
        registered = self.catalogue.components[component.__name__]
        created = registered(**values)
        self.journal += (self.author, entity, registered, None, None, values_of(created))
        self._attach(entity, created)
