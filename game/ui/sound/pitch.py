"""Sounds that rise with what they announce."""

import io
import math
import time
import wave
from functools import cache

from game.ui.sound.device import SOUNDS
from resources.events import Event

_SCALE = (0, 2, 4, 7, 9, 12, 14, 16, 19, 21)  # Pentatonic, in semitones, so that any two agree.
_RISE_WITH_VALUE = ("crushed", "multiplied", "medal")
_KICK_STREAK_SECONDS = 2.0
_HIGHEST_KICK = 5


class Pitches:
    """A crush rises with its multiplier, the countdown to its end, and kicks in a quick run."""

    def __init__(self) -> None:
        self._kicks, self._kicked_at = 0, -math.inf

    def sound_of(self, event: Event) -> str | bytes:
        step = event.value - 1 if event.name in _RISE_WITH_VALUE else 0
        if event.name == "countdown":
            step = len(_SCALE) - event.value
        elif event.name == "kicked":
            last, self._kicked_at = self._kicked_at, time.monotonic()
            self._kicks = self._kicks + 1 if self._kicked_at - last < _KICK_STREAK_SECONDS else 0
            step = min(self._kicks, _HIGHEST_KICK)
        return _raised(event.name, _SCALE[min(step, len(_SCALE) - 1)]) if step > 0 else event.name


@cache
def _raised(name: str, semitones: int) -> bytes:
    """The same samples at a higher rate. Not every driver can change a player's pitch."""
    raised = io.BytesIO()
    with wave.open(str(SOUNDS / f"{name}.wav")) as sound, wave.open(raised, "wb") as copy:
        rate = round(sound.getframerate() * 2 ** (semitones / 12))
        copy.setparams(sound.getparams()._replace(framerate=rate))
        copy.writeframes(sound.readframes(sound.getnframes()))
    return raised.getvalue()
