"""The debugger's panel. What it shows is worked out in `game.debugging`."""

from game.ui.debugger.panel import Debugger

__all__ = ["Debugger"]
