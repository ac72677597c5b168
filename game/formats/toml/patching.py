"""Change values in a TOML file's text, and leave all its other lines as they were written.

`tomlkit` would hand the comment above a level to the level before it, and gather tables that the
author had spread through the file.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from game.formats.draft import Table
from game.formats.toml.scanning import Keys, Statement, scan
from game.formats.toml.writing import dotted, inline, multiline


def statements_of(text: str, lines: Sequence[str]) -> list[Statement]:
    """All of `text`, spelt as in `lines`. A header takes the comments and blank lines above it."""
    found: list[Statement] = []
    end = 0
    for line, statement in scan(text):
        start = own = line - 1
        if statement.brackets:
            while start > end and lines[start - 1].strip():
                start -= 1
            while start > end and not lines[start - 1].strip():
                start -= 1
            statement = statement._replace(before="".join(lines[start:own]))
        found += map(Statement, lines[end:start])
        end = own + statement.text.count("\n")
        if statement.value and "".join(lines[own:end]) != statement.text:
            statement = _respelt(statement, lines[own:end])
        found.append(statement._replace(text="".join(lines[start:end])))
    return [*found, *map(Statement, lines[end:])]


def _respelt(statement: Statement, lines: Sequence[str]) -> Statement:
    """With its key and its comments as in `lines`, so that a new value leaves those alone."""
    value = lines[0].split("=", statement.before.count("="))[-1].lstrip(" \t\xa0")
    pairs = zip(statement.text.split("\n"), lines, strict=False)
    comments = (
        next(_ending(line, comment) for tidy, line in pairs if tidy.endswith(comment))
        for comment in statement.comments
    )
    return statement._replace(
        before=lines[0].removesuffix(value),
        after=_ending(lines[-1], statement.after),
        comments=tuple(comment.lstrip().rstrip("\r\n") for comment in comments),
    )


def _ending(line: str, tidy: str) -> str:
    """The end of `line` that reads as `tidy`, which is blank space and perhaps a comment."""
    return line[len(line.rsplit("#", tidy.count("#"))[0].rstrip()) :]


class Patch:
    """An edit to the statements of a file (`root` is empty) or of one level."""

    def __init__(self, statements: Sequence[Statement], root: Keys, line_end: str) -> None:
        self.statements = list(statements)
        self._root, self._line_end = root, line_end

    def apply(self, old: Table, new: Table) -> list[Statement]:
        self._patch_table(self._root, old, new)
        return self.statements

    def _patch_table(self, keys: Keys, old: Table, new: Table) -> None:
        for key in {**old, **new}:
            self._patch((*keys, key), old.get(key), new.get(key))

    def _patch(self, keys: Keys, old: Any, new: Any) -> None:
        """None stands for no value, as TOML has no null."""
        if old is new or inline(old) == inline(new):
            return
        written = [at for at, each in enumerate(self.statements) if each.keys == keys]
        if new is not None and written and self.statements[written[0]].value:
            self._rewrite(written[0], new)
        elif isinstance(old, Mapping) and isinstance(new, Mapping) and new:
            self._patch_table(keys, old, new)
        else:
            self._remove(keys)
            if new is not None:
                self._insert(keys, new)

    def _rewrite(self, place: int, value: Any) -> None:
        old = self.statements[place]
        text = multiline(value)
        closing = old.value.rpartition("\n")[2]
        indent = closing[:-3]
        if old.keys[-1] == "map" and indent.isspace():
            first, *rest = text.split("\n")
            text = "\n".join([first, *(row and indent + row for row in rest)])
        spelt = text.replace("\n", self._line_end)
        new = old._replace(text=old.before + spelt + old.after, value=text)
        self.statements[place : place + 1] = [*self._comments(old), new._replace(comments=())]

    def _remove(self, keys: Keys) -> None:
        kept: list[Statement] = []
        within = False
        for each in self.statements:
            doomed = each.keys[: len(keys)] == keys
            within = doomed if each.brackets else within and bool(each.text.strip() or each.keys)
            if doomed:
                kept += self._comments(each)
            elif not within:
                kept.append(each)
        self.statements = kept

    def _insert(self, keys: Keys, value: Any) -> None:
        own = keys[len(self._root) :]
        if own == ("kind",):
            for name, table in value.items():
                self._insert((*keys, name), table)
        elif own[0] == "kind" and len(own) == 2:
            header = Statement(f"\n[{dotted(*keys)}]\n", keys, "[")
            self.statements.insert(self._place_for_kind(), self._written(header))
            self._patch_table(keys, {}, value)
        else:
            table, place, indent = self._place_for_key(keys)
            before, text = f"{indent}{dotted(*keys[len(table) :])} = ", multiline(value)
            statement = Statement(f"{before}{text}\n", keys, "", before, text, "\n")
            self.statements.insert(place, self._written(statement))

    def _place_for_kind(self) -> int:
        """After the other kinds. A pack's first goes before its levels."""
        end = len(self.statements)
        if self._root:
            return end
        headers = [(at, each.keys[0]) for at, each in enumerate(self.statements) if each.brackets]
        last_kind = max((at for at, name in headers if name == "kind"), default=-1)
        return next((at for at, name in headers if at > last_kind and name == "level"), end)

    def _place_for_key(self, keys: Keys) -> tuple[Keys, int, str]:
        """The innermost table that has a header, and a place after its keys but before a map."""
        table: Keys = ()
        place = 0
        for at, each in enumerate(self.statements):
            if each.brackets and each.keys == keys[: len(each.keys)] and each.keys > table:
                table, place = each.keys, at + 1
        indent = ""
        for at in range(place, len(self.statements)):
            each = self.statements[at]
            if each.brackets:
                break
            if each.value:
                indent = each.before[: len(each.before) - len(each.before.lstrip())]
                if each.keys == ("level", "map"):
                    break
            if each.value or not (table or any(above.value for above in self.statements[:at])):
                place = at + 1
        return table, place, indent

    def _comments(self, statement: Statement) -> list[Statement]:
        return [self._written(Statement(f"{comment}\n")) for comment in statement.comments]

    def _written(self, statement: Statement) -> Statement:
        return statement._replace(text=statement.text.replace("\n", self._line_end))
