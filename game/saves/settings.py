"""The player's settings: a TOML file that they may also edit by hand."""

import sqlite3
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated, Any, get_type_hints

import msgspec

from game.formats.draft import Table, subtable
from game.formats.errors import ParseError
from game.formats.text import decode
from game.formats.toml import parsing
from game.formats.toml.patching import patched
from game.saves.atomic import cause_of, write_atomically
from game.saves.locking import exclusively, is_busy, set_aside
from game.saves.notices import Notices
from resources.errors import InputError
from resources.files import home

FORMAT_VERSION = 1

_PLAY_TIMEOUT = 0.1  # Seconds to wait for another copy during play, and on leaving.
_CLOSE_TIMEOUT = 3.0
_NEW_FILE = f"# Chompoban's settings. Your comments are kept.\nformat = {FORMAT_VERSION}\n"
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
    easy_arcade: bool = False
    arcade_name: str = ""
    recent_files: tuple[str, ...] = ()  # Newest first.
    keys: dict[str, tuple[str, ...]] = field(default_factory=dict)  # Only rebound actions.


_TYPES = get_type_hints(Settings, include_extras=True)


class SettingsStore:
    """The settings file. A save patches only what changed, so other writers' changes stay."""

    def __init__(self, path: Path | None = None) -> None:
        self._path = path or home() / "settings.toml"
        self._notices = Notices()
        self.current = self._saved = self._load()

    def take_notices(self) -> list[str]:
        """Sentences to show the player, each once."""
        return self._notices.take()

    def update(self, **changes: Any) -> None:
        """Change settings. They hold for this run even if they cannot be saved."""
        checked = {name: _checked(name, value) for name, value in changes.items()}
        self.current = replace(self.current, **checked)
        self._save(_PLAY_TIMEOUT)

    def close(self) -> None:
        """Try once more to save what could not be saved."""
        self._save(_CLOSE_TIMEOUT)

    def _load(self) -> Settings:
        try:
            values, lines, _ = parsing.parse(self._text())
        except OSError as error:
            self._notices.add(f"{self._path} cannot be read: {cause_of(error)}.")
            return Settings()
        except ParseError as error:
            self._notices.add(f"{error.message(str(self._path))}. The default settings apply.")
            return Settings()
        self._is_newer(values)
        valid = {}
        for name in (name for name in _TYPES if name in values):
            try:
                valid[name] = _checked(name, values[name])
            except msgspec.ValidationError as error:
                self._notices.add(f"{self._path}:{lines.get(name, 1)}: {name} is ignored. {error}.")
        return Settings(**valid)

    def _text(self) -> str:
        try:
            return decode(self._path.read_bytes())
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
                text, values = self._undamaged()
                if not self._is_newer(values):
                    write_atomically(self._path, self._with_changes(text, values))
            self._saved = self.current
        except (OSError, sqlite3.Error, InputError) as error:
            if not is_busy(error):  # Else the next change, or closing, saves this one too.
                self._notices.add(f"Settings cannot be saved for now: {cause_of(error)}.")

    def _undamaged(self) -> tuple[str, Table]:
        """The file's text and values. A damaged file is set aside for a new one."""
        try:
            text = self._text()
            return text, parsing.parse(text)[0]
        except ParseError:
            kept = set_aside(self._path)
            self._notices.add(f"The settings file was damaged. It is kept as {kept}.")
            self._saved = Settings()
            return _NEW_FILE, {"format": FORMAT_VERSION}

    def _with_changes(self, text: str, values: Table) -> str:
        new = _merged({"format": FORMAT_VERSION, **values}, vars(self._saved), vars(self.current))
        if text and not text.endswith("\n"):
            text += "\n"
        if "keys" in new and "keys" not in values:  # Or they would all be written on one line.
            text, values = f"{text}\n[keys]\n", {**values, "keys": {}}
        return patched(text, values, new)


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
