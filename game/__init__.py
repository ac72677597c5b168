"""Chompoban: a maze chase and a block puzzle on one entity-component-system engine.

Programs use the four names below, mods use `game.mod`, and Gymnasium uses `game.environment`.
Every other module is private.
"""

from game.api import Game
from game.levels.load import load, loads
from resources.errors import LevelError

__all__ = ["Game", "LevelError", "load", "loads"]
