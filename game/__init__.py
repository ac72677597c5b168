"""Chompoban."""
