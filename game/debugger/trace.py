"""Every change of a game, as whole components before and after."""

from collections.abc import Iterable, Iterator
from dataclasses import MISSING
from typing import Any, NamedTuple

from components import Kind, Position
from game.debugger.rerun import Rerun
from game.debugger.wording import describe_change
from game.play.snapshot import as_json, later_fields
from resources.catalogue import display_of, values_of
from resources.journal import Change, Journal
from resources.state import Counters, Fright, Switches, Tally, Wave
from resources.world import World

SHOWN_RESOURCES = (Tally, Switches, Fright, Wave, Counters)  # The manual describes these.

Values = dict[str, Any]


class TraceLine(NamedTuple):
    """One component's change."""

    tick: int
    system: str
    entity: int | None
    component: str
    before: Values | None
    after: Values | None
    kind: str  # For people: JSON leaves it out.

    def as_json(self) -> dict[str, Any]:
        line = self._asdict()
        del line["kind"]
        return line | {side: line[side] and _plain(line[side]) for side in ("before", "after")}

    def __str__(self) -> str:
        owner = "" if self.entity is None else f"{self.kind} {self.entity}: "
        before, after = self.before, self.after
        if self.entity is None and self.component == Counters.__name__ and before and after:
            counts = dict(after["values"])
            was = dict.fromkeys(counts, 0) | dict(before["values"])
            before, after = (was | {"shown": before["shown"]}, counts | {"shown": after["shown"]})
        change = describe_change(self.component, before, after)
        return f"{self.tick:>5}  {self.system:<14}  {owner}{change}"


def trace(rerun: Rerun) -> Iterator[TraceLine]:
    tracer = _Tracer(rerun.world)
    for journal in rerun.ticks():
        yield from tracer.lines(journal)


class _Tracer:
    """The journal holds single fields, so this follows along with a copy of each component."""

    def __init__(self, world: World) -> None:
        self._world = world
        catalogue = world.catalogue
        names = catalogue.components.keys() - catalogue.hidden | {Kind.__name__}
        self._copies: dict[str | type, dict[int | None, Values]] = {
            name: _copy(world.each(catalogue.components[name])) for name in names
        }
        # These go by class, as a mod's component may have the same name.
        for component in catalogue.set_aside.values():
            if not display_of(component).hidden:
                self._copies[component] = _copy(world.each(component))
        for resource in SHOWN_RESOURCES:
            self._copies[resource] = {None: values_of(world.resource(resource))}
        self._kinds = {entity: kind.name for entity, kind in world.each(Kind)}

    def lines(self, journal: Journal) -> list[TraceLine]:
        """Fields that a system set together make one line."""
        lines: list[TraceLine] = []
        classes: list[type] = []
        fields: set[str | None] = set()
        for change in journal:
            copies = self._copies.get(change.component)
            is_by_name = change.entity is not None and not display_of(change.component).hidden
            if copies is None and (is_by_name or change.component.__name__ == Kind.__name__):
                copies = self._copies.get(change.component.__name__)
            if copies is None:
                continue
            line = self._line(change, copies)
            joins = change.field is not None and fields.isdisjoint((None, change.field))
            if joins and lines and lines[-1][:4] == line[:4]:
                lines[-1] = lines[-1]._replace(after=line.after)
            else:
                lines.append(line)
                classes.append(change.component)
                fields.clear()
            fields.add(change.field)
        lines = list(map(_without_unused, lines, classes))
        # A new entity gets its position before its kind.
        return [line if line.kind or line.entity is None else self._named(line) for line in lines]

    def _line(self, change: Change, copies: dict[int | None, Values]) -> TraceLine:
        name, entity = change.component.__name__, change.entity
        before = copies.pop(entity, None)
        if change.field is None or before is None:
            after = change.after
        elif change.component is Position:
            after = before | dict(zip("xy", self._world.grid.xy(change.after), strict=True))
        else:
            after = before | {change.field: change.after}
        if after is not None:
            copies[entity] = after
        line = self._named(
            TraceLine(self._world.tick, change.system, entity, name, before, after, "")
        )
        if name == Kind.__name__ and entity is not None and after is not None:
            self._kinds[entity] = after["name"]
        return line

    def _named(self, line: TraceLine) -> TraceLine:
        return line._replace(kind=self._kinds.get(line.entity or 0, ""))


def _without_unused(line: TraceLine, component: type) -> TraceLine:
    """As in the state, a component that has gained fields reads as before until they are used."""
    if not (later := dict(later_fields(component))):
        return line
    before, after = (
        values and {key: each for key, each in values.items() if later.get(key, MISSING) != each}
        for values in (line.before, line.after)
    )
    return line._replace(before=before, after=after)


def _copy(rows: Iterable[tuple[int, object]]) -> dict[int | None, Values]:
    """Neighbours that are alike share their values, which are replaced and never changed."""
    copies: dict[int | None, Values] = {}
    last: Values = {}
    for entity, component in rows:
        values = values_of(component)
        copies[entity] = last = last if values == last else values
    return copies


def _plain(values: Values) -> Values:
    """A set's order would vary from run to run."""
    return as_json(
        {key: sorted(each) if isinstance(each, frozenset) else each for key, each in values.items()}
    )
