"""A stretch of the journal, and the events beside it, as lines to read."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from components import Kind, Position
from game.debugger.wording import describe_change
from game.formats.text import plain_line
from resources.events import Event
from resources.journal import CELL, Change
from resources.world import World


class Narrator:
    """Names entities as they are now, or as they were when it was told of their end."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._last_kinds: dict[int | None, str] = {}

    def name(self, entity: int) -> str:
        kind = self._world.get(entity, Kind)
        return f"{kind.name if kind else self._last_kinds.get(entity, 'entity')} {entity}"

    def cell(self, cell: int) -> str:
        width = self._world.grid.width
        return f"{cell % width}, {cell // width}"

    def changes(self, changes: Iterable[Change]) -> list[str]:
        """An entity's coming or going is one line, and so are fields that were set together."""
        changes = list(changes)
        for change in changes:
            if change.component.__name__ == Kind.__name__ and change.field is None:
                self._last_kinds[change.entity] = (change.before or change.after)["name"]
        return [
            plain_line(f"{self.name(entity)}: {line}" if entity else line)
            for entity, run in groupby(changes, lambda change: change.entity)
            for line in self._of_one_entity(list(run))
        ]

    def event(self, event: Event) -> str:
        details = [self.name(event.entity)] if event.entity else []
        details += [f"at {self.cell(event.cell)}"] if event.cell is not None else []
        details += [f"value {event.value}"] if event.value else []
        return plain_line(f"event {event.name}" + f" ({', '.join(details)})" * bool(details))

    def _of_one_entity(self, run: list[Change]) -> Iterator[str]:
        places = [c for c in run if c.component.__name__ == Position.__name__ and not c.field]
        if places and places[-1].after is None:
            yield "destroyed"
            return
        if places:
            yield "created at {x}, {y}".format(**places[-1].after)
            return
        for (name, is_whole), together in groupby(
            run, lambda change: (change.component.__name__, change.field is None)
        ):
            parts = list(together)
            if is_whole:
                yield from (describe_change(name, part.before, part.after) for part in parts)
            elif parts[0].component is Position and parts[0].field == CELL:
                yield f"Position {self.cell(parts[0].before)} -> {self.cell(parts[-1].after)}"
            else:
                before = {part.field or "": part.before for part in reversed(parts)}
                after = {part.field or "": part.after for part in parts}
                is_same = before == after
                yield (
                    f"{name} changed, and back" if is_same else describe_change(name, before, after)
                )
