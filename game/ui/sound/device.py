"""The sound device, if there is one. It is opened for the first sound, not at launch."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from resources.files import DATA

SOUNDS = DATA / "sounds"
VOICES = 8  # OpenAL fails once a few hundred players are alive.


class AudioDevice:
    """Plays the shipped sounds by name. With no device, or one that fails, it is silent."""

    def __init__(self) -> None:
        self._media: Any = None
        self._is_silent = False
        self._sources: dict[str, Any] = {}
        self._effects: deque[Any] = deque()
        self._loops: dict[str, Any] = {}

    def play(self, name: str, volume: float) -> None:
        with self._silent_on_failure():
            if len(self._effects) == VOICES:
                _release(self._effects.popleft())
            if player := self._start(name, volume, loop=False):
                self._effects.append(player)

    def loop(self, volumes: dict[str, float]) -> None:
        """Keep just these sounds going round, at these volumes."""
        with self._silent_on_failure():
            for name in self._loops.keys() - volumes.keys():
                _release(self._loops.pop(name))
            for name, volume in volumes.items():
                if name in self._loops:
                    self._loops[name].volume = volume
                elif player := self._start(name, volume, loop=True):
                    self._loops[name] = player

    def stop(self) -> None:
        self.loop({})
        with self._silent_on_failure():
            while self._effects:
                _release(self._effects.pop())

    def _start(self, name: str, volume: float, loop: bool) -> Any:
        if self._media is None and not self._is_silent:
            self._media = _open_device()
            self._is_silent = self._media is None
        if self._is_silent:
            return None
        if name not in self._sources:
            self._sources[name] = self._media.load(str(SOUNDS / f"{name}.wav"), streaming=False)
        player = self._media.Player()
        player.volume, player.loop = volume, loop
        player.queue(self._sources[name])
        player.play()
        return player

    @contextmanager
    def _silent_on_failure(self) -> Iterator[None]:
        try:
            yield
        except Exception:  # Each platform's driver has errors of its own, as when unplugged.
            self._is_silent = True


def _open_device() -> Any:
    """pyglet's media module, or None if all that it has is its stand-in for a device."""
    from pyglet import media

    driver = media.get_audio_driver()  # type: ignore[no-untyped-call]
    return None if driver is None or "Silent" in type(driver).__name__ else media


def _release(player: Any) -> None:
    player.pause()
    player.delete()
