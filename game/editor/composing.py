"""Create, change and delete a kind by composing a parent and components."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from game.editor.document import Document
from game.editor.level_kinds import KindError, with_kinds
from game.editor.page import with_value
from game.editor.usage import names_on_board
from game.formats.draft import Table, kinds_in, subtable, words_in
from game.levels.fields import defaults
from game.levels.lint import kind_warnings
from resources.catalogue import FLOOR, Template, requirements
from resources.errors import InputError

_STAND_IN = "new kind"


def own_kinds(document: Document) -> dict[str, bool]:
    """The kinds written in this file that the level can use, and whether each is the pack's."""
    page = document.page
    of_level = [name for name in subtable(page.table, "kind") if ("kind", name) not in page.given]
    return dict.fromkeys(document.loaded_pack.pack.kinds, True) | dict.fromkeys(of_level, False)


class Composition:
    """A kind being edited. Nothing reaches the document before `apply`."""

    def __init__(self, document: Document, name: str = "", parent: str = "") -> None:
        self.document, self.name = document, name
        self.is_new = not name
        self.for_pack = own_kinds(document).get(name or parent, True)
        self.table: Table = self._siblings().get(name, {})
        if self.is_new and parent in document.level_kinds.kinds:
            self.table = document.level_kinds.counters.get(parent, {"extends": parent})
        self._start = self.name, self.table

    @property
    def is_modified(self) -> bool:
        return (self.name, self.table) != self._start

    @property
    def parent(self) -> str:
        return str(self.table.get("extends", ""))

    def set(self, *keys: str, value: Any) -> None:
        """None goes back to what is inherited. A field is set in every one of a list."""
        if len(keys) > 1 and isinstance(effects := self.table.get(keys[0]), list):
            tables = (each for each in effects if isinstance(each, Mapping))
            value, keys = [with_value(each, keys[1:], value) for each in tables], keys[:1]
        self.table = with_value(self.table, keys, value)
        if len(keys) > 1 and not self.table[keys[0]] and keys[0] in self._inherited():
            self.table = with_value(self.table, keys[:1], None)

    def components(self) -> dict[str, type]:
        """Those that the kind lists or inherits, without the ones that they bring along."""
        known = self.document.level_kinds.scope.components
        names = [name for name in self._inherited() if name not in self._removed()]
        return {name: known[name] for name in (*names, *self.table) if name in known}

    def available(self) -> dict[str, type]:
        taken = {*self.components(), "Look"}
        known = self.document.level_kinds.scope.components
        return {name: component for name, component in known.items() if name not in taken}

    def inherits(self, name: str) -> bool:
        return name in self._inherited()

    def inherited_values(self, name: str) -> Mapping[str, Any]:
        """What a component's fields are unless this kind says otherwise."""
        own = defaults(self.document.level_kinds.scope.components[name])
        return own if name in self._removed() else {**own, **self._inherited().get(name, {})}

    def add(self, name: str) -> None:
        self.set("remove", value=[each for each in self._removed() if each != name] or None)
        if name not in self._inherited():
            self.set(name, value={})

    def remove(self, name: str) -> None:
        for other, component in self.components().items():
            if name in (needed.__name__ for needed in requirements(component)):
                raise InputError(f"{other} needs {name}: remove that first")
        self.set(name, value=None)
        if name in self._inherited() and name not in self._removed():
            self.set("remove", value=[*self._removed(), name])

    def preview(self) -> Template:
        """The kind, flattened, or a `KindError`. It need not have a name yet."""
        name = self.name if self.name and not self.name_error() else _STAND_IN
        loaded_pack, level_kinds = self.document.loaded_pack, self.document.level_kinds
        if self.for_pack:
            beneath, siblings = loaded_pack.modded, loaded_pack.pack.kinds
        else:
            beneath, siblings = loaded_pack.scope, subtable(level_kinds.valid, "kind")
        try:
            scope = with_kinds(beneath, {**siblings, name: self.table}, self.document.folder)
        except KindError as error:
            if error.kind != name:
                raise KindError(name, "", f"this would break {error.kind}: {error}") from None
            of_level = level_kinds.scope.kinds.keys() - loaded_pack.scope.kinds.keys()
            if self.for_pack and self.parent in of_level:
                cause = f"{self.parent} belongs to this level, so this kind must too"
                raise KindError(name, "extends", cause) from None
            raise
        for component, values in scope.kinds[name].components.items():
            try:
                component(**values)
            except Exception as error:  # A mod's component may check its fields for itself.
                raise KindError(name, component.__name__, str(error)) from None
        return scope.kinds[name]

    def warnings(self, kind: Template) -> list[tuple[str, str]]:
        """The parts of a preview that could never act, among this board's and this file's kinds."""
        document, known = self.document, self.document.level_kinds.scope.kinds
        company = {*names_on_board(document, document.page), *own_kinds(document)} & known.keys()
        has_code = bool(document.loaded_pack.catalogue().mod_files)
        return kind_warnings(kind, known, sorted(company), has_code)

    def name_error(self) -> str:
        if not self.is_new:
            return ""
        if not self.name:
            return "Give it a name"
        if not self.name.replace("-", "_").isidentifier():
            return "Begin with a letter, and use only letters, digits, _ and -"
        taken = {FLOOR, *self.document.level_kinds.kinds, *own_kinds(self.document)}
        return f"There is a kind called {self.name} already" if self.name in taken else ""

    def apply(self) -> None:
        if error := self.name_error():
            raise InputError(error)
        self.preview()
        store = self.document.set_for_pack if self.for_pack else self.document.set
        store(("kind", self.name), self.table)

    def delete(self) -> None:
        """Along with its legend entries, unless something still uses it."""
        document, name, keys = self.document, self.name, ("kind", self.name)
        contents = document.contents
        if name in words_in([table for other, table in self._siblings().items() if other != name]):
            raise InputError(f"Another kind is built on {name}")
        pages = list(contents.pages)
        for index in range(len(pages)) if self.for_pack else [contents.index]:
            page = pages[index] if self.for_pack else pages[index].with_value(keys, None)
            built_on = words_in(list(subtable(page.table, "kind").values()))
            if name in names_on_board(document, pages[index]) or name in built_on:
                raise InputError(f"Level {index + 1} still uses {name}")
            for symbol, names in subtable(page.table, "legend").items():
                if name in words_in(names):
                    page = page.with_value(("legend", symbol), None)
            pages[index] = page
        head = with_value(contents.head, keys, None) if self.for_pack else contents.head
        document.change(replace(contents, head=head, pages=tuple(pages)))

    def _siblings(self) -> Table:
        return kinds_in(self.document.contents.head if self.for_pack else self.document.page.table)

    def _removed(self) -> list[str]:
        removed = self.table.get("remove")
        return list(removed) if isinstance(removed, list) else []

    def _inherited(self) -> Mapping[str, Mapping[str, Any]]:
        loaded_pack, scope = self.document.loaded_pack, self.document.level_kinds.scope
        if self.parent == self.name:  # It builds on the kind that it replaces.
            scope = loaded_pack.modded if self.for_pack else loaded_pack.scope
        return {part.__name__: values for part, values in scope.listed.get(self.parent, {}).items()}
