"""An esper world context for each game. esper's functions all act on whichever is current."""

import weakref
from itertools import count

import esper

_numbers = count(1)


class Context:
    """`with context:` makes it current, and afterwards puts back the one that was.

    esper's world is deleted along with this object.
    """

    def __init__(self) -> None:
        self.name = f"chompoban-{next(_numbers)}"
        self._previous: list[str] = []
        weakref.finalize(self, _delete, self.name)

    def __enter__(self) -> None:
        previous = esper.current_world
        self._previous.append(previous)
        if previous != self.name:
            esper.switch_world(self.name)

    def __exit__(self, *_: object) -> None:
        previous = self._previous.pop()
        if previous != self.name:
            esper.switch_world(previous)


def _delete(name: str) -> None:
    # The program may have made the context current, or deleted it.
    if name != esper.current_world and name in esper.list_worlds():
        esper.delete_world(name)
