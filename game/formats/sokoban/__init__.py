"""Sokoban collections, as text and as XML."""
