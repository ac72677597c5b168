"""Moves as text: `l u r d` and `w`, with run lengths such as `3(ul)2r`."""

import re
from collections.abc import Iterable
from itertools import groupby, islice

from resources.errors import InputError

MAX_MOVES = 10_000_000
ACTION_LETTERS = "abcefghijkmnopqstvxyz"  # What a mod may call an action of its own.

_MAX_DEPTH = 100
_MAX_DIGITS = 18
_TOKEN = re.compile(r"([0-9]*+)(?:(\()|(\))|([^0-9()]++)|$)")


class TooLong(InputError):
    """Run lengths would expand past their limit."""


def expand_moves(text: str, actions: Iterable[str] = ()) -> str:
    """One lower-case letter for each move. White space is ignored, even within a count."""
    letters = "lurdw" + "".join(actions)
    if stray := re.search(rf"[^{letters}{letters.upper()}0-9()\s]", text):
        raise InputError(
            f"{stray[0]!r} at character {stray.start() + 1} of the moves is not a move: "
            f"use {', '.join(letters[:-1])} or {letters[-1]}"
        )
    try:
        return expand_runs("".join(text.split()).lower(), MAX_MOVES)
    except TooLong:
        raise TooLong(f"the moves expand past the limit of {MAX_MOVES:,}") from None
    except _Malformed as error:
        culprit = next(islice(re.finditer(r"\S", text), error.index, None))
        raise InputError(f"{error.cause} at character {culprit.end()} of the moves") from None


def compress_moves(moves: str) -> str:
    """The same moves, with a count before each run of three or more."""
    runs = ((letter, sum(1 for _ in run)) for letter, run in groupby(moves))
    return "".join(f"{count}{letter}" if count > 2 else letter * count for letter, count in runs)


def expand_runs(text: str, limit: int) -> str:
    """Repeat each counted character or bracketed group, never building more than `limit`."""
    outer: list[tuple[list[str], int, int, int]] = []
    pieces: list[str] = []
    repeats = 1  # How often the open groups together repeat what is read now.
    length = 0
    for token in _TOKEN.finditer(text):
        digits, opening, closing, letters = token.groups()
        if len(digits) > _MAX_DIGITS:
            raise TooLong
        count = int(digits) if digits else 1
        if count == 0:
            raise _Malformed("a count of 0", token.start())
        if letters:
            length += repeats * (count + len(letters) - 1)
            if length > limit:
                raise TooLong
            pieces.append(letters[0] * (count - 1) + letters)
        elif opening:
            if len(outer) == _MAX_DEPTH:
                raise _Malformed(f"nesting past the limit of {_MAX_DEPTH}", token.end() - 1)
            outer.append((pieces, count, repeats, token.end() - 1))
            pieces, repeats = [], repeats * count
        elif digits:
            raise _Malformed("a count with nothing to repeat", token.start())
        elif closing:
            if not outer:
                raise _Malformed("a ')' with no '('", token.start())
            group = "".join(pieces)
            pieces, count, repeats, _ = outer.pop()
            pieces.append(group * count)
    if outer:
        raise _Malformed("a '(' that is never closed", outer[-1][-1])
    return "".join(pieces)


class _Malformed(InputError):
    """A syntax error in run-length text, with its index."""

    def __init__(self, cause: str, index: int) -> None:
        super().__init__(f"{cause} at character {index + 1}")
        self.cause = cause
        self.index = index
