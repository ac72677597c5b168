"""The record of changes, from which undo, the debugger and the solver all work."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import compress
from typing import Any, NamedTuple, cast

CELL = "cell"  # The `field` of a change of `Position`, whose values are cells.


class Change(NamedTuple):
    """One write to the world."""

    system: str
    entity: int | None  # None for a resource.
    component: type
    field: str | None  # None if the whole component came or went: then the values are dicts.
    before: Any
    after: Any


_WIDTH = len(Change._fields)
_change = cast(Callable[[Any], Change], partial(tuple.__new__, Change))  # `_make`, but quicker.


class Journal:
    """A sequence of changes, oldest first. A place in it is a number of changes."""

    __slots__ = ("_items",)

    def __init__(self, changes: Iterable[Change] = ()) -> None:
        # Flat, because a tuple for each change brings long garbage-collection pauses.
        self._items: list[Any] = [item for change in changes for item in change] if changes else []

    def __len__(self) -> int:
        return len(self._items) // _WIDTH

    def __iter__(self) -> Iterator[Change]:
        rows: Iterable[Any] = zip(*[iter(self._items)] * _WIDTH, strict=True)
        return iter(map(_change, rows))

    def __reversed__(self) -> Iterator[Change]:
        return reversed([*self])

    def record(
        self,
        system: str,
        entity: int | None,
        component: type,
        field: str | None,
        before: Any,
        after: Any,
    ) -> None:
        self._items += (system, entity, component, field, before, after)

    def since(self, place: int) -> "Journal":
        """A copy of the changes from this place on."""
        tail = Journal()
        tail._items = self._items[place * _WIDTH :]
        return tail

    def cut(self, place: int = 0) -> "Journal":
        """Remove the changes from this place on, and return them."""
        tail = self.since(place)
        del self._items[place * _WIDTH :]
        return tail

    def extend(self, other: "Journal") -> None:
        self._items += other._items

    def entities(self, since: int = 0) -> set[int]:
        """The entities that were changed, from this place on."""
        return set(filter(None, self._items[since * _WIDTH + 1 :: _WIDTH]))

    def newest_first(self, entity: int | None) -> Iterator[tuple[int, Change]]:
        """One entity's changes, each with its place. None stands for the resources."""
        owners = self._items[1::_WIDTH]
        if entity in owners:
            for place in reversed([place for place, each in enumerate(owners) if each == entity]):
                yield place, Change(*self._items[place * _WIDTH : (place + 1) * _WIDTH])

    def squashed(self) -> tuple["Journal", list[int]]:
        """The same with each field's changes merged into one, and where each was last made."""
        items = self._items
        starts = range(0, len(items), _WIDTH)
        # The keys are zipped afresh for each pass: a list of them would set the collector off.
        columns = items[1::_WIDTH], items[2::_WIDTH], items[3::_WIDTH]
        last = dict(zip(zip(*columns, strict=True), starts, strict=True))
        first = dict(zip(zip(*map(reversed, columns), strict=True), reversed(starts), strict=True))
        # A field of a component that came or went can only be set while it is there: keep order.
        replaced = {key[:2] for key in last if key[2] is None}
        kept = set(last.values())
        if unmerged := {key for key in last if key[:2] in replaced}:
            kept.update(compress(starts, map(unmerged.__contains__, zip(*columns, strict=True))))
        squashed = Journal()
        for start in (in_order := sorted(kept)):
            key = tuple(items[start + 1 : start + 4])
            earliest = start if key in unmerged else first[key]
            squashed._items += (items[start], *key, items[earliest + 4], items[start + 5])
        return squashed, [start // _WIDTH for start in in_order]
