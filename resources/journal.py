"""The record of changes, from which undo, the debugger and the solver all work.

A journal is a flat list, six items to a change, because a tuple for each change brings long
garbage-collection pauses.
"""

from collections.abc import Iterator
from itertools import compress
from typing import Any, NamedTuple

Journal = list[Any]
WIDTH = 6
CELL = "cell"  # The `field` of a change of `Position`, whose values are cells.


class Change(NamedTuple):
    system: str
    entity: int | None  # None for a resource.
    component: type
    field: str | None  # None if the whole component came or went: then the values are dicts.
    before: Any
    after: Any


def changes(journal: Journal) -> Iterator[Change]:
    return map(Change, *(journal[column::WIDTH] for column in range(WIDTH)))


def newest_first(journal: Journal, entity: int | None) -> Iterator[tuple[int, Change]]:
    """One entity's changes, each with its number in the journal."""
    owners = journal[1::WIDTH]
    if entity in owners:
        for index in reversed([index for index, owner in enumerate(owners) if owner == entity]):
            yield index, Change(*journal[index * WIDTH : (index + 1) * WIDTH])


def squash(journal: Journal) -> tuple[Journal, list[int]]:
    """Merge each field's changes into one, and say where in `journal` each was last made."""
    starts = range(0, len(journal), WIDTH)
    # The keys are zipped afresh for each pass: a list of them would set the collector off.
    columns = journal[1::WIDTH], journal[2::WIDTH], journal[3::WIDTH]
    last = dict(zip(zip(*columns, strict=True), starts, strict=True))
    first = dict(zip(zip(*map(reversed, columns), strict=True), reversed(starts), strict=True))
    # A field of a component that came or went can only be set while it is there: keep the order.
    replaced = {key[:2] for key in last if key[2] is None}
    kept = set(last.values())
    if unmerged := {key for key in last if key[:2] in replaced}:
        kept.update(compress(starts, map(unmerged.__contains__, zip(*columns, strict=True))))
    squashed: Journal = []
    places = sorted(kept)
    for start in places:
        key = tuple(journal[start + 1 : start + 4])
        earliest = start if key in unmerged else first[key]
        squashed += (journal[start], *key, journal[earliest + 4], journal[start + 5])
    return squashed, places
