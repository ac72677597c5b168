"""The same input played twice, the second time with some systems off."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import zip_longest
from typing import Any, NamedTuple

from game.debugger.rerun import Rerun, check_room_for_copy
from game.debugger.wording import quote
from game.formats.text import plain_line
from game.levels.level import Level
from game.play.recording import Recording
from game.play.snapshot import entity_as_json, standing_of
from resources.journal import Journal
from resources.world import World


class Difference(NamedTuple):
    """One thing that `Game.state()` shows differently. A side is None where it is missing."""

    entity: int | None
    kind: str | None
    what: str  # A component, "kind", "entity" if only one game has it, or a key of the state.
    on: Any
    off: Any

    def __str__(self) -> str:
        on, off = self.on, self.off
        if self.what in ("entity", "Position"):
            words = f"is {_place(off)} instead of {_place(on)}".replace("of at", "of")
        elif self.what == "refusal":
            words = f"the move is {_verdict(off)} instead of {_verdict(on)}"
        elif self.entity is None and self.what == "counters":
            on, off = on or {}, off or {}
            words = "the counter " + ", and ".join(
                f"{name} is {off.get(name, 0)} instead of {on.get(name, 0)}"
                for name in {**on, **off}
                if on.get(name) != off.get(name)
            )
        elif self.entity is None and self.what == "reason":
            words = f"the reason is {off or ''!r} instead of {on or ''!r}"
        elif self.entity is None:
            words = f"{self.what} {off} instead of {on}"
        elif self.what == "kind":
            words = f"is a {off} instead"
        elif on is None or off is None:
            words = f"{'has' if on is None else 'lacks'} {self.what}"
        else:
            words = "has " + ", and ".join(
                f"{self.what}.{field} {_value(off, field)} instead of {_value(on, field)}"
                for field in {**on, **off}
                if on.get(field) != off.get(field)
            )
        return plain_line(words if self.entity is None else f"{self.kind} {self.entity} {words}")


class Comparison:
    """Two replays compared a tick at a time, so that a window can spread them over frames."""

    def __init__(self, level: Level, recording: Recording, systems: Collection[str]) -> None:
        check_room_for_copy(level)
        without = replace(
            recording,
            disabled=(*recording.disabled, *systems),
            changes=tuple(change for change in recording.changes if change.system not in systems),
        )
        self._on, self._off = Rerun(level, recording), Rerun(level, without, lenient=True)
        self._ticks: Iterator[tuple[int, tuple[Journal, Journal]]] = enumerate(
            zip_longest(self._on.ticks(), self._off.ticks(), fillvalue=Journal())
        )
        self.tick = 0  # The last one compared. A refused move counts as the tick it asked for.
        self.differences: list[Difference] = []

    def advance(self) -> bool:
        """Compare one more tick. Returns False once the games differ or the input has run out."""
        if self.differences or (played := next(self._ticks, None)) is None:
            return False
        self.tick, (first, second) = played
        touched = first.entities() | second.entities()
        self.differences = list(_differences(self._on.world, self._off.world, sorted(touched)))
        return not self.differences


def _differences(on: World, off: World, entities: Iterable[int]) -> Iterator[Difference]:
    yield from _unequal(None, None, standing_of(on), standing_of(off))
    for entity in entities:
        if on.components_of(entity) == off.components_of(entity):
            continue
        first, second = (
            entity_as_json(world, entity) if entity in world.cells else {} for world in (on, off)
        )
        kind = (first or second)["kind"]
        if first and second:
            yield from _unequal(entity, kind, {"kind": kind}, {"kind": second["kind"]})
            yield from _unequal(entity, kind, first["components"], second["components"])
        else:
            yield Difference(entity, kind, "entity", first or None, second or None)


def _unequal(
    entity: int | None, kind: str | None, on: Mapping[str, Any], off: Mapping[str, Any]
) -> Iterator[Difference]:
    for key in {**on, **off}:
        if on.get(key) != off.get(key):
            yield Difference(entity, kind, key, on.get(key), off.get(key))


def _value(values: Mapping[str, Any], field: str) -> str:
    return quote(values[field]) if field in values else "at its default"


def _place(side: Mapping[str, Any] | None) -> str:
    return "gone" if side is None else f"at ({side['x']}, {side['y']})"


def _verdict(refusal: Mapping[str, str] | None) -> str:
    return "allowed" if refusal is None else f"refused by {refusal['system']} ({refusal['reason']})"
