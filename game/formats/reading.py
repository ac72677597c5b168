"""Read a level file of any format into plain data."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from game.formats.draft import Legend, Pack
from game.formats.errors import ParseError
from game.formats.imported import refuse_endless_board
from game.formats.limits import FILE_TOO_LARGE, MAX_FILE_BYTES, MAX_LINES, check_count, check_levels
from game.formats.text import decode, plain_line
from game.formats.toml import native
from resources.errors import InputError, LevelError, unknown

FORMATS = ("native", "sokoban", "slc", "berkeley", "canvas", "olc", "grid")

_USUAL_BYTES = 2**18  # `read` sets aside as much memory as it is asked for.
_LEGEND_ENTRY = re.compile(r"(.[^=,]*)=([^=,]+)(?:,|$)")


class ReadAs(NamedTuple):
    """What the user said about a file: the last three arguments of `read_pack`."""

    format: str | None = None
    legend: Legend | None = None
    encoding: str | None = None


AS_FOUND = ReadAs()


def read_file(
    path: str | os.PathLike[str], format: str | None = None, legend: Legend | None = None
) -> Pack:
    """Read the file at `path`. See `read_pack`."""
    return read_pack(read_bytes(path), plain_line(str(path)), format, legend)


def read_bytes(path: str | os.PathLike[str]) -> bytes:
    """A file's contents, cut off just past the limit."""
    name = plain_line(str(path))
    try:
        with Path(path).open("rb") as file:
            data = file.read(_USUAL_BYTES)
            if len(data) == _USUAL_BYTES:
                data += file.read(MAX_FILE_BYTES + 1 - _USUAL_BYTES)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or str(error)
        raise LevelError(f"{name}: cannot read the file: {cause.lower()}") from None
    return data


def read_pack(
    data: bytes | str,
    name: str,
    format: str | None = None,
    legend: Legend | None = None,
    encoding: str | None = None,
) -> Pack:
    """Read a file's contents. `name` is for messages, and `legend` adds symbols.

    An error of the whole file raises LevelError; one of a single level is its draft's `error`.
    """
    if format is not None and format not in FORMATS:
        raise LevelError(unknown("format", format, FORMATS))
    try:
        if len(data) > MAX_FILE_BYTES:
            raise ParseError(FILE_TOO_LARGE)
        text = decode(data, encoding)
        if not text.strip():
            raise ParseError("the file is empty")
        check_count(text.count("\n"), MAX_LINES, "lines")
        if format not in ("native", "slc"):
            refuse_endless_board(text)
        xml = None if encoding or isinstance(data, str) else data
        pack = _read(text, xml, name, format, legend or {})
        check_levels(len(pack.drafts))
        if not pack.drafts and pack.format != "native":
            raise ParseError(f"no level found in the {pack.format} format")
        return pack
    except ParseError as error:
        raise LevelError(error.message(name)) from None


def parse_legend(text: str) -> Legend:
    """Read `D=gate,S=plate`. A `+` stacks kinds in one cell, as in `!=goal+player`."""
    legend = {}
    start = 0
    while text[start:].strip():
        entry = _LEGEND_ENTRY.match(text, start)
        names = tuple(name.strip() for name in entry[2].split("+")) if entry else ()
        if entry is None or not all(names):
            raise InputError(
                f"--legend: {text[start : start + 40]!r} is not SYMBOL=KIND, as in D=gate,S=plate"
            )
        legend[entry[1].strip() or " "] = names
        start = entry.end()
    return legend


def _read(text: str, xml: bytes | None, name: str, format: str | None, legend: Legend) -> Pack:
    if format == "native" or (not format and native.recognises(text, bool(legend))):
        return native.read(text, name, legend)
    # These are imported on use, which shortens a launch.
    from game.formats import lookalikes
    from game.formats.grids import reader

    if boards := lookalikes.other_games_boards(text, legend):
        text, format = boards, format or "grid"  # Its symbols are its own.
    if format == "slc" or (not format and text.lstrip().startswith("<")):
        from game.formats.sokoban import slc

        if format or slc.recognises(text):
            return slc.read(text, name, legend, xml)
    pack = reader.read(text, name, legend, format)
    if pack.drafts or format:
        return pack
    if (language := lookalikes.language_of(text)) is not None:
        cause = f"this is {language} code, not TOML, and no grid is written out in it"
        raise ParseError(f"no level found: {cause}. A mod is passed with --mod")
    if native.resembles(text):
        return native.read(text, name, legend)
    raise ParseError(f"no level found; the formats are {', '.join(FORMATS)}")
