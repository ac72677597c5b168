"""A kind's effects of one class, whether they are written as a table, as a list or inherited."""

from collections.abc import Mapping
from typing import Any

from components import Effect
from game.editor.composing import Composition
from game.editor.page import with_value
from game.formats.draft import Table
from game.levels.fields import FieldError, check_references, checked, defaults, off_default
from resources.catalogue import FLOOR, values_of


class EffectList:
    """One component of a kind being composed. Any but an effect is a list of exactly one."""

    def __init__(self, kind: Composition, name: str) -> None:
        self._kind, self.name = kind, name
        self.component = kind.document.level_kinds.scope.components[name]
        self.is_effect = issubclass(self.component, Effect)

    def __len__(self) -> int:
        return len(self._spelt_out())

    def own(self, index: int) -> Table:
        """The fields that the kind itself sets."""
        return self._table() if self._builds_on_inherited(index) else self._spelt_out()[index]

    def usual(self, index: int) -> Mapping[str, Any]:
        """What the other fields are."""
        if self._builds_on_inherited(index):
            return self._kind.inherited_values(self.name)
        return defaults(self.component)

    def set(self, index: int, key: str, value: Any) -> None:
        if self._builds_on_inherited(index):
            self._kind.set(self.name, key, value=value)
        else:
            tables = self._spelt_out()
            tables[index] = with_value(tables[index], (key,), value)
            self._kind.set(self.name, value=tables)

    def add(self) -> None:
        self._kind.set(self.name, value=[*self._spelt_out(), {}])

    def remove(self, index: int) -> None:
        tables = self._spelt_out()
        del tables[index]
        if not tables:
            self._kind.remove(self.name)
        elif len(tables) == 1 and not self._kind.inherits(self.name):
            self._kind.set(self.name, value=tables[0])
        else:  # Even a list of one replaces what is inherited, which a table would not.
            self._kind.set(self.name, value=tables)

    def first_at_fault(self) -> int:
        scope = self._kind.document.level_kinds.scope
        kinds = {FLOOR, self._kind.name, *scope.kinds}
        for index, table in enumerate(self._spelt_out()):
            try:
                values = checked(self.component, table)
                check_references(self.component, values, scope.components, kinds)
            except FieldError:
                return index
        return 0

    def _builds_on_inherited(self, index: int) -> bool:
        return index == 0 and not self._listed(self._kind.table.get(self.name))

    def _table(self) -> Table:
        written = self._kind.table.get(self.name)
        return written if isinstance(written, Mapping) else {}

    def _listed(self, written: object) -> list[Table]:
        is_list = self.is_effect and isinstance(written, list | tuple)
        items: Any = written if is_list else ()
        tables = (
            off_default(type(each), values_of(each)) if isinstance(each, Effect) else each
            for each in items
        )
        return [each for each in tables if isinstance(each, Mapping)]

    def _spelt_out(self) -> list[Table]:
        """A list that means the same with nothing inherited."""
        if tables := self._listed(self._kind.table.get(self.name)):
            return tables
        inherited = off_default(self.component, self._kind.inherited_values(self.name))
        first = {**inherited, **self._table()}
        further = self._listed(first.pop("also", ())) if self.is_effect else []
        return [first, *further]
