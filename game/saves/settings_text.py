"""Change values in the settings file's text, keeping its comments and layout."""

from collections.abc import MutableMapping
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from game.formats.errors import ParseError
from game.formats.toml import parsing
from game.formats.toml.writing import inline


class SettingsText:
    def __init__(self, text: str, version: int) -> None:
        """Raises `ParseError` on damaged text. Text that names no format is given `version`."""
        self.values = parsing.parse(text)[0]
        try:
            self._document = tomlkit.parse(text)
        except TOMLKitError as error:
            raise ParseError(str(error)) from None
        self._document.setdefault("format", version)

    def changed(self, old: dict[str, Any], new: dict[str, Any]) -> str:
        """The text with each value that differs between `old` and `new` set to the new one."""
        _put_changes(self._document, old, new)
        return tomlkit.dumps(self._document)


def _put_changes(table: MutableMapping[str, Any], old: dict[str, Any], new: dict[str, Any]) -> None:
    for name in old | new:
        value = new.get(name)
        if value == old.get(name):
            continue
        if value is None:
            table.pop(name, None)
        elif isinstance(value, dict):
            if not isinstance(table.get(name), MutableMapping):
                table[name] = tomlkit.table()
            _put_changes(table[name], old[name], value)
        else:
            table[name] = tomlkit.value(inline(value))  # tomlkit's own escapes need TOML 1.1.
