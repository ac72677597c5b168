"""A valid TOML file as a list of statements, each of which remembers exactly how it was written.

`tomlkit` would hand the comment above a level to the level before it, and gather tables that the
author had spread through the file. So the editor changes the text itself.
"""

import re
import tomllib
from collections.abc import Iterator, Sequence
from typing import NamedTuple

Keys = tuple[str, ...]

_STRING = r"""(?:"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
_LONG_STRING = r"""'''(?:[^']++|'(?!''))*+'{3,5}|"{3}(?:[^"\\]++|\\[\s\S]|"(?!""))*+"{3,5}"""
_KEY = rf"""(?:[^\]\[="'#\n]++|{_STRING})++"""
_OPENING = re.compile(rf"[ \t]*+(?:(\[\[?)({_KEY})\].*+\n|({_KEY})=[ \t]*+|(?:#.*+)?\n)")
_VALUE_PART = re.compile(rf"""{_LONG_STRING}|{_STRING}|#.*+|[^\s\]\[{{}}"'#]++|[\s\S]""")
_DEPTH = {"[": 1, "{": 1, "]": -1, "}": -1}


class Statement(NamedTuple):
    """Whole lines: a table's header, a key with its value, or else a comment or blank line."""

    text: str  # As in the file, with its own line ends.
    keys: Keys = ()  # From the top of the file.
    brackets: str = ""  # Those that open a header.
    before: str = ""  # Up to the value.
    value: str = ""
    after: str = ""
    comments: tuple[str, ...] = ()  # Comments within a value of several lines.

    @property
    def is_comment(self) -> bool:
        return not self.keys and bool(self.text.strip())


def scan(text: str, spelling: Sequence[str]) -> Iterator[Statement]:
    """`text` is clean and ends in a line feed. `spelling` has its lines as the file has them."""
    table: Keys = ()
    place = line = 0
    while opening := _OPENING.match(text, place):
        brackets, header, key = opening.groups()
        end, statement = opening.end(), Statement("")
        if header:
            table = _keys(header)
            statement = Statement("", table, brackets)
        elif key:
            value_end, comments = _value_end(text, end)
            value, end = text[end:value_end], text.index("\n", value_end) + 1
            keys = table + _keys(key)
            statement = Statement("", keys, "", opening[0], value, text[value_end:end], comments)
        lines = text.count("\n", place, end)
        yield statement._replace(text="".join(spelling[line : line + lines]))
        place, line = end, line + lines


def with_introductions(statements: Iterator[Statement]) -> list[Statement]:
    """Join to each header the comments directly above it, and the blank lines above those."""
    joined: list[Statement] = []
    for statement in statements:
        if statement.brackets:
            start = len(joined)
            while start and joined[start - 1].is_comment:
                start -= 1
            while start and not joined[start - 1].text.strip():
                start -= 1
            above = "".join(each.text for each in joined[start:])
            del joined[start:]
            statement = statement._replace(text=above + statement.text, before=above)
        joined.append(statement)
    return joined


def _keys(written: str) -> Keys:
    if '"' not in written and "'" not in written:
        return tuple(part.strip() for part in written.split("."))
    keys: list[str] = []
    table = tomllib.loads(f"{written} = {{}}")
    while table:
        ((key, table),) = table.items()
        keys.append(key)
    return tuple(keys)


def _value_end(text: str, start: int) -> tuple[int, tuple[str, ...]]:
    depth, end, comments = 0, start, []
    for part in _VALUE_PART.finditer(text, start):
        first = part[0][0]
        if depth == 0 and first in "#\n":
            break
        depth += _DEPTH.get(first, 0)
        if first == "#":
            comments.append(part[0])
        elif not first.isspace():
            end = part.end()
    return end, tuple(comments)
