"""The level files that were opened lately. They are no setting, and have a file of their own."""

import json
from collections.abc import Sequence
from contextlib import suppress

import msgspec

from game.saves.atomic import write_atomically
from resources.errors import InputError
from resources.files import home

_MOST = 12


class RecentFiles:
    """Paths, newest first. `inherited` is the list that version 1.0 kept in the settings."""

    def __init__(self, inherited: Sequence[str]) -> None:
        self._path = home() / "recent.json"
        self._known = list(inherited)
        self._is_saved = True

    def paths(self) -> list[str]:
        if self._is_saved:  # Another copy of the game may have added to it.
            with suppress(OSError, ValueError, RecursionError):
                self._known = msgspec.json.decode(self._path.read_bytes(), type=list[str])
        return self._known

    def add(self, path: str) -> None:
        self._known = [path, *(each for each in self.paths() if each != path)][:_MOST]
        self._is_saved = False
        with suppress(InputError):  # It lasts for this run, and is not worth a message.
            write_atomically(self._path, json.dumps(self._known, indent=2))
            self._is_saved = True
