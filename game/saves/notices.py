"""Messages to the player about the saved files."""

from collections import deque


class Notices:
    """A queue of messages, each of which is shown only once."""

    def __init__(self) -> None:
        self._told: set[str] = set()
        self._waiting: deque[str] = deque()

    def add(self, sentence: str) -> None:
        if sentence not in self._told:
            self._told.add(sentence)
            self._waiting.append(sentence)

    def take(self) -> list[str]:
        return [self._waiting.popleft() for _ in range(len(self._waiting))]
