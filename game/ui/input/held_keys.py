"""Which keys and buttons are down, and their repeats."""

from collections.abc import Callable, Hashable
from dataclasses import replace

from game.ui.input.actions import REPEATING
from game.ui.input.events import Press, Release

REPEAT_DELAY = 0.25
REPEAT_INTERVAL = 0.08
_LONGEST_FRAME = 0.1


class HeldKeys:
    """Tracks held keys and repeats them itself, so that a gamepad gets repeats too."""

    def __init__(self, send: Callable[[Press | Release], None]) -> None:
        self._send = send
        self._held: dict[Hashable, Press] = {}
        self._repeating: Hashable | None = None
        self._until_repeat = 0.0

    @property
    def is_repeating(self) -> bool:
        return self._repeating is not None

    def press(self, source: Hashable, press: Press) -> None:
        """`source` names the physical key, which modifiers do not change."""
        if source in self._held:
            return
        self._held[source] = press
        repeats = press.means(*REPEATING) or not press.actions
        self._repeating = source if repeats else None
        self._until_repeat = REPEAT_DELAY
        self._send(press)

    def release(self, *sources: Hashable) -> None:
        for source in sources:
            if source == self._repeating:
                self.stop_repeating()
            if press := self._held.pop(source, None):
                self._send(Release(press.key, press.actions))

    def release_all(self) -> None:
        self.release(*self._held)

    def stop_repeating(self) -> None:
        self._repeating = None

    def update(self, seconds: float) -> None:
        if self._repeating is None:
            return
        # The key's release may be waiting behind a slow frame, and must not arrive a move too late.
        self._until_repeat -= min(seconds, _LONGEST_FRAME)
        if self._until_repeat <= 0:
            self._until_repeat = max(0.0, self._until_repeat + REPEAT_INTERVAL)
            self._send(replace(self._held[self._repeating], repeat=True))
