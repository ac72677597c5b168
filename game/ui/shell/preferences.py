"""The stored settings, put into effect."""

from typing import Any

from game.art.sheet import DEFAULT, Sheet, load_sheet, sheet_names
from game.levels.level import Level
from game.saves.settings import Settings, SettingsStore
from game.ui.input.actions import Bindings
from game.ui.sound.mixer import Mixer
from resources.errors import InputError


class Preferences:
    def __init__(self, store: SettingsStore) -> None:
        self._store = store
        self._notices: list[str] = []
        self._sheets: dict[str, Sheet] = {}
        self.sound = Mixer()
        self.bindings = Bindings(self.current.keys)
        self._tune_sound()

    @property
    def current(self) -> Settings:
        return self._store.current

    @property
    def sheet_name(self) -> str:
        return self.current.sheet or DEFAULT

    @property
    def sheet(self) -> Sheet:
        return self._sheet_called(self.sheet_name)

    def sheet_for(self, level: Level) -> Sheet:
        """A level's own sheet replaces the default, but not one that the player may need."""
        own = level.rules.sheet if self.sheet_name == DEFAULT else None
        return self._sheet_called(own or self.sheet_name)

    def _sheet_called(self, name: str) -> Sheet:
        """That sheet. If it cannot be used, the player is told once and gets the default."""
        if name not in self._sheets:
            try:
                self._sheets[name] = load_sheet(name)
            except InputError as error:
                self._notices.append(str(error))
                self._sheets[name] = load_sheet(DEFAULT)
        return self._sheets[name]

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
        self.change(keys=self.bindings.changes())

    def reset_keys(self) -> None:
        self.bindings = Bindings({})
        self.save_keys()

    def take_notices(self) -> list[str]:
        notices, self._notices = self._notices, []
        return notices + self._store.take_notices()

    def close(self) -> None:
        self.sound.close()
        self._store.close()

    def _tune_sound(self) -> None:
        self.sound.volume = self.current.volume / 100
        self.sound.muted = self.current.mute
        self.sound.music = self.current.background_sound
