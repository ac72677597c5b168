"""A reader for our own TOML: level packs, mods and recordings."""

import re
from dataclasses import replace
from difflib import get_close_matches
from typing import Any, NamedTuple

from game.formats import margins
from game.formats.draft import Draft, Legend, Pack, Table
from game.formats.errors import ParseError
from game.formats.limits import LEVEL_TOO_LARGE, MAX_SIDE, check_count, check_levels, fits
from game.formats.text import plain, plain_line
from game.formats.toml import parsing
from game.formats.toml.parsing import KeyLines
from resources.errors import unknown

FORMAT_VERSION = 1
RECORDING_HEADER = "# Chompoban recording"

_MAX_KINDS = 50_000
_MAX_SHARED = 5_000_000  # Each level may get a copy of what its pack defines.
PACK_KEYS = ("format", "title", "author", "notes", "requires", "legend", "kind", "level")
LEVEL_KEYS = ("title", "author", "notes", "legend", "kind", "map", "solution", "recording")
_SURE_SIGNS = re.compile(
    r"""^[ \t]*+(?:\[\[[ \t]*+(?i:levels?)[ \t]*+\]\]"""
    r"""|\[[ \t]*+(?:[Kk]inds?\.|recording\]|level\])"""
    r"""|format[ \t]*+=[ \t]*+\d"""
    r"""|level[ \t]*+=[ \t]*+\[(?:\s++|#[^\n]*+){0,999}+\{\s*+(?:[\w.]++\s*+=|\}))""",
    re.MULTILINE,
)
_LONE_MAP = re.compile(r"^[ \t]*+map[ \t]*+=[ \t]*+'{3}", re.MULTILINE)
_PROGRAM = re.compile(r"\$|^(?:import|from|def) ", re.MULTILINE)
_FAINT_SIGNS = re.compile(
    r"^[ \t]*+(?:(?:format|title|author|requires|legend|kind|level|map)[ \t]*+(?:=|\.\w)|\[kind\])",
    re.MULTILINE,
)
_FORMAT_LINE = re.compile(r"^[ \t]*+format[ \t]*+=[ \t]*+(\d{1,9})\b", re.MULTILINE)
_MAP_OPENING = re.compile(r"""([ \t]*)\S+[ \t]*=[ \t]*(?:'''|\"\"\")([ \t]*)""")


def recognises(text: str, has_legend: bool) -> bool:
    # Looking for a word is far quicker than trying the pattern at every place.
    words = ("level", "[[", "kind", "[Kind", "recording", "format")
    has_word = any(word in text for word in words)
    # A map with no [[level]] is a slip, unless it is a Python program's, in symbols of its own.
    is_lone = "map" in text and _LONE_MAP.search(text) and not (has_legend or _PROGRAM.search(text))
    return _is_recording(text) or bool(is_lone or (has_word and _SURE_SIGNS.search(text)))


def resembles(text: str) -> bool:
    """Whether the text has a key of ours, as other people's notes and programs also may."""
    return _FAINT_SIGNS.search(text) is not None


def read(text: str, name: str, extra: Legend) -> Pack:
    check_levels(text.count("\n[[level]]"))
    document, lines, level_lines = _parse(text)
    top = _Section(document, lines)
    for key in ("map", "solution"):
        if key in document:
            raise top.error(key, "belongs to a level: put [[level]] above it")
    settings = top.others((*PACK_KEYS, "recording"))
    for key, value in settings.items():
        is_table = isinstance(value, dict) or (isinstance(value, list) and dict in map(type, value))
        if is_table and key != "corners":
            raise ParseError(unknown("table", key, ("level", "kind", "legend")), lines.get(key, 0))
    tables = document.get("level", [])
    if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
        raise top.error("level", "must be written [[level]], with two brackets")
    defaults = Draft(
        title="",
        rows=(),
        author=plain_line(top.text("author")),
        pack_legend={**top.legend(), **extra},
        settings=settings,
        key_lines={key: lines[key] for key in (*settings, "legend") if key in lines},
    )
    check_levels(len(tables))
    shared = len(top.kinds()) + len(defaults.pack_legend) + len(settings)
    check_count(shared * len(tables), _MAX_SHARED, "pack-wide entries times levels")
    own = (table["kind"] for table in tables if isinstance(table.get("kind"), dict))
    check_count(len(top.kinds()) + sum(map(len, own)), _MAX_KINDS, "kinds")
    if len(level_lines) != len(tables):  # Levels written inline share one line.
        level_lines = [{"": lines.get("level", 0)}] * len(tables)
    source = text.split("\n")
    return Pack(
        format="native",
        drafts=tuple(
            _draft(_Section(table, key_lines), defaults, source, name)
            for table, key_lines in zip(tables, level_lines, strict=True)
        ),
        title=plain_line(top.text("title")),
        author=defaults.author,
        notes=top.notes(),
        kinds=top.kinds(),
        requires=top.texts("requires"),
        recording=top.table("recording") if "recording" in document else None,
        key_lines=lines,
        settings=settings,
    )


