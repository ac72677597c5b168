"""The Python code in zips that the player has agreed to run."""

import os
from contextlib import suppress

from game.saves.atomic import write_atomically
from resources.errors import InputError
from resources.files import home


class Consents:
    """A file for each digest of code, so that two copies of the game cannot undo each other's."""

    def __init__(self) -> None:
        self._folder = home() / "allowed"
        self._given: set[str] = set()

    def covers(self, digest: str) -> bool:
        return digest in self._given or os.path.isfile(self._folder / digest)  # noqa: PTH113

    def lend(self, digest: str) -> None:
        """For this run only."""
        self._given.add(digest)

    def give(self, digest: str, zip_name: str) -> None:
        self.lend(digest)
        with suppress(InputError):  # It lasts for this run, and is then asked for again.
            write_atomically(self._folder / digest, os.fsencode(f"{zip_name}\n"))
