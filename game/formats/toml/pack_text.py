"""Rewrite a native pack with changed, added or reordered levels, keeping its layout."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from game.formats.draft import Table
from game.formats.errors import ParseError
from game.formats.text import decode
from game.formats.toml import parsing
from game.formats.toml.patching import Patch, statements_of
from game.formats.toml.scanning import Statement
from game.formats.toml.writing import dump_pack

_LINE = re.compile("[^\r\n\f\x85\u2028\u2029]*+(\r{0,2}\n|[\r\f\x85\u2028\u2029])")
_MARK = "\ufeff"
_PLACE_OF_A_LEVEL = Statement("", ("level",), "[[")

Entry = tuple[int | None, Table]  # A level's table, and which level of the file it grew from.


class PackText:
    """A pack's text, divided among its levels. The data must be one that `read_pack` accepts."""

    def __init__(self, data: bytes) -> None:
        text = decode(data)
        document = parsing.parse(text)[0]
        self.tables: list[Table] = document.pop("level", [])
        self.head: Table = document

        self._encoding, written = _as_written(data, text)
        self._mark = _MARK * written.startswith(_MARK)
        ends = Counter(_LINE.findall(written))
        self._line_end: str = max(ends, key=ends.__getitem__, default="\n")
        self._ends_abruptly = not text.endswith("\n")
        if self._ends_abruptly:
            text, written = text + "\n", written + self._line_end
        lines = [line[0] for line in _LINE.finditer(written.removeprefix(_MARK))]
        if len(lines) != text.count("\n"):
            lines = [line + self._line_end for line in text.split("\n")[:-1]]
        self._pack: list[Statement] = []
        self._levels: list[list[Statement]] = []
        self._divide(statements_of(text, lines))

    def render(self, head: Table, entries: Sequence[Entry]) -> bytes:
        old = dict(self.head)
        if not self._levels and [table for _, table in entries] == self.tables:
            entries = []
        elif not self._levels:  # They were written as one list, which cannot be added to.
            old["level"] = self.tables
            entries = [(None, table) for _, table in entries]
        statements = Patch(self._pack, (), self._line_end).apply(old, head)
        places = iter(self._level_texts(entries))
        pieces = [next(places) if each is _PLACE_OF_A_LEVEL else each.text for each in statements]
        text = self._mark + "".join([*pieces, *places])
        if self._ends_abruptly:
            text = text.removesuffix(self._line_end)
        with suppress(UnicodeEncodeError):
            if decode(data := text.encode(self._encoding)) == decode(text):
                return data
        return text.encode()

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


def _as_written(data: bytes, text: str) -> tuple[str, str]:
    """The file's encoding, and its characters before `decode` tidied them."""
    for encoding in ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be", "cp1252"):
        with suppress(UnicodeError, ParseError):
            written = data.decode(encoding)
            if "\0" not in written and "\x1a" not in written and decode(written) == text:
                return encoding, written
    return "utf-8", text
