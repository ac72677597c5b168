"""The animation of the player being caught."""

from components.display import Layer
from game.art.appearance import BEATEN_FRAME, Appearance
from game.art.layout import DEATH_FRAMES, frame_name
from game.ui.drawing.scene import Scene

_SECONDS = 1.3
_SHOCK_SECONDS = 0.45  # The first frame is held, with the ghosts still there to be blamed.
_FRAME_SECONDS = 0.1


class DeathAnimation:
    """The player's death, played over sprites left as they were: the world has moved on."""

    def __init__(self, player: int, is_final: bool) -> None:
        self.stale: set[int] = {player}  # The entities to refresh afterwards.
        self._player = player
        self._is_final = is_final
        self._seconds = 0.0
        self._looks: Appearance | None = None

    @property
    def is_over(self) -> bool:
        return self._seconds >= _SECONDS

    def play(self, scene: Scene, seconds: float) -> None:
        self._seconds += seconds
        frame = max(0, int((self._seconds - _SHOCK_SECONDS) / _FRAME_SECONDS + 1))
        # With no life left the body stays, and so does the ghost, to show how the level was lost.
        if frame and not self._is_final:
            ghosts = [key for key, each in scene.sprites.items() if each.looks.layer == Layer.GHOST]
            self.stale.update(ghosts)
            for ghost in ghosts:
                scene.hide(ghost)
        if sprite := scene.sprites.get(self._player):
            self._looks = looks = self._looks or sprite.looks
            point = sprite.point
            frame = min(frame, BEATEN_FRAME if self._is_final else DEATH_FRAMES - 1)
            if looks.chomps:
                dying = looks._replace(tile=frame_name("death", frame))
                scene.show(self._player, sprite.cell, dying)
            # A player with a picture of its own has no frames for this, and dwindles instead.
            sprite.move_to(point, 1 if looks.chomps else 1 - frame / DEATH_FRAMES)
