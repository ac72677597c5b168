"""Plays real-time levels through the same controls as a person."""
