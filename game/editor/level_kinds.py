"""The kinds and symbols of one level, read leniently so that a broken level can be mended."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from game.editor.page import Page, Rows, with_value
from game.formats.draft import Draft, Stack, Table, kinds_in, subtable, without_floor
from game.formats.reading import read_pack
from game.formats.symbols import spare_symbols
from game.formats.toml.scanning import Keys
from game.formats.toml.writing import dump_pack, one_or_list
from game.levels import digits
from game.levels.fields import FieldError, checked
from game.levels.kinds import Definition, KindScope, Source
from game.levels.pack import LoadedPack
from resources.catalogue import FLOOR, Template
from resources.errors import LevelError
from resources.rules import Rules


class KindError(LevelError):
    """An error in a kind's table, with the kind and the key at fault."""

    def __init__(self, kind: str, key: str, cause: str) -> None:
        super().__init__(f"{key}: {cause}" if key else cause)
        self.kind, self.key, self.cause = kind, key, cause


@dataclass(frozen=True)
class _KindSource(Source):
    """A `Source` that raises `KindError`. Its `name` is that of the kind."""

    def error(self, key: str, cause: str) -> LevelError:
        return KindError(self.name, key.removeprefix(f"kind.{self.name}").lstrip("."), cause)


def with_kinds(scope: KindScope, kinds: Mapping[str, Table], folder: Path | None) -> KindScope:
    """As `KindScope.with_kinds`, but raises `KindError`."""
    own = (Definition(name, table, _KindSource(name, folder)) for name, table in kinds.items())
    return scope.with_kinds(own)


def read_draft(head: Table, table: Table) -> Draft:
    """A level's table as the game would read it from a file. Its map may be left out."""
    defaults = {key: value for key, value in head.items() if key != "kind"}
    text = dump_pack({**defaults, "level": [{"map": "#", **table}]})
    return replace(read_pack(text, "", "native").drafts[0], line=0, key_lines={})


def rows_of(loaded_pack: LoadedPack, head: Table, table: Table) -> Rows:
    """A level's map, whatever else is wrong with its table. Empty if that too is unreadable."""
    valid = LevelKinds(loaded_pack, head, with_value(table, ("map",), None)).valid
    return read_draft(head, {**valid, "map": table.get("map", "")}).rows


def without_line(message: str) -> str:
    """A message about a nameless pack, less its line, which means nothing until it is saved."""
    return message.lstrip(":0123456789").strip()


class LevelKinds:
    """A level's kinds and symbols, without the invalid entries, which `errors` lists."""

    def __init__(self, loaded_pack: LoadedPack, head: Table, table: Table) -> None:
        self.loaded_pack, self.head, self.table = loaded_pack, head, table
        self.errors: dict[Keys, str] = {}  # What had to be left out, and why.
        self.valid = table  # The table without those.
        self._drop_malformed()
        self.scope = self._scope()
        self.draft = read_draft(head, self.valid)
        self._digit_names: dict[str, str] = {}
        self.counters: dict[str, Table] = {}  # The kinds that stand for digits, by name.
        self._name_digits()

    @cached_property
    def kinds(self) -> Mapping[str, Template]:
        """With a countdown crate for each number."""
        return with_kinds(self.scope, self.counters, self.loaded_pack.source.folder).kinds

    @cached_property
    def stacks(self) -> Mapping[str, Stack]:
        stacks = {symbol: without_floor(names) for symbol, names in self.scope.symbols.items()}
        for digit, name in self._digit_names.items():
            if digits.is_crate(digit, self.scope.symbols[digit]):
                stacks[digit] = (name,)
        return stacks

    def stack(self, symbol: str) -> Stack:
        """An unknown symbol stands for something that is no kind."""
        return self.stacks.get(symbol, (f"unknown symbol {symbol!r}",))

    def symbols_of(self, stack: Stack) -> list[str]:
        """Those that put these kinds in a cell, in any order."""
        return [symbol for symbol, names in self.stacks.items() if sorted(names) == sorted(stack)]

    def symbol_for(self, stack: Stack, page: Page) -> tuple[str, Page]:
        """The symbol for a stack, and the page with whatever its table needed for that."""
        if symbols := self.symbols_of(stack):
            return symbols[0], page
        names = stack or (FLOOR,)
        entry = one_or_list(names)
        legend = subtable(page.table, "legend")
        if symbols := [symbol for symbol in legend if legend[symbol] == entry and len(symbol) == 1]:
            return symbols[0], page
        symbol = self._spare_symbol(names[-1], page)
        additions: dict[Keys, object] = {("legend", symbol): entry}
        for name in stack:
            if name not in self.scope.kinds:
                additions["kind", name] = self.counters[name]
        for keys, value in additions.items():
            page = page.with_value(keys, value)
        return symbol, replace(page, given=page.given.union(additions))

    def _spare_symbol(self, name: str, page: Page) -> str:
        """The name's own initial if that is free, so that the map can be read as text."""
        taken = {*self.scope.symbols, *subtable(page.table, "legend"), *"".join(page.rows)}
        taken |= {str(kind.get("symbol")) for kind in kinds_in(page.table).values()}
        initial = name[0] if name[0].isascii() and name[0].isalpha() else ""
        liked = "_" if name == FLOOR else initial.upper() + initial.lower()
        return next((each for each in liked if each not in taken), next(spare_symbols(taken)))

    def _name_digits(self) -> None:
        """A digit cannot share its cell, so a numbered crate on a floor needs a kind."""
        written = {**self.loaded_pack.pack.kinds, **subtable(self.table, "kind")}
        for digit, kind in digits.kind_tables(self.scope).items():
            name = f"{kind['extends']}_{digit}"
            while (name in self.scope.kinds or name in written) and written.get(name) != kind:
                name += "_"
            self._digit_names[digit], self.counters[name] = name, kind

    def _drop(self, keys: Keys, cause: str) -> None:
        self.errors[keys] = cause
        self.valid = with_value(self.valid, keys, None)

    def _drop_malformed(self) -> None:
        for key, value in self.table.items():
            if key not in ("legend", "kind"):
                self._try((key,), {key: value})
            elif not isinstance(value, Mapping):
                self._drop((key,), f"{key} must be a table")
        for name, kind in subtable(self.table, "kind").items():
            if not isinstance(kind, Mapping):
                self._drop(("kind", name), f"kind.{name} must be a table")
        legend = subtable(self.table, "legend")
        if read_draft({}, {"legend": legend}).error:
            for symbol, names in legend.items():
                self._try(("legend", symbol), {"legend": {symbol: names}})

    def _try(self, keys: Keys, table: Table) -> None:
        draft = read_draft({}, table)
        try:
            checked(Rules, draft.settings, "setting")
        except FieldError as error:
            self._drop(keys, error.cause if error.key in error.cause else str(error))
        if draft.error:
            self._drop(keys, without_line(draft.error))

    def _scope(self) -> KindScope:
        loaded_pack, draft = self.loaded_pack, read_draft(self.head, self.valid)
        beneath = loaded_pack.scope_with(draft.pack_legend)
        while True:
            own = subtable(self.valid, "kind")
            try:
                scope = with_kinds(beneath, own, loaded_pack.source.folder)
                break
            except KindError as error:
                self._drop(("kind", error.kind), f"kind {error.kind}: {error}")
        for symbol, names in draft.legend.items():
            try:
                scope = scope.with_legend({symbol: names}, Source(""), own)
            except LevelError as error:
                self._drop(("legend", symbol), without_line(str(error)))
        return scope
