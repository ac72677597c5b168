"""The level editor's screens. What they edit is in `game.editor`."""
