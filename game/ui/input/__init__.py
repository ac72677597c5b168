"""Keys, mouse and gamepads, as events and actions."""