class _Section(NamedTuple):
    """Typed access to a TOML table. A value of the wrong type raises with its line."""

    values: Table
    lines: KeyLines

    def line(self, key: str) -> int:
        return self.lines.get(key) or self.lines.get(key.split(".")[0]) or self.lines.get("", 0)

    def error(self, key: str, cause: str) -> ParseError:
        return ParseError(f"{plain_line(key[:80])} {cause}", self.line(key))

    def text(self, key: str) -> str:
        value = self.values.get(key, "")
        if key == "title" and type(value) is int:
            return str(value)
        if not isinstance(value, str):
            raise self.error(key, "must be text in quotes")
        return value

    def notes(self) -> str:
        return "\n".join(map(str.strip, plain(self.text("notes")).split("\n"))).strip()

    def texts(self, key: str) -> tuple[str, ...]:
        return self._texts(key, self.values.get(key, []))

    def table(self, key: str) -> Table:
        value = self.values.get(key, {})
        if not isinstance(value, dict):
            raise self.error(key, "must be a table")
        return value

    def kinds(self) -> dict[str, Table]:
        kinds = dict(self.table("kind"))
        for name, kind in kinds.items():
            if not isinstance(kind, dict):
                raise self.error(f"kind.{name}", "must be a table, as in [kind.cart]")
        return kinds

    def legend(self) -> Legend:
        legend = {}
        for symbol, names in self.table("legend").items():
            if len(symbol) != 1 or not symbol.isprintable():
                raise self.error("legend", f"has {symbol[:20]!r}, but a symbol is one character")
            legend[symbol] = self._texts(f"legend.{symbol}", names) or ("floor",)
        return legend

    def others(self, known: tuple[str, ...]) -> dict[str, Any]:
        others = {key: value for key, value in self.values.items() if key not in known}
        if isinstance(others.get("hint"), str):
            others["hint"] = plain_line(others["hint"])
        return others

    def _texts(self, key: str, value: object) -> tuple[str, ...]:
        values: list[Any] = value if isinstance(value, list) else [value]
        if not all(isinstance(item, str) for item in values):
            raise self.error(key, "must be text in quotes, or a list of such")
        return tuple(values)


def _is_recording(text: str) -> bool:
    """One that is cut off within its header counts, once a letter tells it from a wall."""
    start = text.lstrip()[: len(RECORDING_HEADER)]
    return len(start) > len("# ") and RECORDING_HEADER.startswith(start)


def _parse(text: str) -> tuple[dict[str, Any], KeyLines, list[KeyLines]]:
    try:
        document, lines, level_lines = parsing.parse(text)
    except ParseError as error:
        if "format" in text and (declared := _FORMAT_LINE.search(text)):
            _check_version(int(declared[1]), text.count("\n", 0, declared.start()) + 1)
        if _is_recording(text):
            cause = f"the recording is cut off or damaged: {error.cause}"
            raise ParseError(cause, error.line) from None
        raise
    _check_version(document.get("format", FORMAT_VERSION), lines.get("format", 0))
    game = document.get("recording", {})
    if _is_recording(text) and isinstance(game, dict) and "ending" not in game:
        last_line = text.rstrip().count("\n") + 1
        raise ParseError("the recording is cut off: it has no ending", last_line)
    return document, lines, level_lines


def _check_version(version: object, line: int) -> None:
    if type(version) is not int or version < 1:
        raise ParseError(f"format must be a whole number, as in format = {FORMAT_VERSION}", line)
    if version > FORMAT_VERSION:
        raise ParseError(
            f"this file has format {version}, from a newer Chompoban; this one reads "
            f"format {FORMAT_VERSION}, so update it to open the file",
            line,
        )


def _draft(level: _Section, defaults: Draft, source: list[str], name: str) -> Draft:
    draft = replace(defaults, line=level.line(""), key_lines={**defaults.key_lines, **level.lines})
    try:
        draft = replace(draft, title=plain_line(level.text("title")))
        legend = level.legend()
        settings = {**defaults.settings, **level.others(LEVEL_KEYS)}
        symbols = {"#": ("wall",), **defaults.pack_legend, **legend}
        walls = {symbol for symbol, names in symbols.items() if "wall" in names}
        rows, line = _rows(level, walls, settings.get("wrap") is True, source)
        return replace(
            draft,
            rows=tuple(rows),
            line=line,
            legend=legend,
            settings=settings,
            kinds=level.kinds(),
            author=plain_line(level.text("author")) or defaults.author,
            notes=level.notes(),
            solutions=tuple(moves for moves in level.texts("solution") if moves.strip()),
            recording=level.table("recording") if "recording" in level.values else None,
        )
    except ParseError as error:
        return replace(draft, error=error.message(name))


def _rows(level: _Section, walls: set[str], wrap: bool, source: list[str]) -> tuple[list[str], int]:
    """The map's rows and the line of the first."""
    line = level.line("map")
    if "map" not in level.values:
        for key in level.values:
            if get_close_matches(key[:80].lower(), ["map"]):
                raise ParseError(unknown("key", key, ["map"]), level.line(key))
        raise ParseError("the level has no map", line)
    rows = level.text("map").replace("\r\n", "\n").split("\n", 4 * MAX_SIDE)
    if "\n" in rows[-1]:
        raise ParseError(LEVEL_TOO_LARGE, line)
    opening = _MAP_OPENING.fullmatch(source[line - 1]) if "map" in level.lines else None
    if opening or len(rows) > 1:
        rows = _unframed(rows, *(opening.groups() if opening else ("", "")))
        rows, dropped = margins.trimmed(margins.without_tabs(rows, walls), walls, wrap)
        line += dropped + bool(opening)
    if not any(rows):
        raise ParseError("the map is empty", level.line("map"))
    if not fits(rows):
        raise ParseError(LEVEL_TOO_LARGE, line)
    return rows, line


def _unframed(rows: list[str], indent: str, trailing: str) -> list[str]:
    """Take from each row the blank space that the lines of the map's quotes have too."""
    if trailing:
        rows = rows[1:]
    if rows and not rows[-1].strip(" \t"):
        *rows, indent = rows
    width = min(len(indent), len(margins.indentation(rows)))
    return [row.removesuffix(trailing)[width:] for row in rows]
