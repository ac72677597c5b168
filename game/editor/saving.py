"""Save a document to its file, and detect conflicts with other programs."""

import os
import re
from copy import copy
from dataclasses import dataclass, replace
from hashlib import sha256
from itertools import count
from pathlib import Path

from game.editor.document import Document
from game.editor.level_kinds import rows_of
from game.editor.page import PackContents, Page, Rows, with_value
from game.editor.usage import missing_requirements
from game.formats.draft import Table, subtable, words_in
from game.formats.imported import FLOOR
from game.formats.limits import MAX_FILE_BYTES
from game.formats.paths import name_problem
from game.formats.reading import read_pack
from game.formats.toml.pack_text import Entry, PackText
from game.formats.toml.writing import one_or_list
from game.levels.bundle import is_zip
from game.levels.bundling import means_zip, zipped
from game.levels.export import exact_rows
from game.levels.pictures import left_behind
from game.saves.atomic import write_atomically
from resources.errors import InputError, LevelError
from resources.files import DATA, home


class Conflict(InputError):
    """Saving would replace something that the editor has not seen."""


class NeedsConverting(InputError):
    """Saving would alter bytes that the user did not edit."""


@dataclass(frozen=True)
class Whereabouts:
    """What a draft must remember of the file that it stands for."""

    path: str = ""
    original: str = ""
    digest: str = ""  # Of the file as the editor last saw it.
    index: int = 0
    is_converted: bool = False

    def has_changed_on_disk(self) -> bool:
        now = contents_of(Path(self.path)) if self.path else None
        return now is not None and _digest(now) != self.digest


def _digest(data: bytes | None) -> str:
    return "" if data is None else sha256(data).hexdigest()


def levels_folder() -> Path:
    return (home() / "levels").absolute()


def free_path(name: str, suffix: str = ".toml") -> Path:
    """A file in the user's levels folder that does not exist yet."""
    stem = re.sub(r"[^\w.-]+", "-", name).strip("-.")[:60].rstrip(".") or "untitled"
    stem = f"my-{stem}" if name_problem(stem) else stem
    paths = (levels_folder() / f"{stem}{f'-{n}' if n > 1 else ''}{suffix}" for n in count(1))
    return next(path for path in paths if not os.path.lexists(path))


def check_new_names(path: Path) -> None:
    """Refuse to create a file or a folder that Windows could not have."""
    for each in (path, *path.parents):
        # On Windows a device seems to exist, but is neither a file nor a folder.
        is_there = os.path.isfile(each) or os.path.isdir(each)  # noqa: PTH112, PTH113
        if not is_there and each.name != ".." and (problem := name_problem(each.name)):
            raise InputError(problem)


def contents_of(path: Path) -> bytes | None:
    try:
        with path.open("rb") as file:
            return file.read(MAX_FILE_BYTES + 1)
    except (OSError, ValueError):
        return None


