"""Parse TOML, and find the line of each key, which `tomllib` does not keep."""

import re
import tomllib
from typing import Any

from game.formats.errors import ParseError

KeyLines = dict[str, int]

_MAX_KEY_PARTS = 32  # tomllib's time grows with the square of this.
_LONG = 100_000
_PART = r"""(?:[\w-]++|"(?:[^"\\\n]++|\\.)*+"|'[^'\n]*+')"""
_KEY = rf"{_PART}(?:[ \t]*+\.[ \t]*+{_PART})*+"
_TOKEN = re.compile(
    rf"""^[ \t]*+(?:(?P<brackets>\[\[?)[ \t]*+(?P<table>{_KEY})[ \t]*+\]|(?P<key>{_KEY})[ \t]*+=)"""
    r"""|'''(?:[^']++|'(?!''))*+'{0,5}|(?P<long>"{3}(?:[^"\\]++|\\[\s\S]|"(?!""))*+"{0,5})"""
    rf"""|\#[^\n]*+|(?P<other>{_KEY})|["'][^\n]*+""",
    re.MULTILINE,
)
_PARTS = re.compile(_PART)
_PLACE = re.compile(r" \(at (?:line (\d+), column (\d+)|end of document)\)$")


def parse(text: str) -> tuple[dict[str, Any], KeyLines, list[KeyLines]]:
    """The document, its keys' lines, and each `[[level]]`'s; "" is a level's own header."""
    top: KeyLines = {}
    levels: list[KeyLines] = []
    lines = top
    table: list[str] = []
    line, counted = 1, 0
    for token in _TOKEN.finditer(text):
        if token.lastgroup in (None, "long") or (token["other"] and "." not in token[0]):
            continue
        line, counted = line + text.count("\n", counted, token.start()), token.start()
        parts = _split(token["table"] or token["key"] or token["other"], line)
        if token["table"]:
            if parts == ["level"] and token["brackets"] == "[[":
                levels.append({"": line})
            in_level = parts[0] == "level" and levels
            lines, table = (levels[-1], parts[1:]) if in_level else (top, parts)
            _note(lines, table, line)
        elif token["key"]:
            _note(lines, table + parts, line)
    return _document(text), top, levels


def _split(key: str, line: int) -> list[str]:
    parts = [part.strip("\"'") for part in _PARTS.findall(key)]
    if len(parts) > _MAX_KEY_PARTS:
        raise ParseError(f"a key has more than the limit of {_MAX_KEY_PARTS} parts", line)
    return parts


def _note(lines: KeyLines, parts: list[str], line: int) -> None:
    for length in range(1, len(parts) + 1):
        lines.setdefault(".".join(parts[:length]), line)


def _document(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(_TOKEN.sub(_as_literal, text) if len(text) > _LONG else text)
    except tomllib.TOMLDecodeError as error:
        place = _PLACE.search(str(error))
        cause = _PLACE.sub("", str(error))[:200]
        cause = cause[:1].lower() + cause[1:]
        if place and place[1]:
            raise ParseError(
                f"not valid TOML: {cause} (column {place[2]})", int(place[1])
            ) from None
        last_line = text.rstrip().count("\n") + 1
        raise ParseError(f"not valid TOML: {cause} before the end of the file", last_line) from None
    except RecursionError:
        raise ParseError("not valid TOML: values are nested too deeply") from None
    except ValueError:
        raise ParseError("not valid TOML: a number has too many digits") from None


def _as_literal(token: re.Match[str]) -> str:
    """Requote a long string with no escapes: tomllib reads those some twenty times faster."""
    quotes = 3 if token["long"] else 1
    body = token[0][quotes:-quotes]
    is_plain = len(body) > _LONG and "\\" not in body and "'" not in body and '"' not in body
    if is_plain and token[0] == body.join(['"' * quotes] * 2):
        return body.join(["'" * quotes] * 2)
    return token[0]
