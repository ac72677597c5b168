"""Python source as rows of coloured text."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from pygments.lexers.python import PythonLexer
from pygments.token import Comment, Keyword, Name, Number, Operator, String, Text

from game.art import font, palette
from game.art.palette import Colour

_COLOURS = (
    (Comment, palette.TEXT_DIM),
    (String.Doc, palette.TEXT_DIM),
    (String, palette.LIME),
    (Number, palette.ORANGE),
    (Keyword, palette.PINK),
    (Operator.Word, palette.PINK),
    (Name.Function, palette.SKY),
    (Name.Class, palette.SKY),
    (Name.Decorator, palette.SKY),
    (Name.Builtin, palette.LILAC),
)
_MOST_COLOURED = 50_000  # Characters. A longer file would hold the window up, so it is plain.
_LONGEST_LINE = 1000
_HANGING_INDENT = 24
_WORD = re.compile(r" +|[^ ]{1,30}")


class Row(NamedTuple):
    """A line, or a part of one that is too long."""

    line: int
    runs: tuple[tuple[int, str, Colour], ...]  # Each with its distance from the left.


@lru_cache(maxsize=16)
def rows_of(text: str, width: int) -> list[Row]:
    return [row for line, words in enumerate(_lines(text), 1) for row in _wrap(line, words, width)]


def _lines(text: str) -> Iterator[list[tuple[str, Colour]]]:
    text = "\n".join(line[:_LONGEST_LINE] for line in text.expandtabs(4).split("\n"))
    is_coloured = len(text) <= _MOST_COLOURED
    tokens = PythonLexer(stripnl=False).get_tokens(text) if is_coloured else [(Text, text + "\n")]
    line: list[tuple[str, Colour]] = []
    for kind, token in tokens:
        colour = next((colour for sort, colour in _COLOURS if kind in sort), palette.TEXT)
        for number, part in enumerate(token.split("\n")):
            if number:
                yield line
                line = []
            line += ((word, colour) for word in _WORD.findall(font.clean(part)))


def _wrap(line: int, words: list[tuple[str, Colour]], width: int) -> Iterator[Row]:
    placed: list[tuple[int, str, Colour]] = []
    x = 0
    for word, colour in words:
        advance = font.width(word) + 1
        if placed and x + advance > width and word.strip():
            yield _row(line, placed)
            indent = next((left for left, text, _ in placed if text.strip()), 0)
            x, placed = min(indent + _HANGING_INDENT, width // 3), []
        placed.append((x, word, colour))
        x += advance
    yield _row(line, placed)


def _row(line: int, placed: list[tuple[int, str, Colour]]) -> Row:
    runs = (list(run) for _, run in groupby(placed, lambda word: word[2]))
    joined = ((run[0][0], "".join(word for _, word, _ in run).rstrip(), run[0][2]) for run in runs)
    return Row(line, tuple(run for run in joined if run[1]))
