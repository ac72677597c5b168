"""The document's immutable state. Undo only has to keep the old values."""

from dataclasses import dataclass, field, replace
from typing import Any

from game.formats.draft import Table, subtable
from game.formats.toml.scanning import Keys
from game.formats.toml.writing import inline

Rows = tuple[str, ...]


@dataclass(frozen=True)
class Page:
    """One level of the document."""

    table: Table  # Its `[[level]]` table as written, without the map.
    rows: Rows  # Of symbols, all as long as each other.
    origin: int | None = None  # Which level of the opened file it grew from.
    # The legend entries and kinds that the editor made up. Only those still in use are saved.
    given: frozenset[Keys] = field(default=frozenset(), compare=False)
    unread: str = ""  # Why the file's map could not be read. One blank cell stands in for it.

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def title(self) -> str:
        return str(self.table.get("title", ""))

    def with_value(self, keys: Keys, value: Any) -> "Page":
        return replace(self, table=with_value(self.table, keys, value))


@dataclass(frozen=True)
class PackContents:
    """One version of the whole document."""

    head: Table  # All but its levels.
    pages: tuple[Page, ...]
    index: int = field(default=0, compare=False)  # The level being edited.

    @property
    def page(self) -> Page:
        return self.pages[self.index]

    def is_same_as(self, other: "PackContents") -> bool:
        """Stricter than `==`, to which a mistaken `wrap = 1` and `wrap = true` are equal."""
        return self == other and all(
            mine is theirs or inline(mine) == inline(theirs)
            for mine, theirs in zip(self.tables(), other.tables(), strict=True)
        )

    def tables(self) -> list[Table]:
        """The pack's own, then each level's."""
        return [self.head, *(page.table for page in self.pages)]


def with_value(table: Table, keys: Keys, value: Any) -> Table:
    """A copy with a value set. None removes it, and a `legend` or `kind` that this leaves empty."""
    key, *deeper = keys
    if deeper:
        value = with_value(subtable(table, key), tuple(deeper), value)
        if not value and key in ("legend", "kind"):
            value = None
    if value is None:
        return {other: table[other] for other in table if other != key}
    return {**table, key: value}
