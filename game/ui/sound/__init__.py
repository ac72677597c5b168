"""Sound effects, and a background that follows the ghosts' mood."""
