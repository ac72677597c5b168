"""Priority queues that share the turns between them, in favour of the new and the promising."""

from heapq import heappop, heappush, heapreplace
from typing import Generic

from game.solver.queues import Entry

Label = tuple[int, ...]  # Steps left, corrals, and any other features.
_STEPS_TO_HALVE_SHARE = 3


class Files(Generic[Entry]):
    """One heap for each label. The one that has paid least is served, so a new one catches up.

    A turn costs more the further a file is behind the best, in steps left and in corrals.
    """

    def __init__(self) -> None:
        self._heaps: dict[Label, list[Entry]] = {}
        self._turns: list[tuple[int, Label]] = []
        self._idle: dict[Label, int] = {}  # What each empty file has paid.
        self._fewest_corrals: dict[int, int] = {}
        self._fewest_left = 0

    def heap(self, label: Label) -> list[Entry]:
        """The heap to push to."""
        if label not in self._heaps:
            left, corrals = label[:2]
            self._heaps[label], self._idle[label] = [], 0
            self._fewest_corrals[left] = min(self._fewest_corrals.get(left, corrals), corrals)
            self._fewest_left = min(self._fewest_corrals)
        if label in self._idle:
            heappush(self._turns, (self._idle.pop(label), label))
        return self._heaps[label]

    def pop(self) -> Entry | None:
        while self._turns:
            paid, label = self._turns[0]
            if heap := self._heaps[label]:
                cost = _STEPS_TO_HALVE_SHARE + label[0] - self._fewest_left
                cost *= 1 + label[1] - self._fewest_corrals[label[0]]
                heapreplace(self._turns, (paid + cost, label))
                return heappop(heap)
            heappop(self._turns)
            self._idle[label] = paid
        return None
