"""Kind inheritance: `[kind.NAME]` tables flattened in nested scopes, from built-ins to a level."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from components import Effect, Gate, Triggered
from game.formats.draft import Legend, Table
from game.formats.text import plain_line
from game.levels.fields import FieldError, check_references, checked, defaults, titled
from resources.catalogue import FLOOR, Template, field_names, is_triggered, requirements, set_aside
from resources.errors import LevelError, unknown
from resources.files import DATA

_KIND_KEYS = ("extends", "symbol", "remove", "description")
Parts = dict[type, dict[str, Any]]


@dataclass(frozen=True)
class Source:
    """Where tables were written, for messages and for finding their pictures."""

    name: str
    folder: Path | None = None
    lines: Mapping[str, int] = field(default_factory=dict)

    def error(self, key: str, cause: str) -> LevelError:
        known = key
        while known and known not in self.lines:
            known = known.rpartition(".")[0]
        place = f"{self.name}:{self.lines[known]}" if self.lines.get(known) else self.name
        return LevelError(plain_line(f"{place}: {key}: {cause}" if key else f"{place}: {cause}"))


class Definition(NamedTuple):
    """One `[kind.NAME]` table, and where it was written."""

    name: str
    table: Table
    source: Source

    def error(self, key: str, cause: str) -> LevelError:
        return self.source.error(f"kind.{self.name}.{key}".rstrip("."), cause)

    def text(self, key: str) -> str:
        value = self.table.get(key, "")
        if not isinstance(value, str):
            raise self.error(key, "must be text in quotes")
        return value


@dataclass(frozen=True)
class KindScope:
    """The kinds and symbols visible in one scope: built-ins, mods, a pack or a level."""

    components: Mapping[str, type]  # Those that a kind may list.
    replacements: Mapping[str, type]  # All, by name.
    kinds: Mapping[str, Template] = field(default_factory=dict)
    symbols: Legend = field(default_factory=dict)
    listed: Mapping[str, Parts] = field(default_factory=dict)  # Without what `requires` added.

    def with_kinds(self, definitions: Iterable[Definition]) -> "KindScope":
        own: dict[str, Definition] = {}
        for definition in definitions:
            if (other := own.setdefault(definition.name, definition)) is not definition:
                raise definition.error("", f"{other.source.name} defines this kind too")
        return _Flattener(self, own).flatten() if own else self

    def with_legend(self, legend: Legend, source: Source, own_kinds: Iterable[str]) -> "KindScope":
        """Add a legend, which stands in the same scope as `own_kinds`."""
        for symbol, names in legend.items():
            for name in names:
                if name != FLOOR and name not in self.kinds:
                    raise source.error(f"legend.{symbol}", _unknown_kind(name, self.kinds))
        for name in own_kinds:
            symbol = self.kinds[name].symbol
            if legend.get(symbol, (name,)) != (name,):
                cause = f"the symbol {symbol!r} is claimed twice: also by kind {name!r}"
                raise source.error(f"legend.{symbol}", cause)
        return replace(self, symbols={**self.symbols, **legend}) if legend else self


class _Flattener:
    """Resolves one scope's definitions into templates, parents first."""

    def __init__(self, beneath: KindScope, own: Mapping[str, Definition]) -> None:
        self.beneath = beneath
        self.own = own
        self.kinds = dict(beneath.kinds)
        self.listed = dict(beneath.listed)
        self.set_aside = set_aside(beneath.replacements)
        self.done: set[str] = set()
        self.names = {FLOOR, *beneath.kinds, *own}

    def flatten(self) -> KindScope:
        claims: dict[str, str] = {}
        for name, definition in self.own.items():
            for each in reversed(self._lineage(name)):
                self._build(self.own[each])
                self.done.add(each)
            symbol = self.kinds[name].symbol
            if symbol and (other := claims.setdefault(symbol, name)) != name:
                place = self.own[other].source.name
                cause = f"the symbol {symbol!r} is claimed twice: also by kind {other!r} in {place}"
                raise definition.error("symbol", cause)
        self._check_tags()
        symbols = {**self.beneath.symbols, **{symbol: (name,) for symbol, name in claims.items()}}
        return replace(self.beneath, kinds=self.kinds, symbols=symbols, listed=self.listed)

    def _check_tags(self) -> None:
        """A kind's name in a selector, or a component's in lower case, would match nothing."""
        tags = self.beneath.components["Tags"]
        tagged = (parts[tags] for parts in self.listed.values() if tags in parts)
        given = {tag for values in tagged for tag in values["names"]}
        lower_case = {name.lower(): name for name in self.beneath.components}
        for name, definition in self.own.items():
            for component in self.listed[name]:
                written = definition.table.get(component.__name__, {})
                tables = [written] if isinstance(written, Mapping) else written
                for key in titled(component, "selector"):
                    for word in (word for table in tables for word in table.get(key, ())):
                        if word not in given and (word in self.kinds or word in lower_case):
                            cause = _not_a_tag(word, lower_case.get(word))
                            raise definition.error(f"{component.__name__}.{key}", cause)

    def _lineage(self, name: str) -> list[str]:
        """This kind and those of its ancestors that have yet to be built."""
        lineage: dict[str, None] = {}
        while name in self.own and name not in self.done:
            definition = self.own[name]
            lineage[name] = None
            parent = definition.text("extends")
            if parent == name and name in self.beneath.kinds:
                break  # It builds on the kind that it replaces.
            if parent in lineage:
                raise definition.error("extends", f"a cycle: {' -> '.join((*lineage, parent))}")
            name = parent
        return list(lineage)

    def _build(self, definition: Definition) -> None:
        name = definition.name
        if name == FLOOR or not name or not name.isprintable():
            raise definition.error("", f"{name!r} cannot be a kind's name")
        symbol = definition.text("symbol")
        if "symbol" in definition.table and not (len(symbol) == 1 and symbol.isprintable()):
            raise definition.error("symbol", f"a symbol is one character, not {symbol[:20]!r}")
        parent = definition.text("extends")
        if parent not in self.kinds and parent not in ("", FLOOR):
            raise definition.error("extends", _unknown_kind(parent, self.names - {name}))
        parts = dict(self.listed.get(parent, {}))
        removed = self._removed(definition)
        for component in removed:
            parts.pop(component, None)
        for key, values in definition.table.items():
            if key not in _KIND_KEYS:
                self._override(definition, parts, key, values)
        has_own_sheet = "sheet" in definition.table.get("Look", ())
        inherited = self.kinds.get(parent)
        folders = (definition.source.folder, *(inherited.folders if inherited else ()))
        self.listed[name] = parts
        self.kinds[name] = Template(
            name,
            self._with_required(definition, parts, removed),
            symbol,
            plain_line(definition.text("description")),
            definition.source.folder if has_own_sheet or not inherited else inherited.folder,
            tuple(dict.fromkeys(filter(None, folders))),
        )

    def _component(self, definition: Definition, key: str, name: str) -> type:
        if name in self.set_aside and definition.source.folder == DATA / "mods":
            return self.set_aside[name]  # Our own mods mean ours, whatever else has the name.
        if name not in self.beneath.components:
            valid = (*self.beneath.components, *(_KIND_KEYS if key == name else ()))
            raise definition.error(key, unknown("component", name, valid))
        return self.beneath.components[name]

    def _removed(self, definition: Definition) -> list[type]:
        names = definition.table.get("remove", [])
        if not isinstance(names, list | tuple) or not all(isinstance(each, str) for each in names):
            raise definition.error("remove", 'must be a list of components, as in ["Mass"]')
        return [self._component(definition, "remove", name) for name in names]

    def _override(self, definition: Definition, parts: Parts, name: str, values: Any) -> None:
        component = self._component(definition, name, name)
        is_list = isinstance(values, list | tuple) and issubclass(component, Effect)
        if is_list and values and isinstance(values[0], Mapping):
            parts.pop(component, None)  # A list replaces all that is inherited.
            values = {**values[0], "also": values[1:]}
        if not isinstance(values, Mapping):
            raise definition.error(name, f"must be a table of fields, as in {name} = {{}}")
        try:
            given = checked(component, values)
            check_references(component, given, self.beneath.components, self.names)
        except FieldError as error:
            raise definition.error(f"{name}.{error.key}", error.cause) from None
        if name == "Look" and "tile" in given:
            given.setdefault("sheet", "")  # Or an inherited picture would hide the tile.
        parts[component] = {**defaults(component), **parts.get(component, {}), **given}

    def _with_required(self, definition: Definition, parts: Parts, removed: list[type]) -> Parts:
        complete, waiting = dict(parts), list(parts)
        for component in waiting:
            name = component.__name__
            for key in field_names(component):
                if key not in complete[component]:
                    raise definition.error(name, f"needs a value for {key!r}")
            brought = list(requirements(component))
            if issubclass(component, Effect | Gate) and is_triggered(
                component(**complete[component])
            ):
                brought.append(Triggered)
            for wanted in brought:
                is_set_aside = self.set_aside.get(wanted.__name__) is wanted
                required = wanted if is_set_aside else self.beneath.replacements[wanted.__name__]
                if required not in complete:
                    if required in removed:
                        raise definition.error("remove", f"{name} needs {wanted.__name__}")
                    complete[required] = defaults(required)
                    waiting.append(required)
        return complete


def _unknown_kind(name: str, known: Iterable[str]) -> str:
    for mod in sorted((DATA / "mods").glob("*.toml")):
        if f"[kind.{name}]" in mod.read_text(encoding="utf-8"):
            advice = f'put requires = ["{mod.stem}"] at the top of the file'
            return f"unknown kind {name!r}, which a mod has: {advice}"
    return unknown("kind", name, known)


def _not_a_tag(word: str, component: str | None) -> str:
    if component:
        return f"no kind has the tag {word!r}; the component is {component!r}"
    return (
        f"{word!r} is a kind, but a selector lists components, such as 'Block', and tags: "
        f'give a kind Tags = {{ names = ["{word}"] }}'
    )