@dataclass(eq=False)
class PackFile:
    """A document's file. Every save patches the text as opened, so undo can go back past one."""

    document: Document
    _text: PackText
    path: Path | None  # None until a copy, or a pack with no name, is first saved.
    _on_disk: bytes | None
    original: Path | None  # An import or a shipped file, which is never written to.

    def __post_init__(self) -> None:
        self._opened = self._saved = self.document.contents
        self.warning = ""  # What the last save or export had to leave out.
        self._may_convert = False  # The user has agreed to that.
        self._is_converted = False  # The text came from a draft that had to be.

    @property
    def name(self) -> str:
        return path.name if (path := self.path or self.original) else "untitled"

    @property
    def is_modified(self) -> bool:
        return not self.document.contents.is_same_as(self._saved)

    def has_changed_on_disk(self) -> bool:
        """A file that has gone has nothing to lose, so that does not count."""
        return self.path is not None and contents_of(self.path) not in (None, self._on_disk)

    def snapshot(self) -> "PackFile":
        """A copy that later edits leave alone, for another thread."""
        file = copy(self)
        file.document = copy(self.document)
        return file

    def draft(self) -> tuple[bytes, Whereabouts]:
        """What a save would write, and where."""
        values = self._values()
        exact = self._text.render(*values)
        return exact or self._text.converted(*values), Whereabouts(
            str(self.path or ""),
            str(self.original or ""),
            _digest(self._on_disk),
            self.document.contents.index,
            (self._is_converted or not exact) and not self._may_convert,
        )

    def resume(self, whereabouts: Whereabouts) -> None:
        """The text came from a draft: none of it is saved, and the file may have moved on."""
        self._saved = PackContents({}, ())
        self._is_converted = whereabouts.is_converted
        if self.path and not whereabouts.has_changed_on_disk():
            self._on_disk = contents_of(self.path)

    @property
    def suffix(self) -> str:
        """Only a zip can keep all that a zip brought."""
        return ".zip" if self.document.bundle else ".toml"

    def usual_path(self) -> Path:
        contents = self.document.contents
        title = str(contents.head.get("title") or contents.pages[0].title).lower()
        return self.path or free_path(self.original.stem if self.original else title, self.suffix)

    def save(
        self, path: Path | None = None, overwrite: bool = False, convert: bool = False
    ) -> Path:
        """If this raises `InputError`, the file and the document are both as they were."""
        path = (path or self.usual_path()).absolute()
        self._check_writable(path, overwrite)
        document = self.document
        stays_as_it_is = path == self.path and self._on_disk is not None
        as_zip = is_zip(self._on_disk or b"") if stays_as_it_is else means_zip(path)
        convert |= self._may_convert
        data = self._zipped(path, convert) if as_zip else self.render(convert)
        write_atomically(path, data)
        self._may_convert = convert
        self.path, self._on_disk, self._saved = path, data, document.contents
        if not as_zip:
            self.warning = left_behind(
                document.contents.tables(), document.loaded_pack, path.parent
            )
            document.move_to(path.parent)
        return path

    def export(self, path: Path, overwrite: bool = False) -> None:
        """Write a zip to share. The document's own file stays the one being edited."""
        if path == self.path:
            self.save(path, overwrite)
        else:
            self._check_writable(path, overwrite)
            write_atomically(path, self._zipped(path))

    def _zipped(self, path: Path, convert: bool = True) -> bytes:
        """The zip must play without the user's enabled mods, so every level's needs count."""
        text = self.render(convert, is_whole=True)
        data, self.warning = zipped(text, self.document.loaded_pack, str(path))
        return data

    def _check_writable(self, path: Path, overwrite: bool) -> None:
        check_new_names(path)
        real = Path(os.path.realpath(path))
        if real.is_relative_to(DATA.resolve()):
            raise InputError(f"{path} is among the game's own files: choose another place")
        if self.original and real == self.original.resolve():
            raise InputError(f"{path} is the original, which is kept as it is: choose another name")
        if os.path.lexists(path) and not overwrite:
            if path != self.path:
                raise Conflict(f"{path} exists already.")
            if self.has_changed_on_disk():
                raise Conflict(f"Another program has changed {path} since it was read.")
        if os.access(path, os.F_OK) and not os.access(path, os.W_OK):
            raise InputError(f"{path} is read-only")

    def render(self, convert: bool = False, is_whole: bool = False) -> bytes:
        """With `convert`, a file whose other bytes cannot be kept becomes UTF-8."""
        values = self._values(is_whole)
        data = self._text.render(*values)
        if (data is None or self._is_converted) and not convert:
            raise NeedsConverting(
                f"Your changes cannot be written the way {self.name} is. Rewriting all of it as "
                "UTF-8 alters the rest too, and any letters that look wrong here would stay wrong."
            )
        data = data or self._text.converted(*values)
        try:
            read_pack(data, self.name, "native")
        except LevelError as error:
            raise InputError(f"Not saved, as the file would not open again: {error}") from None
        return data

    def _values(self, is_whole: bool = False) -> tuple[Table, list[Entry]]:
        document = self.document
        head, pages = document.contents.head, document.contents.pages
        tables = [self._table(page) for page in pages]
        pairs = zip(pages, tables, strict=True)
        edited = [pair for pair in pairs if is_whole or not self._is_intact(pair[0])]
        is_changed = edited or head != self._opened.head
        if is_changed and (missing := missing_requirements(document, edited)):
            head = {**head, "requires": [*document.loaded_pack.pack.requires, *missing]}
        origins = (page.origin for page in pages)
        return head, list(zip(origins, tables, strict=True))

    def _is_intact(self, page: Page) -> bool:
        return page.origin is not None and page is self._opened.pages[page.origin]

    def _table(self, page: Page) -> Table:
        if page.origin is None:
            return self._with_map(page)
        written, opened = self._text.tables[page.origin], self._opened.pages[page.origin]
        if page is opened:
            return written
        table = _without_leftovers(page)
        kept = with_value(table, ("map",), written.get("map"))
        is_same = page.rows == opened.rows and self._rows_of(kept) == self._rows_of(written)
        return kept if is_same else self._with_map(page)

    def _rows_of(self, table: Table) -> Rows:
        """A legend says which symbols are walls, and so where a map's margins end."""
        return rows_of(self.document.loaded_pack, self.document.contents.head, table)

    def _with_map(self, page: Page) -> Table:
        table = _without_leftovers(page)
        symbols = self.document.level_kinds_of(replace(page, table=table)).scope.symbols
        known = {each: names for each, names in symbols.items() if names == FLOOR or each == " "}
        rows, legend = exact_rows(page.rows, known, {*symbols, *subtable(page.table, "legend")})
        used = set("".join(rows))
        for symbol, names in legend.items():
            if symbol not in known and symbol in used:
                table = with_value(table, ("legend", symbol), one_or_list(names))
        return {**table, "map": "".join(f"{row}\n" for row in rows)}


def _without_leftovers(page: Page) -> Table:
    """The table without the symbols and kinds that were given out and then painted over."""
    table, symbols = page.table, set("".join(page.rows))
    for section, key in page.given:
        if section == "legend" and key not in symbols:
            table = with_value(table, (section, key), None)
    named = set(words_in([*subtable(table, "legend").values(), *subtable(table, "kind").values()]))
    for section, key in page.given:
        if section == "kind" and key not in named:
            table = with_value(table, (section, key), None)
    return table
