"""Which sounds are heard, and how loudly."""

import time
from functools import cache
from itertools import cycle

from components import Eyes, Frenzy, Ghost, Hunts, Scared
from game.ui.sound.device import SOUNDS, AudioDevice
from resources.state import Wave
from resources.world import World

_FADE_SECONDS = 0.25
_TUNE_GAIN = 0.4  # A tune's file is as loud as it can be. This brings it level with the moods.
# These tell the player that the ghosts are harmless, so they are heard in place of a tune.
_OVER_A_TUNE = ("mood_fright", "mood_retreat")
_SHORTEST_REPEAT = 0.04  # The same sound twice within this is only louder, not clearer.


def mood_of(world: World | None) -> str | None:
    """The name of the background loop that suits a game."""
    if world is None or world.tally.status != "playing":
        return None
    if not world.count(Ghost):
        return "mood_calm"
    if world.count(Eyes):
        return "mood_retreat"
    if world.count(Scared):
        return "mood_fright"
    if any(frenzy.stage for _, frenzy in world.each(Frenzy)):
        return "mood_frenzy"
    hunting = world.count(Hunts) and not world.turns and not world.resource(Wave).scatter
    return "mood_chase" if hunting else "mood_roam"


class Mixer:
    """Plays effects by name, and cross-fades the background loops."""

    def __init__(self, volume: float = 0.7, muted: bool = False, music: bool = True) -> None:
        self.volume, self.muted, self.music = volume, muted, music
        self._device = AudioDevice()
        self._bites = cycle(("pellet", "pellet_2", "pellet_3", "pellet_2"))
        self._last_played: dict[str | bytes, float] = {}
        self._fades: dict[str, float] = {}  # How far each loop has faded in, from 0 to 1.
        self._faded_at = 0.0
        self._looping: dict[str, float] = {}

    def play(self, name: str | bytes) -> None:
        """Play a WAV file, or a sound by name. A name with none, as of a mod's event, is silent."""
        now = time.monotonic()
        if not self._gain or (isinstance(name, str) and name not in built_in_sounds()):
            return
        if now - self._last_played.get(name, -1) >= _SHORTEST_REPEAT:
            self._last_played[name] = now
            self._device.play(next(self._bites) if name == "pellet" else name, self._gain)

    def follow(self, world: World | None, tune: str | None = None) -> None:
        """Fade the background towards a theme's tune or a game's mood. Call it once a frame."""
        mood, tune = (mood_of(world), tune) if self.music and self._gain else (None, None)
        heard = tune if tune and mood not in _OVER_A_TUNE else mood
        now = time.monotonic()
        change, self._faded_at = min(0.1, now - self._faded_at) / _FADE_SECONDS, now
        fades = {name: level - change for name, level in self._fades.items() if level > change}
        if tune:
            fades.setdefault(tune, 0)  # It runs on in silence, so as not to start again.
        if heard:
            fades[heard] = min(1, self._fades.get(heard, 0) + change)
        self._fades = fades
        volumes = {
            name: level * self._gain * (1 if name in built_in_sounds() else _TUNE_GAIN)
            for name, level in fades.items()
        }
        if volumes != self._looping:
            self._looping = volumes
            self._device.loop(volumes)

    def close(self) -> None:
        self._fades, self._looping = {}, {}
        self._device.stop()

    @property
    def _gain(self) -> float:
        # Squared, so that equal steps of the setting sound about equal.
        return 0 if self.muted else min(1, max(0, self.volume)) ** 2


@cache
def built_in_sounds() -> frozenset[str]:
    return frozenset(path.stem for path in SOUNDS.glob("*.wav"))
