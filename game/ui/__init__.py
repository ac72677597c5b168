"""The window. Nothing outside this package imports arcade or pyglet."""
