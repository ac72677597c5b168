"""Which of several players the window follows."""

from components import Mimics, Player
from resources.world import World


def lead_player(world: World) -> int | None:
    """The first player that mimics no other, or else the first."""
    players = [player for player, _ in world.each(Player)]
    return min(players, key=lambda player: world.has(player, Mimics), default=None)
