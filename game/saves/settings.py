"""The player's settings: a TOML file that they may also edit by hand."""

import sqlite3
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated, Any, get_type_hints

import msgspec

from game.formats.draft import Table, subtable
from game.formats.errors import ParseError
from game.formats.text import decode, plain_line
from game.formats.toml import parsing
from game.formats.toml.patching import Patch, statements_of
from game.formats.toml.spelling import Spelling
from game.saves.atomic import cause_of, write_atomically
from game.saves.locking import exclusively, is_busy, set_aside
from game.saves.notices import Notices
from resources.errors import InputError, unknown
from resources.files import home

FORMAT_VERSION = 1

_PLAY_TIMEOUT = 0.1  # Seconds to wait for another copy during play, and on leaving.
_CLOSE_TIMEOUT = 3.0
_NEW_FILE = b"# Chompoban's settings. Your comments are kept.\nformat = %d\n" % FORMAT_VERSION
_MOST_COMPLAINTS = 5
_Pixels = Annotated[int, msgspec.Meta(ge=1, le=32768)]


@dataclass(frozen=True)
class Settings:
    """The settings' values. Each field is a key of the file."""

    mods: tuple[str, ...] = ()
    sheet: str = ""  # Empty for the default sheet.
    volume: Annotated[int, msgspec.Meta(ge=0, le=100)] = 70
    mute: bool = False
    background_sound: bool = True
    reduced_motion: bool = False
    fullscreen: bool = False
    window_size: tuple[_Pixels, _Pixels] | None = None
    dead_end_warning: bool = True
    ghost_previews: bool = True
    only_unsolved: bool = False  # In the browser.
    easy_arcade: bool = False
    arcade_name: str = ""
    recent_files: tuple[str, ...] = ()  # From version 1.0. See `RecentFiles`.
    keys: dict[str, tuple[str, ...]] = field(default_factory=dict)  # Only rebound actions.


_TYPES = get_type_hints(Settings, include_extras=True)


