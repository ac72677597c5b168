"""Errors that are shown to the user as a message, never as a traceback."""

import traceback
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from typing import NoReturn


class InputError(ValueError):
    """Something that the user gave is wrong. The message names the place and the cause."""


class LevelError(InputError):
    """A level, mod or recording cannot be used."""


class ModError(LevelError):
    """A Python mod raised. The message names the mod and its line."""


class RunawayError(ModError):
    """Effects would never end. In turns the move is refused instead."""

    def __init__(self, cause: str, cell: int = 0) -> None:
        super().__init__(cause)
        self.cell = cell


def unknown(what: str, name: str, valid: Iterable[str]) -> str:
    """Say that `name` is no known `what`, and offer the nearest one that is."""
    by_lower_case = {candidate.lower(): candidate for candidate in valid}
    nearest = get_close_matches(name[:80].lower(), by_lower_case, n=1, cutoff=0)
    advice = f"; the nearest is {by_lower_case[nearest[0]]!r}" if nearest else ""
    return f"unknown {what} {name[:80]!r}{advice}"


def raise_blamed(
    error: BaseException, mod_files: Mapping[str, str], otherwise: str = ""
) -> NoReturn:
    """Raise the error again: as a `ModError` with its place, if it passed through a mod's code."""
    if isinstance(error, Exception | SystemExit) and not isinstance(error, ModError):
        culprit = otherwise
        for frame in traceback.extract_tb(error.__traceback__):
            if frame.filename in mod_files:
                culprit = f"{frame.filename}:{frame.lineno}: mod {mod_files[frame.filename]!r}"
        if culprit:
            raise ModError(f"{culprit} raised {type(error).__name__}: {error}") from error
    raise error
