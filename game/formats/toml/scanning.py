"""A TOML scanner. It finds where and how each key is written, which `tomllib` does not keep."""

import re
import tomllib
from collections.abc import Iterator
from typing import NamedTuple

Keys = tuple[str, ...]

KEY_PART = re.compile(r"""(?:[\w-]++|"(?:[^"\\\n]++|\\.)*+"|'[^'\n]*+')""")
_KEY = rf"{KEY_PART.pattern}(?:[ \t]*+\.[ \t]*+{KEY_PART.pattern})*+"
# Takes linear time on any text. Whatever is spelt like a key, such as a number, counts as one.
TOKEN = re.compile(
    r"""'''(?:[^']++|'(?!''))*+'{0,5}|(?P<long>"{3}(?:[^"\\]++|\\[\s\S]|"(?!""))*+"{0,5})"""
    rf"""|\#[^\n]*+|(?P<key>{_KEY})|["'][^\n]*+"""
)
_OPENING = re.compile(rf"(?m)^[ \t]*+(?:(\[\[?)[ \t]*+({_KEY}).*+\n|({_KEY})[ \t]*+=[ \t]*+)")
_VALUE_PART = re.compile(rf"[\]\[{{}}\n]|{TOKEN.pattern}")
_DEPTH = {"[": 1, "{": 1, "]": -1, "}": -1}


class Statement(NamedTuple):
    """Whole lines: a table's header, a key with its value, or else a comment or blank line."""

    text: str
    keys: Keys = ()  # From the top of the file.
    brackets: str = ""  # Those that open a header.
    before: str = ""  # Up to the value.
    value: str = ""
    after: str = ""
    comments: tuple[str, ...] = ()  # Those within a value of several lines.


def scan(text: str) -> Iterator[tuple[int, Statement]]:
    """Each header and key, with its line. `text` is valid TOML and ends in a line feed."""
    table: Keys = ()
    line, start, end = 1, 0, 0
    while opening := _OPENING.search(text, end):
        line += text.count("\n", start, opening.start())
        start, end = opening.span()
        brackets, header, key = opening.groups()
        if header:
            table = _keys(header)
            yield line, Statement(opening[0], table, brackets)
        else:
            value, comments = _value(text, end)
            value_end = end + len(value)
            end = text.index("\n", value_end) + 1
            keys, after = table + _keys(key), text[value_end:end]
            yield line, Statement(text[start:end], keys, "", opening[0], value, after, comments)


def _keys(written: str) -> Keys:
    return tuple(
        tomllib.loads(f"key = {part}")["key"] if part[0] in "\"'" else part
        for part in KEY_PART.findall(written)
    )


def _value(text: str, start: int) -> tuple[str, tuple[str, ...]]:
    """The value that begins at `start`, and the comments within it."""
    depth, comments = 0, []
    for part in _VALUE_PART.finditer(text, start):
        first = text[part.start()]
        if depth == 0 and first in "#\n":
            break
        depth += _DEPTH.get(first, 0)
        if first == "#":
            comments.append(part[0])
    return text[start : part.start()].rstrip(), tuple(comments)
