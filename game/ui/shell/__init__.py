"""What every screen stands on: the window, the screen stack and shared services."""
