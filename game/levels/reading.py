"""Read a level file of any format into plain data."""

import os
import re
from collections.abc import Callable
from pathlib import Path

from game.levels import berkeley, canvas, native, olc, slc, sokoban
from game.levels.draft import Draft, Legend, Pack
from game.levels.faults import Fault
from game.levels.imported import refuse_endless_board
from game.levels.limits import FILE_TOO_LARGE, MAX_FILE_BYTES
from game.levels.text import decode, plain_line
from resources.errors import InputError, LevelError, unknown

_READERS: dict[str, Callable[[str, str, Legend], Pack]] = {
    "native": native.read,
    "sokoban": sokoban.read,
    "slc": slc.read,
    "berkeley": berkeley.read,
    "canvas": canvas.read,
    "olc": olc.read,
}
FORMATS = tuple(_READERS)

_USUAL_BYTES = 2**18  # `read` sets aside as much memory as it is asked for.
_LEGEND_ENTRY = re.compile(r"(.[^=,]*)=([^=,]+)(?:,|$)")


def read_file(
    path: str | os.PathLike[str], format: str | None = None, legend: Legend | None = None
) -> Pack:
    """Read the file at `path`. See `read_pack`."""
    name = plain_line(str(path))
    try:
        with Path(path).open("rb") as file:
            data = file.read(_USUAL_BYTES)
            if len(data) == _USUAL_BYTES:
                data += file.read(MAX_FILE_BYTES + 1 - _USUAL_BYTES)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or str(error)
        raise LevelError(f"{name}: cannot read the file: {cause.lower()}") from None
    return read_pack(data, name, format, legend)


def read_pack(
    data: bytes | str, name: str, format: str | None = None, legend: Legend | None = None
) -> Pack:
    """Read a file's contents. `name` is for messages, and `legend` adds symbols.

    A fault of the whole file raises LevelError; one of a single level is its draft's `error`.
    """
    if format is not None and format not in _READERS:
        raise LevelError(unknown("format", format, FORMATS))
    try:
        if len(data) > MAX_FILE_BYTES:
            raise Fault(FILE_TOO_LARGE)
        text = decode(data)
        if not text.strip():
            raise Fault("the file is empty")
        if format in (None, "sokoban", "berkeley", "olc"):
            refuse_endless_board(text)
        pack = (_READERS[format] if format else _read_by_content)(text, name, legend or {})
        if not pack.drafts and pack.format != "native":
            raise Fault(f"no level found in the {pack.format} format")
        return pack
    except Fault as fault:
        raise fault.error(name) from None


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


def _read_by_content(text: str, name: str, legend: Legend) -> Pack:
    if slc.recognises(text):
        return slc.read(text, name, legend)
    if native.recognises(text):
        return native.read(text, name, legend)
    as_sokoban = sokoban.read(text, name, legend)
    if any(_is_playable(draft) and _count(draft, "crate") for draft in as_sokoban.drafts):
        return as_sokoban
    for read in () if as_sokoban.drafts else (canvas.read, berkeley.read):
        if (pack := read(text, name, legend)).drafts:
            return pack
    as_olc = olc.read(text, name, legend)
    if as_sokoban.drafts and as_olc.drafts:
        return _likelier(as_sokoban, as_olc)
    if as_sokoban.drafts or as_olc.drafts:
        return as_sokoban if as_sokoban.drafts else as_olc
    if native.resembles(text):
        return native.read(text, name, legend)
    raise Fault(f"no level found; the formats are {', '.join(FORMATS)}")


def _likelier(*packs: Pack) -> Pack:
    """Sokoban text and a bare olc board share most symbols, but seldom both make sense."""
    first, second = (max(map(_sense, pack.drafts)) for pack in packs)
    if first != second:
        return packs[first < second]
    if not any(draft.rows for pack in packs for draft in pack.drafts):
        return packs[0]  # Too large either way.
    one, other = (pack.format for pack in packs)
    raise Fault(
        f"this could be either the {one} or the {other} format: "
        f"choose with --format {one} or --format {other}"
    )


def _sense(draft: Draft) -> tuple[bool, bool, bool]:
    has_one_player = _count(draft, "player") == 1
    return _is_playable(draft), has_one_player, not has_one_player and not draft.error


def _is_playable(draft: Draft) -> bool:
    return not draft.error and _count(draft, "player") == 1


def _count(draft: Draft, kind: str) -> int:
    cells = "".join(draft.rows)
    return sum(cells.count(symbol) for symbol, names in draft.legend.items() if kind in names)
