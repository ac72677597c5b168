"""The sounds of a game's events, with those that its kinds ask for."""

from collections.abc import Callable, Mapping
from pathlib import Path

from components import Sounds
from game.ui.sound.files import read_beside
from game.ui.sound.mixer import Mixer, built_in_sounds
from game.ui.sound.pitch import Pitches
from resources.catalogue import Template
from resources.errors import InputError, unknown
from resources.events import Event, Sound

# The effects' stock sounds, which a kind's own sound takes the place of.
_STOCK = ("became", "spawned", "given", "counted", "scored")
_DROWNED_BY = {"ghost_eaten": "crushed", "became": "shattered"}


class Soundtrack:
    """Plays one level's events. Each file is read once, and `warn` is told why one cannot be."""

    def __init__(
        self, mixer: Mixer, kinds: Mapping[str, Template], warn: Callable[[str], None]
    ) -> None:
        self._mixer, self._kinds, self._warn = mixer, kinds, warn
        self._found: dict[tuple[str, str], str | bytes] = {}
        self._pitches = Pitches()

    def play(self, events: list[Event]) -> None:
        own = {event.cell for event in events if isinstance(event, Sound)}
        names = {event.name for event in events}
        for event in (each for each in events if _DROWNED_BY.get(each.name) not in names):
            if isinstance(event, Sound):
                self._mixer.play(self._find(event.sound, event.kind))
            elif not (own and event.name in _STOCK and event.cell in (None, *own)):
                self._mixer.play(self._pitches.sound_of(event))

    def _find(self, name: str, kind: str) -> str | bytes:
        if not name or name in built_in_sounds():
            return name
        if (name, kind) not in self._found:
            self._found[name, kind] = ""
            try:
                if not Path(name).suffix:
                    raise InputError(unknown("sound", name, built_in_sounds()))
                self._found[name, kind] = read_beside(self._folders(name, kind), name)
            except InputError as error:
                self._warn(f"kind.{kind}: {error}")
        return self._found[name, kind]

    def _folders(self, name: str, kind: str) -> list[Path]:
        """The kind's own come first. It may also have been lent the `Sounds` of another."""
        owners = [each for each in self._kinds.values() if each.name == kind]
        owners += (each for each in self._kinds.values() if name in _sounds_of(each))
        return list(dict.fromkeys(folder for each in owners for folder in each.folders))


def _sounds_of(kind: Template) -> list[str]:
    first = kind.get(Sounds)
    return [each.sound for each in (first, *first.also)] if isinstance(first, Sounds) else []
