"""The application shell: the window, the screen stack, navigation and shared services."""
