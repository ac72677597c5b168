"""Pictures and text, drawn with Pillow alone so that they need no window."""
