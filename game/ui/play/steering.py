"""Which way the player is steering, when several keys are down."""


class Steering:
    """The newest key wins, and letting it go falls back to one that is still held."""

    def __init__(self) -> None:
        self._held: dict[str, str] = {}

    @property
    def direction(self) -> str | None:
        return next(reversed(self._held.values()), None)

    def press(self, key: str, direction: str) -> None:
        self.release(key)
        self._held[key] = direction

    def release(self, key: str) -> None:
        self._held.pop(key, None)

    def release_all(self) -> None:
        self._held.clear()
