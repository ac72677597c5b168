"""The record of changes, from which undo, the debugger and the solver all work."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, compress, count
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


Fields = tuple[str, int | None, type, str | None, Any, Any]
_WIDTH = len(Change._fields)
_change = cast(Callable[[Any], Change], partial(tuple.__new__, Change))  # `_make`, but quicker.


class Journal:
    """A sequence of changes, oldest first. A place in it is a number of changes."""

    __slots__ = ("_items", "record")

    def __init__(self, changes: Iterable[Change] = ()) -> None:
        # Flat, because a tuple for each change brings long garbage-collection pauses.
        self._items: list[Any] = list(chain.from_iterable(changes)) if changes else []
        # Adds a `Change`, or a plain tuple of its fields, which is quicker to make.
        self.record: Callable[[Fields], None] = self._items.extend

    def end(self) -> int:
        """The place of the next change."""
        return len(self._items) // _WIDTH

    __len__ = end

    def __iter__(self) -> Iterator[Change]:
        return map(_change, zip(*[iter(self._items)] * _WIDTH, strict=True))

    def __reversed__(self) -> Iterator[Change]:
        return iter(list(self)[::-1])

    def since(self, place: int) -> "Journal":
        """A copy of the changes from this place on."""
        tail = Journal()
        tail._items += self._items[place * _WIDTH :]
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
        columns = items[1::_WIDTH], items[2::_WIDTH], items[3::_WIDTH]
        # A field goes by the place of its first change, which is quicker to hash than its key.
        firsts: dict[tuple[Any, ...], int] = {}
        fields = list(map(firsts.setdefault, zip(*columns, strict=True), count()))
        kept = set(dict(zip(fields, count())).values())
        # A field of a component that came or went can only be set while it is there: keep order.
        replaced = {key[:2] for key in firsts if key[2] is None}
        if unmerged := {first for key, first in firsts.items() if key[:2] in replaced}:
            kept.update(compress(count(), map(unmerged.__contains__, fields)))
        squashed, places = Journal(), sorted(kept)
        for place in places:
            start, first = place * _WIDTH, place if fields[place] in unmerged else fields[place]
            squashed._items += (
                *items[start : start + 4],
                items[first * _WIDTH + 4],
                items[start + 5],
            )
        return squashed, places
