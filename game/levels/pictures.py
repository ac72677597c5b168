"""A warning about the picture files that a pack leaves behind when it is saved elsewhere."""

from collections.abc import Iterable
from os.path import isfile
from pathlib import Path

from game.formats.draft import Table, kinds_in, subtable
from game.formats.text import plain_line


def pictures_left_behind(tables: Iterable[Table], old: Path, new: Path) -> str:
    """A sentence on what to copy, if anything. `tables` are the pack's and its levels'."""
    looks = [subtable(kind, "Look") for table in tables for kind in kinds_in(table).values()]
    sheets = {look["sheet"] for look in looks if isinstance(look.get("sheet"), str)}
    # Unlike Path's, this isfile never raises.
    left = [s for s in sorted(sheets) if isfile(old / s) and not isfile(new / s)]  # noqa: PTH113
    if not left:
        return ""
    return plain_line(f"Pictures are not saved with a pack: copy {', '.join(left)} from {old}")
