"""Playing a level. `screen.py` ties it together; most of the other modules need no window."""
