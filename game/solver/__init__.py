"""Searches for solutions, hints, dead ends and the paths behind mouse clicks."""
