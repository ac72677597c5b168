"""The editor's document model."""

from collections.abc import Hashable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from game.editor.level_kinds import LevelKinds, without_line
from game.editor.page import PackContents, Page, with_value
from game.formats.draft import Table
from game.formats.reading import read_pack
from game.formats.toml.native import FORMAT_VERSION
from game.formats.toml.scanning import Keys
from game.formats.toml.writing import dump_pack
from game.levels.bundle import Bundle
from game.levels.level import Level
from game.levels.load import load_pack
from game.levels.mods import ModLike
from game.levels.pack import LoadedPack
from resources.errors import InputError, LevelError

_ROOM = ("#" * 11, *["#         #"] * 3, "# P       #", *["#         #"] * 3, "#" * 11)


class Document:
    """A pack being edited, with its undo history."""

    def __init__(
        self,
        contents: PackContents,
        folder: Path,
        mods: Iterable[ModLike] = (),
        bundle: Bundle | None = None,
    ) -> None:
        self.folder, self.mods = bundle.folder if bundle else folder, list(mods)
        self.bundle = bundle  # The zip that it came from.
        self.contents = contents
        self._past: list[tuple[PackContents, PackContents]] = []  # Before and after each step.
        self._future: list[tuple[PackContents, PackContents]] = []
        self._gesture: Hashable = None
        self._loaded_packs: dict[int, tuple[Table, LoadedPack]] = {}
        self._level_kinds: LevelKinds | None = None
        if not contents.pages:
            self.contents = replace(contents, pages=(self._new_page(),))

    @property
    def page(self) -> Page:
        return self.contents.page

    @property
    def loaded_pack(self) -> LoadedPack:
        return self._loaded_pack_for(self.contents.head)

    @property
    def level_kinds(self) -> LevelKinds:
        loaded_pack, table, known = self.loaded_pack, self.page.table, self._level_kinds
        if not (known and known.loaded_pack is loaded_pack and known.table is table):
            known = self._level_kinds = self.level_kinds_of(self.page)
        return known

    def level_kinds_of(self, page: Page) -> LevelKinds:
        return LevelKinds(self.loaded_pack, self.contents.head, page.table)

    def level(self, page: Page | None = None) -> Level:
        """The level as it would play now. Its `error` has only the cause."""
        level_kinds = self.level_kinds_of(page) if page else self.level_kinds
        page = page or self.page
        unread = f"{page.unread}: painting starts a new map" if page.unread else None
        error = next(iter(level_kinds.errors.values()), unread if page.rows == (" ",) else None)
        draft = replace(level_kinds.draft, rows=page.rows, error=error)
        level = Level(self.loaded_pack, draft, self.contents.index + 1)
        if level.error and not draft.error:
            level.error = without_line(level.error).removeprefix(f"level {level.number}: ")
        return level

    def move_to(self, folder: Path) -> None:
        """Kinds find their pictures beside the file, unless a zip holds them."""
        if folder != self.folder and not self.bundle:
            self.folder = folder
            with suppress(LevelError):
                self._loaded_packs[id(self.contents.head)] = self._load(self.contents.head)

    # History

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def change(self, contents: PackContents, gesture: Hashable = None) -> None:
        """Changes in a row with the same `gesture`, such as one drag, are one step to undo."""
        if contents.is_same_as(self.contents):
            return
        if contents.head is not self.contents.head:
            try:
                LevelKinds(self._loaded_pack_for(contents.head), contents.head, {})
            except LevelError as error:
                raise InputError(without_line(str(error))) from None
        before = self.contents
        if gesture is not None and gesture == self._gesture:
            before, _ = self._past.pop()
        self._past.append((before, contents))
        self.contents, self._gesture, self._future = contents, gesture, []

    def undo(self) -> bool:
        """This also turns to the level where the change was made."""
        if not self._past:
            return False
        self._future.append(self._past.pop())
        self.contents, self._gesture = self._future[-1][0], None
        return True

    def redo(self) -> bool:
        if not self._future:
            return False
        self._past.append(self._future.pop())
        self.contents, self._gesture = self._past[-1][1], None
        return True

    # Values

    def set(self, keys: Keys, value: Any, gesture: Hashable = None) -> None:
        """Set something in the level's table. None removes it."""
        self.set_page(self.page.with_value(keys, value), gesture)

    def set_page(self, page: Page, gesture: Hashable = None) -> None:
        pages, index = self.contents.pages, self.contents.index
        pages = (*pages[:index], page, *pages[index + 1 :])
        self.change(replace(self.contents, pages=pages), gesture)

    def set_for_pack(self, keys: Keys, value: Any, gesture: Hashable = None) -> None:
        head = with_value(self.contents.head, keys, value)
        self.change(replace(self.contents, head=head), gesture)

    # Levels

    def turn_to(self, index: int) -> None:
        index = max(0, min(index, len(self.contents.pages) - 1))
        self.contents, self._gesture = replace(self.contents, index=index), None

    def add_level(self) -> None:
        self.insert([self._new_page()])

    def duplicate_level(self) -> None:
        title = self.page.title
        self.insert([self.page.with_value(("title",), f"{title} (copy)" if title else None)])

    def delete_level(self) -> None:
        pages, index = list(self.contents.pages), self.contents.index
        if len(pages) == 1:
            raise InputError("A pack needs at least one level")
        del pages[index]
        self.change(replace(self.contents, pages=tuple(pages), index=min(index, len(pages) - 1)))

    def move_level(self, steps: int) -> None:
        pages, index = list(self.contents.pages), self.contents.index
        target = max(0, min(index + steps, len(pages) - 1))
        pages.insert(target, pages.pop(index))
        self.change(replace(self.contents, pages=tuple(pages), index=target))

    def insert(self, new: Sequence[Page], head: Table | None = None) -> None:
        pages, index = self.contents.pages, self.contents.index + 1
        pages = (*pages[:index], *new, *pages[index:])
        self.change(PackContents(self.contents.head if head is None else head, pages, index))

    def _new_page(self) -> Page:
        """A walled room, whatever the pack has made of the usual symbols."""
        page = Page({}, _ROOM)
        level_kinds, symbols = self.level_kinds_of(page), ""
        for stack in (("wall",), ("player",), ()):
            symbol, page = level_kinds.symbol_for(stack, page)
            symbols += symbol
        renaming = str.maketrans("#P ", symbols)
        return replace(page, rows=tuple(row.translate(renaming) for row in _ROOM))

    def _loaded_pack_for(self, head: Table) -> LoadedPack:
        """Each is kept, so that undo works even if a mod's file has been broken since."""
        if id(head) not in self._loaded_packs:
            self._loaded_packs[id(head)] = self._load(head)
        return self._loaded_packs[id(head)][1]

    def _load(self, head: Table) -> tuple[Table, LoadedPack]:
        pack = read_pack(dump_pack({"format": FORMAT_VERSION, **head}), "", "native")
        return head, load_pack(replace(pack, key_lines={}), "", self.folder, self.mods, self.bundle)
