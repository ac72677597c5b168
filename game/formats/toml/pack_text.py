"""Rewrite a native pack with changed, added or reordered levels, keeping its layout."""

from collections.abc import Sequence

from game.formats.draft import Table
from game.formats.toml import parsing
from game.formats.toml.patching import Patch, statements_of
from game.formats.toml.scanning import Statement
from game.formats.toml.spelling import Spelling
from game.formats.toml.writing import dump_pack

_PLACE_OF_A_LEVEL = Statement("", ("level",), "[[")

Entry = tuple[int | None, Table]  # A level's table, and which level of the file it grew from.


class PackText:
    """A pack's text, divided among its levels. The data must be one that `read_pack` accepts."""

    def __init__(self, data: bytes) -> None:
        self._data, self._spelling = data, Spelling(data)
        document = parsing.values(self._spelling.text)
        self.tables: list[Table] = document.pop("level", [])
        self.head: Table = document
        self._line_end = self._spelling.line_end
        self._pack: list[Statement] = []
        self._levels: list[list[Statement]] = []
        self._divide(statements_of(self._spelling.text, self._spelling.lines))

    def render(self, head: Table, entries: Sequence[Entry]) -> bytes | None:
        """The file with these values. None if that would alter bytes that were not edited."""
        edited = self._edited(head, entries)
        if edited == "".join(self._spelling.lines):
            return self._data
        meant = edited if self._spelling.is_utf8 else self.converted(head, entries).decode()
        return self._spelling.encode(edited, meant)

    def converted(self, head: Table, entries: Sequence[Entry]) -> bytes:
        """As `render`, but all of it is written afresh, as UTF-8."""
        tidy = PackText(self._spelling.text.replace("\n", self._line_end).encode())
        return tidy._edited(head, entries).encode()

    def _edited(self, head: Table, entries: Sequence[Entry]) -> str:
        old = dict(self.head)
        if not self._levels and [table for _, table in entries] == self.tables:
            entries = []
        elif not self._levels:  # They were written as one list, which cannot be added to.
            old["level"] = self.tables
            entries = [(None, table) for _, table in entries]
        statements = Patch(self._pack, (), self._line_end).apply(old, head)
        places = iter(self._level_texts(entries))
        pieces = [next(places) if each is _PLACE_OF_A_LEVEL else each.text for each in statements]
        return "".join([*pieces, *places])

    def _divide(self, statements: list[Statement]) -> None:
        """Comments that stand apart, after a level's last key, stay when that level goes."""
        owner = self._pack
        apart: list[Statement] = []
        for each in statements:
            if not each.keys and (apart or not each.text.strip()):
                apart.append(each)
                continue
            stays = each.brackets and (each.keys[0] != "level" or len(each.keys) == 1)
            (self._pack if stays else owner).extend(apart)
            apart = []
            if each.brackets and each.keys == ("level",):
                self._pack.append(_PLACE_OF_A_LEVEL)
                self._levels.append([])
            if each.brackets:
                owner = self._levels[-1] if each.keys[0] == "level" else self._pack
            owner.append(each)
        self._pack += apart

    def _level_texts(self, entries: Sequence[Entry]) -> list[str]:
        """The text for each level's old place, then for the end. New ones follow the one before."""
        texts = [""] * (len(self._levels) + 1)
        unused = {origin for origin, _ in entries if origin is not None}
        places = sorted(unused, reverse=True)
        place = places[-1] if places else 0
        for origin, table in entries:
            if origin is None:
                texts[place] += f"\n{dump_pack({'level': [table]})}".replace("\n", self._line_end)
                continue
            header, *rest = self._levels[origin]
            if origin in unused:
                unused.remove(origin)
                place = places.pop()
            else:  # A copy, which the comment above the original does not describe.
                bare = header.text.removeprefix(header.before)
                header = header._replace(text=self._line_end + bare)
            patch = Patch([header, *rest], ("level",), self._line_end)
            texts[place] += "".join(each.text for each in patch.apply(self.tables[origin], table))
        return texts
