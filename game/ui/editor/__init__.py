"""The level editor's screens. What they edit is in `game.editing`."""

from game.ui.editor.screen import EditorScreen

__all__ = ["EditorScreen"]
