"""Sound effects, and a background that follows the ghosts' mood."""

from game.ui.sound.mixer import Sound

__all__ = ["Sound"]
