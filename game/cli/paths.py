"""Paths as a Unix shell would hand them over. Windows leaves that work to each program."""

import glob
import os
from collections.abc import Iterable

from game.formats.paths import typed_path


def path_named(word: str) -> str:
    """Without the quotes of "Copy as path", and with `~` expanded, unless a file has that name."""
    is_literal = os.path.lexists(word) or not word.startswith(("'", '"', "~"))
    return word if is_literal else str(typed_path(word))


def paths_matching(words: Iterable[str]) -> list[str]:
    """With `*` and `?` expanded too. A pattern that matches nothing stays, to be reported."""
    paths = []
    for path in map(path_named, words):
        pattern = path.replace("[", "[[]")  # Brackets are common in the names of downloads.
        matches = [] if os.path.lexists(path) else glob.glob(pattern)  # noqa: PTH207
        paths += sorted(matches) or [path]
    return paths
