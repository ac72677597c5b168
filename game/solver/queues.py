"""A priority queue that cannot get stuck on one kind of position."""

from collections.abc import Hashable
from heapq import heappop
from typing import Any, Generic, TypeVar

Entry = TypeVar("Entry", bound=tuple[Any, ...])


class RotatingQueue(Generic[Entry]):
    """One heap for each value of some feature, served in turn."""

    def __init__(self) -> None:
        self._heaps: dict[Hashable, list[Entry]] = {}
        self._round: list[list[Entry]] = []

    def heap(self, feature: Hashable) -> list[Entry]:
        """The heap to push to. A new feature is progress, so it is served next."""
        heap = self._heaps.get(feature)
        if heap is None:
            heap = self._heaps[feature] = []
            self._round.append(heap)
        return heap

    def pop(self) -> Entry | None:
        while True:
            if not self._round:
                self._round = [heap for heap in self._heaps.values() if heap]
                if not self._round:
                    return None
            if heap := self._round.pop():
                return heappop(heap)
