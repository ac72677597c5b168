"""Read a level file of any format into plain data."""

import os
from pathlib import Path

from game.levels import native
from game.levels.draft import Legend, Pack
from game.levels.faults import Fault
from game.levels.limits import FILE_TOO_LARGE, MAX_FILE_BYTES
from game.levels.text import decode, plain_line
from resources.errors import LevelError

FORMATS = ("native", "sokoban", "slc", "berkeley", "canvas", "olc")


def read_file(
    path: str | os.PathLike[str], format: str | None = None, legend: Legend | None = None
) -> Pack:
    """Read the file at `path`. See `read_pack`."""
    name = plain_line(str(path))
    try:
        with Path(path).open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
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
    try:
        if len(data) > MAX_FILE_BYTES:
            raise Fault(FILE_TOO_LARGE)
        text = decode(data)
        if not text.strip():
            raise Fault("the file is empty")
        return native.read(text, name, legend or {})
    except Fault as fault:
        raise fault.error(name) from None
