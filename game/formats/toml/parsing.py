"""Parse untrusted TOML into its values and the line of each key."""

import re
import tomllib
from typing import Any

from game.formats.errors import ParseError
from game.formats.limits import check_count
from game.formats.toml.scanning import KEY_PART, TOKEN, scan
from game.formats.toml.slips import slip_in

KeyLines = dict[str, int]

_MAX_KEY_PARTS = 32  # tomllib's time grows with the square of this.
_LONG = 100_000
_MAX_TABLES = 400_000  # tomllib takes a kilobyte for each.
_MAX_VALUES = 1_500_000
# Strings and comments, whose brackets and commas mean nothing.
_PROSE = re.compile(
    r"""'(?:''(?:[^']++|'(?!''))*+'{0,5}|[^'\n]*+'?)|\#[^\n]*+"""
    r"""|"(?:""(?:[^"\\]++|\\[\s\S]|"(?!""))*+"{0,5}|(?:[^"\\\n]++|\\.)*+"?)"""
)
_MANY_PARTS = re.compile(rf"\.(?:[ \t]*+{KEY_PART.pattern}[ \t]*+\.){{{_MAX_KEY_PARTS - 1}}}")
_PLACE = re.compile(r" \(at (?:line (\d+), column (\d+)|end of document)\)$")


def parse(text: str) -> tuple[dict[str, Any], KeyLines, list[KeyLines]]:
    """The document, its keys' lines, and each `[[level]]`'s; "" is a level's own header."""
    document = values(text)
    top: KeyLines = {}
    levels: list[KeyLines] = []
    for line, statement in scan(text + "\n"):
        keys = statement.keys
        if keys == ("level",) and statement.brackets == "[[":
            levels.append({"": line})
        lines, keys = (levels[-1], keys[1:]) if levels and keys[0] == "level" else (top, keys)
        for length in range(1, len(keys) + 1):
            lines.setdefault(".".join(keys[:length]), line)
    return document, top, levels


def values(text: str) -> dict[str, Any]:
    """The document alone."""
    if len(text) > _MAX_TABLES:
        _check_size(text)
    may_be_slow = len(text) > _LONG or _MANY_PARTS.search(text)
    try:
        return tomllib.loads(TOKEN.sub(_checked, text) if may_be_slow else text)
    except tomllib.TOMLDecodeError as error:
        place = _PLACE.search(str(error))
        cause = _PLACE.sub("", str(error))[:200]
        cause = cause[:1].lower() + cause[1:]
        if place and place[1]:
            where, line = f"(column {place[2]})", int(place[1])
            cause = slip_in(text.split("\n", line)[line - 1], int(place[2])) or cause
        else:
            where, line = "before the end of the file", text.rstrip().count("\n") + 1
        raise ParseError(f"not valid TOML: {cause} {where}", line) from None
    except RecursionError:
        raise ParseError("not valid TOML: values are nested too deeply") from None
    except ValueError:
        raise ParseError("not valid TOML: a number has too many digits") from None


def _check_size(text: str) -> None:
    """Judge by the punctuation, which is far quicker than parsing."""
    bare, prose = _PROSE.subn("", text, count=_MAX_VALUES + 1)
    tables = sum(map(bare.count, "[{.")) - bare.count("[[level]]")
    check_count(tables, _MAX_TABLES, "tables and lists")
    check_count(max(prose, sum(map(bare.count, "=,"))), _MAX_VALUES, "values and comments")


def _checked(token: re.Match[str]) -> str:
    """Spare tomllib the two things that it is slow to read."""
    if len(token[0]) <= _MAX_KEY_PARTS:
        return token[0]
    if token["key"] and len(KEY_PART.findall(token[0])) > _MAX_KEY_PARTS:
        line = token.string.count("\n", 0, token.start()) + 1
        raise ParseError(f"a key has more than the limit of {_MAX_KEY_PARTS} parts", line)
    # Requote a long string with no escapes: tomllib reads those some twenty times faster.
    quotes = 3 if token["long"] else 1
    body = token[0][quotes:-quotes]
    is_plain = len(body) > _LONG and "\\" not in body and "'" not in body and '"' not in body
    if is_plain and token[0] == body.join(['"' * quotes] * 2):
        return body.join(["'" * quotes] * 2)
    return token[0]
