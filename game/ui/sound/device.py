"""The sound device, if there is one. It is opened for the first sound, not at launch."""

import io
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from game.ui.sound.files import playable
from resources.files import DATA

SOUNDS = DATA / "sounds"
TUNES = DATA / "tunes"
VOICES = 8  # OpenAL fails once a few hundred players are alive.


class AudioDevice:
    """Plays a shipped sound by name, or a WAV's bytes. With no working device it is silent.

    A call into the driver can take longer than a frame, so a thread of its own makes them all.
    """

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "sound")
        self._media: Any = None
        self._is_silent = False
        self._sources: dict[str | bytes, Any] = {}
        self._effects: deque[Any] = deque()
        self._loops: dict[str, Any] = {}
        self._loop_volumes: dict[str, float] = {}

    def play(self, name: str | bytes, volume: float) -> None:
        self._later(self._play, name, volume)

    def loop(self, volumes: dict[str, float]) -> None:
        """Keep just these sounds going round, at these volumes."""
        self._loop_volumes = volumes  # A slow driver skips to the newest step of a fade.
        self._later(self._follow_loops)

    def stop(self) -> None:
        """Fall silent, and wait until the driver has."""
        self.loop({})
        self._later(self._keep_effects, 0)
        self._thread.submit(lambda: None).result()

    def _later(self, work: Callable[..., None], *arguments: object) -> None:
        def attempt() -> None:
            try:
                work(*arguments)
            except Exception:  # Each platform's driver has errors of its own, as when unplugged.
                self._is_silent = True

        self._thread.submit(attempt)

    def _play(self, name: str | bytes, volume: float) -> None:
        if player := self._start(name, volume, loop=False):
            self._effects.append(player)
        self._keep_effects(VOICES)

    def _keep_effects(self, count: int) -> None:
        while len(self._effects) > count:
            _release(self._effects.popleft())

    def _follow_loops(self) -> None:
        volumes = self._loop_volumes
        for name in self._loops.keys() - volumes.keys():
            _release(self._loops.pop(name))
        for name, volume in volumes.items():
            if name not in self._loops:
                if player := self._start(name, volume, loop=True):
                    self._loops[name] = player
            elif self._loops[name].volume != volume:
                self._loops[name].volume = volume

    def _start(self, name: str | bytes, volume: float, loop: bool) -> Any:
        if self._media is None and not self._is_silent:
            self._media = _open_device()
            self._is_silent = self._media is None
        if self._is_silent:
            return None
        if name not in self._sources:
            file = "own.wav" if isinstance(name, bytes) else f"{name}.wav"
            folder = SOUNDS if (SOUNDS / file).exists() else TUNES
            data = name if isinstance(name, bytes) else (folder / file).read_bytes()
            stream = io.BytesIO(playable(data))
            self._sources[name] = self._media.load(file, stream, streaming=False)
        player = self._media.Player()
        player.volume, player.loop = volume, loop

        def on_eos() -> bool:  # pyglet would deal with the end of a sound on the main thread.
            self._later(self._ended, player)
            return True

        player.push_handlers(on_eos)
        player.queue(self._sources[name])
        player.play()
        return player

    def _ended(self, player: Any) -> None:
        if player in self._effects:
            self._effects.remove(player)
            _release(player)
        elif player in self._loops.values():
            player.on_eos()  # It goes round again.


def _open_device() -> Any:
    """pyglet's media module, or None if all that it has is its stand-in for a device."""
    from pyglet import media

    driver = media.get_audio_driver()  # type: ignore[no-untyped-call]
    return None if driver is None or "Silent" in type(driver).__name__ else media


def _release(player: Any) -> None:
    player.pop_handlers()
    player.pause()
    player.delete()