class SettingsStore:
    """The settings file. A save patches only what changed, so other writers' changes stay."""

    def __init__(self, path: Path | None = None) -> None:
        self._path = path or home() / "settings.toml"
        self._notices = Notices()
        self._lines: parsing.KeyLines = {}
        self._complaints = 0
        self.current = self._saved = self._load()

    def take_notices(self) -> list[str]:
        """Sentences to show the player, each once."""
        return self._notices.take()

    def update(self, **changes: Any) -> None:
        """Change settings. They hold for this run even if they cannot be saved."""
        checked = {name: _checked(name, value) for name, value in changes.items()}
        self.current = replace(self.current, **checked)
        self._save(_PLAY_TIMEOUT)

    def check_actions(self, actions: Collection[str]) -> None:
        """Report the entries of `[keys]` that are none of these."""
        for name in self.current.keys:
            if name not in actions:
                self._complain(f"keys.{name}", unknown("action", name, actions))

    def close(self) -> None:
        """Try once more to save what could not be saved."""
        self._save(_CLOSE_TIMEOUT)

    def _load(self) -> Settings:
        try:
            values, self._lines, _ = parsing.parse(decode(self._data()))
        except OSError as error:
            self._notices.add(f"{self._path} cannot be read: {cause_of(error)}.")
            return Settings()
        except ParseError as error:
            self._notices.add(f"{error.message(str(self._path))}. The default settings apply.")
            return Settings()
        is_newer = self._is_newer(values)
        if isinstance(values.get("keys"), dict):
            values["keys"] = self._valid_keys(values["keys"])
        valid = {}
        for name, value in values.items():
            if name in _TYPES:
                try:
                    valid[name] = _checked(name, value)
                except msgspec.ValidationError as error:
                    self._complain(name, str(error))
            elif name != "format" and not is_newer:
                what = "table" if isinstance(value, dict) else "setting"
                self._complain(name, unknown(what, name, ("format", *_TYPES)))
        return Settings(**valid)

    def _valid_keys(self, keys: Table) -> Table:
        """One wrong line must not take the other keys with it."""
        valid: dict[str, object] = {}
        for name, value in keys.items():
            try:
                valid |= _checked("keys", {name: value})
            except msgspec.ValidationError:
                cause = (
                    "It belongs above [keys]"
                    if name in _TYPES
                    else "It must be a key in quotes, or a list"
                )
                self._complain(f"keys.{name}", cause)
        return valid

    def _complain(self, key: str, cause: str) -> None:
        self._complaints += 1
        if self._complaints <= _MOST_COMPLAINTS:
            place = f"{self._path}:{self._lines.get(key, 1)}"
            cause = cause[0].upper() + cause[1:]
            self._notices.add(plain_line(f"{place}: {key[:80]} is ignored. {cause}."))

    def _data(self) -> bytes:
        try:
            return self._path.read_bytes()
        except FileNotFoundError:
            return _NEW_FILE

    def _is_newer(self, values: Table) -> bool:
        version = values.get("format")
        if isinstance(version, int) and version > FORMAT_VERSION:
            self._notices.add(
                f"{self._path} was saved by a newer Chompoban and is left as it is. "
                "Changed settings last until you quit."
            )
            return True
        return False

    def _save(self, timeout: float) -> None:
        if self.current == self._saved:
            return
        try:
            with exclusively(self._path.parent, timeout):
                try:
                    spelling, values = _parsed(self._data())
                except ParseError:
                    # A window manager resizes the window at launch, which nobody asked for.
                    if replace(self.current, window_size=self._saved.window_size) == self._saved:
                        return
                    self._set_aside()
                    spelling, values = _parsed(_NEW_FILE)
                if not self._is_newer(values):
                    write_atomically(self._path, self._with_changes(spelling, values))
            self._saved = self.current
        except (OSError, sqlite3.Error, InputError) as error:
            if not is_busy(error):  # Else the next change, or closing, saves this one too.
                self._notices.add(f"Settings cannot be saved for now: {cause_of(error)}.")

    def _set_aside(self) -> None:
        kept = set_aside(self._path)
        self._notices.add(f"The settings file was damaged. It is kept as {kept}.")
        self._saved = Settings()

    def _with_changes(self, spelling: Spelling, values: Table) -> bytes:
        new = _merged({"format": FORMAT_VERSION, **values}, vars(self._saved), vars(self.current))
        meant = _patched(Spelling(spelling.text.encode()), values, new)
        data = spelling.encode(_patched(spelling, values, new), meant)
        if data is None:
            kept = set_aside(self._path)
            self._notices.add(f"The settings had to be written afresh. The old file is {kept}.")
        return data or meant.encode()


def _parsed(data: bytes) -> tuple[Spelling, Table]:
    spelling = Spelling(data)
    spelling.ends_abruptly = False  # Or a line that a script appends would join the last.
    return spelling, parsing.values(spelling.text)


def _patched(spelling: Spelling, old: Table, new: Table) -> str:
    text, lines, end = spelling.text, spelling.lines, spelling.line_end
    if "keys" in new and "keys" not in old:  # Or they would all be written on one line.
        text, lines, old = f"{text}\n[keys]\n", [*lines, end, f"[keys]{end}"], {**old, "keys": {}}
    patch = Patch(statements_of(text, lines), (), end)
    return "".join(each.text for each in patch.apply(old, new))


def _merged(written: Table, old: Table, new: Table) -> Table:
    """`written`, with each value that differs between `old` and `new`. None removes one."""
    merged = dict(written)
    for name in {**old, **new}:
        if (value := new.get(name)) != old.get(name):
            if isinstance(value, dict):
                value = _merged(subtable(written, name), old[name], value)
            merged[name] = value
    return merged


def _checked(name: str, value: object) -> Any:
    """`value` as the setting's type. One name will do for a list of names."""
    if name == "mods" and isinstance(value, str):
        value = [value]
    elif name == "keys" and isinstance(value, dict):
        value = {action: [key] if isinstance(key, str) else key for action, key in value.items()}
    return msgspec.convert(value, _TYPES[name], strict=False)
