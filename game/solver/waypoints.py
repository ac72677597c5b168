"""The layouts of blocks that a known win passes through. A player who strays is seldom far off."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from components import Block
from game.play.players import lead_player
from game.play.session import MOVE_CONTROLS, Session
from resources.world import World


class Waypoint(NamedTuple):
    """The last moment at which the blocks stand so."""

    cell: int  # The player's.
    moves: str  # From the start to the win.
    made: int  # How many of those come before it.


Waypoints = Mapping[frozenset[int], Waypoint]


def block_cells(world: World) -> frozenset[int]:
    return frozenset(world.cells[block] for block, _ in world.each(Block) if block in world.cells)


def waypoints_of(session: Session, lines: Iterable[str]) -> Waypoints:
    """Those of the first of these lines that wins from the level's start."""
    simulation, world, tick = session.simulation, session.world, session.world.tick
    try:
        for moves in filter(None, lines):
            session.seek(0)
            found = {}
            with simulation.looking_ahead():
                for made, letter in enumerate(moves):
                    if (player := lead_player(world)) is None:
                        break
                    found[block_cells(world)] = Waypoint(world.cells[player], moves, made)
                    if not simulation.step(*MOVE_CONTROLS[letter]):
                        break
                if world.tally.status == "won":
                    return found
        return {}
    finally:
        session.seek(tick)
