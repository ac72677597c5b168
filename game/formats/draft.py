"""The readers' output: a file as plain data, before any kind or setting is looked up."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

Table = Mapping[str, Any]
Stack = tuple[str, ...]  # The names of the kinds in one cell, from the bottom up.
Legend = Mapping[str, Stack]


@dataclass(frozen=True)
class Draft:
    """One level as written, with its pack's default settings and legend folded in."""

    title: str
    rows: tuple[str, ...]  # May be ragged: the rest of a short row is floor.
    legend: Legend = field(default_factory=dict)  # Symbol to kind names. "floor" is a name.
    pack_legend: Legend = field(default_factory=dict)  # Loses to the level's own kinds.
    settings: Table = field(default_factory=dict)  # `pace`, `strength`, `par`, ...; unchecked.
    kinds: Mapping[str, Table] = field(default_factory=dict)  # The level's own; unchecked.
    author: str = ""
    notes: str = ""
    solutions: tuple[str, ...] = ()  # Move text, run lengths not expanded.
    recording: Table | None = None  # A real-time level's stored win; unchecked.
    file: str = ""  # For messages, where a pack is joined from several files.
    line: int = 0  # The file's line that holds the first row, or 0 if unknown.
    key_lines: Mapping[str, int] = field(default_factory=dict)  # The line of each setting.
    error: str | None = None  # Why the reader gave up on this level alone: "FILE:LINE: cause".
    unknown: tuple[str, ...] = ()  # The symbols that no legend explains, the commonest first.
    warnings: tuple[str, ...] = ()  # What the reader doubts, in the form of `error`.
    saved_games: tuple[str, ...] = ()  # Those `solutions` that claim no win, with any `*` mark.
    move_titles: tuple[str, ...] = ()  # For each of `solutions`, its line in `notes` or "".


@dataclass(frozen=True)
class Pack:
    """One file as written. A mod is a pack with kinds and no levels."""

    format: str
    drafts: tuple[Draft, ...]
    title: str = ""
    author: str = ""
    kinds: Mapping[str, Table] = field(default_factory=dict)
    requires: tuple[str, ...] = ()
    recording: Table | None = None  # The `[recording]` table of a saved game; unchecked.
    key_lines: Mapping[str, int] = field(default_factory=dict)  # As in "kind.cart.Mass".
    settings: Table = field(default_factory=dict)  # Its levels' defaults; unchecked.
    notes: str = ""


def unclaimed_games(draft: Draft) -> dict[str, str]:
    """Those of a level's move lists that claim no win, each to its text with any `*`."""
    saved = [(moves.replace("*", ""), moves) for moves in draft.saved_games]
    claimed = Counter(draft.solutions) - Counter(bare for bare, _ in saved)
    return {bare: moves for bare, moves in saved if bare not in claimed}


def subtable(table: Table, key: str) -> Table:
    """The table under a key, or an empty one if there is none or it is something else."""
    inner = table.get(key)
    return inner if isinstance(inner, Mapping) else {}


def kinds_in(table: Table) -> dict[str, Table]:
    """A pack's or a level's `[kind.NAME]` tables. One that is not a table counts as empty."""
    kinds = subtable(table, "kind")
    return {name: subtable(kinds, name) for name in kinds}


def words_in(value: object, keys: bool = True) -> Iterator[str]:
    """Every text and, with `keys`, every key, at any depth: all the names that a table uses."""
    if isinstance(value, Mapping):
        value = list(value.items() if keys else value.values())
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | tuple):
        for each in value:
            yield from words_in(each, keys)


def without_floor(stack: Stack) -> Stack:
    return tuple(name for name in stack if name != "floor")
