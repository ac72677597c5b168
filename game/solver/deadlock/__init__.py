"""Deadlock detection: the one approximation of the rules."""
