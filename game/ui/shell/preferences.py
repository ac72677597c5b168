"""The stored settings, put into effect."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from game.art.sheet import DEFAULT, Sheet, load_sheet, sheet_names
from game.art.themes import dressed
from game.levels.level import Level
from game.saves.settings import Settings, SettingsStore
from game.ui.input.actions import Action, Bindings
from game.ui.sound.mixer import Mixer
from resources.errors import InputError

_ACTIONS = [action.name.lower() for action in Action]


class Preferences:
    """The settings, with the key bindings, mixer and tile sheet that follow from them."""

    def __init__(self, store: SettingsStore, warn: Callable[[str], None]) -> None:
        self._store, self._warn = store, warn
        self._sheets: dict[tuple[str, Path | None], Sheet] = {}
        self.sound = Mixer()
        self.bindings = Bindings(self.current.keys)
        store.check_actions(_ACTIONS)
        self._tune_sound()

    @property
    def current(self) -> Settings:
        return self._store.current

    @property
    def sheet_name(self) -> str:
        return self.current.sheet or DEFAULT

    def sheet_for(self, level: Level | None) -> Sheet:
        """A level's own sheet replaces the default, but not one that the player may need."""
        own = level.rules.sheet if level and self.sheet_name == DEFAULT else None
        key = (own, level.loaded_pack.sheets) if level and own else (self.sheet_name, None)
        if key not in self._sheets:
            try:
                self._sheets[key] = load_sheet(*key)
            except InputError as error:  # The player is told once, and gets the default.
                self._warn(str(error))
                self._sheets[key] = load_sheet(DEFAULT)
        return dressed(self._sheets[key], level, own) if level else self._sheets[key]

    def next_sheet(self) -> str:
        self._sheets.clear()  # So that someone who is drawing a sheet sees it as last saved.
        names = sheet_names()
        place = names.index(self.sheet_name) + 1 if self.sheet_name in names else 0
        self.change(sheet=names[place % len(names)])
        return self.sheet_name

    def change(self, **changes: Any) -> None:
        self._store.update(**changes)
        self._tune_sound()

    def save_keys(self) -> None:
        # A misspelt action stays in the file, for the player to mend.
        strays = {name: keys for name, keys in self.current.keys.items() if name not in _ACTIONS}
        self.change(keys=strays | self.bindings.changes())

    def reset_keys(self) -> None:
        self.bindings = Bindings({})
        self.save_keys()

    def close(self) -> None:
        self.sound.close()
        self._store.close()

    def _tune_sound(self) -> None:
        self.sound.volume = self.current.volume / 100
        self.sound.muted = self.current.mute
        self.sound.music = self.current.background_sound
