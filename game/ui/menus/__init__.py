"""The screens of the game, one to a module. `screen.py` says what they have in common."""
