"""A kind's own picture is a file beside its pack, so it does not follow the pack elsewhere."""

from collections.abc import Iterable, Iterator
from os.path import isfile
from pathlib import Path

from game.formats.draft import Table, subtable
from game.formats.text import plain_line


def pictures_left_behind(tables: Iterable[Table], old: Path, new: Path) -> str:
    """A sentence on what to copy, if anything. `tables` are the pack's and its levels'."""
    sheets = {sheet for table in tables for sheet in _sheets(subtable(table, "kind"))}
    # Unlike Path's, this isfile never raises.
    left = [s for s in sorted(sheets) if isfile(old / s) and not isfile(new / s)]  # noqa: PTH113
    if not left:
        return ""
    return plain_line(f"Pictures are not saved with a pack: copy {', '.join(left)} from {old}")


def _sheets(kinds: Table) -> Iterator[str]:
    for name in kinds:
        sheet = subtable(subtable(kinds, name), "Look").get("sheet")
        if isinstance(sheet, str):
            yield sheet
