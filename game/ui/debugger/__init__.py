"""The debugger's panel. What it shows is worked out in `game.debugger`."""
