"""A TOML writer for whole packs, and for single keys and values."""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from game.formats.draft import Table

_BARE_KEY = re.compile(r"[A-Za-z0-9_-]+")
_ESCAPES = {'"': '\\"', "\\": "\\\\", "\n": "\\n", "\t": "\\t"}
_UNUSUAL = re.compile(r"[^ !#-\[\]-~]")


def dump_pack(pack: Table) -> str:
    """The text of a pack, mod or recording. Values of None are left out."""
    sections = [_pairs(pack, but=("kind", "level", "recording")), *_kinds(pack, "kind")]
    for level in pack.get("level", ()):
        sections += [f"[[level]]\n{_pairs(level, but=('kind',))}", *_kinds(level, "level.kind")]
    if "recording" in pack:
        sections.append(f"[recording]\n{_pairs(pack['recording'])}")
    return "\n".join(filter(None, sections))


def inline(value: Any) -> str:
    """A value as one line of TOML."""
    if isinstance(value, str):
        return f'"{_UNUSUAL.sub(_escaped, value)}"'
    if isinstance(value, Mapping):
        given = {key: each for key, each in value.items() if each is not None}
        pairs = [f"{dotted(key)} = {inline(each)}" for key, each in given.items()]
        return f"{{ {', '.join(pairs)} }}" if pairs else "{}"
    if isinstance(value, list | tuple | frozenset):
        items = sorted(value) if isinstance(value, frozenset) else value
        return f"[{', '.join(map(inline, items))}]"
    return str(value).lower() if isinstance(value, bool) else str(value)


def multiline(value: Any) -> str:
    """As `inline`, but text of several lines is written on several."""
    if not isinstance(value, str) or "\n" not in value:
        return inline(value)
    if "'''" not in value and value.replace("\n", "").isprintable():
        return f"'''\n{value}'''"
    return '"""\n' + "\n".join(inline(line)[1:-1] for line in value.split("\n")) + '"""'


def dotted(*keys: str) -> str:
    return ".".join(key if _BARE_KEY.fullmatch(key) else inline(key) for key in keys)


def one_or_list(values: Sequence[str]) -> str | list[str]:
    """For a key that takes a list, where a single item needs no brackets."""
    return values[0] if len(values) == 1 else list(values)


def typed_value(*spellings: str) -> Any:
    """The value of the first spelling that is TOML. If none is, the first stays text."""
    for spelling in spellings:
        with suppress(ValueError, RecursionError):
            return tomllib.loads(f"value = {spelling}")["value"]
    return spellings[0]


def _kinds(table: Table, prefix: str) -> Iterator[str]:
    for name, kind in table.get("kind", {}).items():
        yield f"[{prefix}.{dotted(name)}]\n{_pairs(kind)}"


def _pairs(table: Table, but: tuple[str, ...] = ()) -> str:
    return "".join(
        f"{dotted(key)} = {multiline(value) if key in ('map', 'notes') else inline(value)}\n"
        for key, value in table.items()
        if key not in but and value is not None
    )


def _escaped(found: re.Match[str]) -> str:
    character = found[0].encode(errors="replace").decode()  # TOML cannot hold a lone surrogate.
    written = character if character.isprintable() else f"\\U{ord(character):08X}"
    return _ESCAPES.get(character, written)
