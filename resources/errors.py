"""Errors that are shown to the user as a message, never as a traceback."""

from collections.abc import Iterable
from difflib import get_close_matches


class InputError(ValueError):
    """Something that the user gave is wrong. The message names the place and the cause."""


class LevelError(InputError):
    """A level, mod or recording cannot be used."""


class ModError(LevelError):
    """A Python mod raised. The message names the mod and its line."""


def unknown(what: str, name: str, valid: Iterable[str]) -> str:
    """Say that `name` is no known `what`, and offer the nearest one that is."""
    by_lower_case = {candidate.lower(): candidate for candidate in valid}
    nearest = get_close_matches(name[:80].lower(), by_lower_case, n=1, cutoff=0)
    advice = f"; the nearest is {by_lower_case[nearest[0]]!r}" if nearest else ""
    return f"unknown {what} {name[:80]!r}{advice}"
