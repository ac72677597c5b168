"""Finding the ghost houses on a map."""

from typing import NamedTuple

from components import HouseDoor, Player, Queues
from resources.world import World


class House(NamedTuple):
    """The room behind a `HouseDoor`."""

    cells: frozenset[int]
    middle: int
    exit: int  # The cell outside the door.


def find_houses(world: World) -> list[House]:
    """The rooms that house doors shut off from the player."""
    grid = world.grid
    doors = {world.cell_of(door) for door, _ in world.each(HouseDoor)}
    players = {world.cell_of(player) for player, _ in world.each(Player)}
    queue = {world.cell_of(ghost) for ghost, _ in world.each(Queues)}
    rooms: dict[int, frozenset[int]] = {}
    houses: dict[frozenset[int], House] = {}
    for door in sorted(doors):
        sides = [side for side in grid.neighbours(door) if not (grid.walls[side] or side in doors)]
        for side in sides:
            if side not in rooms:
                room = frozenset(grid.flood(side, lambda cell: cell not in doors))
                rooms.update(dict.fromkeys(room, room))
        # The house is not where the player is. It has the queue, or else it is the smaller room.
        sides.sort(
            key=lambda side: (
                not players.isdisjoint(rooms[side]),
                -len(queue & rooms[side]),
                len(rooms[side]),
            )
        )
        if sides and (inside := rooms[sides[0]]) is not rooms[sides[-1]] and inside not in houses:
            houses[inside] = House(inside, _middle(world, inside), sides[-1])
    return list(houses.values())


def _middle(world: World, room: frozenset[int]) -> int:
    grid = world.grid
    columns, rows = zip(*map(grid.xy, room), strict=True)
    centre = grid.cell(sum(columns) // len(room), sum(rows) // len(room))
    return min(room, key=lambda cell: (grid.distance(cell, centre), cell))
