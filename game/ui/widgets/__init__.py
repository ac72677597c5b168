"""A small widget kit in the game's pixel look, for keyboard, mouse and gamepad alike.

It does not build on `arcade.gui`, which draws through a window-sized buffer and system fonts. In
software rendering at 1280 x 720, a column of eight of its buttons cost 15 ms a frame and added half
to the time of a launch. Either alone would break the game's targets.
"""
